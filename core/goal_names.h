// The names of the standard goals, for flags, files, the library and Python alike.
#pragma once

#include <absl/strings/ascii.h>

#include <array>
#include <optional>
#include <string>
#include <string_view>

#include "slidestar/board.h"

namespace slidestar {

/// The whole ones, for which a board may have been meant without saying so.
inline std::array<Goal, 3> usual_goals() { return {Goal::last(), Goal::first(), Goal::snail()}; }
inline std::array<Goal, 5> named_goals() {
  return {Goal::last(), Goal::first(), Goal::snail(), Goal::row(), Goal::fringe()};
}

/// Ignores letter case, spaces and punctuation, so "Blank-First" is a name too.
inline std::optional<Goal> goal_named(std::string_view text) {
  std::string name;
  for (const char letter : text) {
    if (!absl::ascii_ispunct(letter) && !absl::ascii_isspace(letter)) name += absl::ascii_tolower(letter);
  }
  if (name == "last" || name == "blanklast" || name == "zerolast") return Goal::last();
  if (name == "first" || name == "blankfirst" || name == "zerofirst") return Goal::first();
  if (name == "snail" || name == "spiral") return Goal::snail();
  if (name == "row") return Goal::row();
  if (name == "fringe") return Goal::fringe();
  return std::nullopt;
}

/// For a word that nothing marks as a goal. There, "row" and "fringe" have their everyday meanings.
inline std::optional<Goal> usual_goal_named(std::string_view text) {
  const std::optional<Goal> goal = goal_named(text);
  return goal && goal->is_whole() ? goal : std::nullopt;
}

}  // namespace slidestar
