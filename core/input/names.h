// What a name says about its value, be it a key, a column, a variable or a heading. Names consist of whole words in any
// spelling, such as goal_state, goalState or "Goal state".
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace slidestar::input {

enum class Role : std::uint8_t {
  kNone,
  kAnswer,     ///< Moves, or the boards along a path.
  kMaybeGoal,  ///< Such as "solution": a goal only beside a named start.
  kBoard,      ///< Only a word such as "puzzle".
  kStart,
  kGoal,
};

inline bool names_start(Role role) { return role == Role::kBoard || role == Role::kStart; }
inline bool says_start_or_goal(Role role) { return role == Role::kStart || role == Role::kGoal; }
inline bool names_any_board(Role role) { return role == Role::kBoard || says_start_or_goal(role); }

/// For a key or a variable, in which one word such as "goal" decides.
Role role_of_key(std::string_view key);
/// For free text, which is a name only if all its words are known, and none is plural.
Role role_of_heading(std::string_view text);
/// For the text before a value: a heading, or a declaration that ends in a variable, such as "int goal[3][3]".
Role role_of_label(std::string_view text);

/// "goal" and "target" can mean little else, unlike "end" and "final".
bool has_goal_word(std::string_view text);
/// Whether prose says what the goal is. "Distance to the goal" does not.
bool speaks_of_goal(std::string_view text);

enum class PairOrder : std::uint8_t { kUnnamed, kStartFirst, kGoalFirst };
/// Which of two boards is the goal, by the names on their line or above them.
PairOrder order_of_names(std::string_view text);

/// In lower case, without spaces and punctuation.
std::string plain_name(std::string_view name);
/// The same without digits, so that "Case 1" and "Case 2" are alike.
std::string letters_of(std::string_view name);

}  // namespace slidestar::input
