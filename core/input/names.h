// What a name says about its value, be it a key, a column, a variable or a heading.
#pragma once

#include <absl/container/flat_hash_map.h>
#include <absl/strings/ascii.h>
#include <absl/strings/str_split.h>

#include <bitset>

#include "core/input/lines.h"

namespace slidestar::input {

/// kAnswer is for moves and paths. kMaybeGoal, as for "solution", is a goal only beside a named start.
enum class Role : std::uint8_t { kNone, kAnswer, kMaybeGoal, kBoard, kStart, kGoal };
inline bool may_be_goal(Role role) { return role == Role::kGoal || role == Role::kMaybeGoal; }

enum WordKind { kGoalWord, kEndWord, kSolvedWord, kStartWord, kNoun, kMovesWord, kNegation, kFiller, kOther, kPlural };
using WordKinds = std::bitset<kPlural + 1>;

/// In the order of WordKind.
inline constexpr std::array kWordLists = {
    "goal target",
    "end ending final finish finished desired destination dest objective",
    "solved solution",
    "start starting initial init begin beginning source scramble scrambled shuffled unsolved",
    "board state puzzle tile tiles grid configuration config position pos layout arrangement matrix node array list",
    "move path step action",
    "to from in near not non",
    "the a is of for my x here enter problem case test"};

/// A word is known as it stands, in the plural, or as two known words run together.
inline WordKinds kinds_of_word(std::string_view word) {
  static const auto kKinds = [] {
    absl::flat_hash_map<std::string_view, WordKinds> kinds;
    for (std::size_t kind = 0; kind < kWordLists.size(); ++kind) {
      for (const auto known : absl::StrSplit(kWordLists[kind], ' ')) kinds[{known.data(), known.size()}].set(kind);
    }
    return kinds;
  }();
  if (const auto known = kKinds.find(word); known != kKinds.end()) return known->second;
  for (std::size_t cut = 3; cut < std::min<std::size_t>(word.size(), 14); ++cut) {
    const auto front = kKinds.find(word.substr(0, cut));
    if (front == kKinds.end()) continue;
    if (word.substr(cut) == "s") return WordKinds(front->second).set(kPlural);
    if (const auto back = kKinds.find(word.substr(cut)); back != kKinds.end()) return front->second | back->second;
  }
  return WordKinds().set(kOther);
}

/// In a key one word such as "goal" decides. Free text is a name only if all its words are known, and none is plural.
inline Role role_of(std::string_view name, bool is_free_text = false) {
  if (name == "from" || name == "to") return name == "to" ? Role::kMaybeGoal : Role::kStart;
  WordKinds has;
  std::string word;
  for (std::size_t i = 0; i <= name.size(); ++i) {
    const bool is_letter = i < name.size() && (absl::ascii_isalpha(name[i]) || (name[i] & 0x80) != 0);
    const bool is_hump = is_letter && i > 0 && absl::ascii_isupper(name[i]) && absl::ascii_islower(name[i - 1]);
    if (!word.empty() && (!is_letter || is_hump)) has |= kinds_of_word(std::exchange(word, {}));
    if (is_letter) word += absl::ascii_tolower(name[i]);
  }
  const bool is_plain = !has[kOther] && !has[kPlural];
  if (has[kMovesWord]) return Role::kAnswer;
  if (has[kNegation] || (has[kGoalWord] && has[kStartWord]) || (is_free_text && !is_plain)) return Role::kNone;
  if (has[kStartWord]) return Role::kStart;
  if (has[kGoalWord] || (has[kEndWord] ? !has[kOther] : has[kSolvedWord] && has[kNoun] && is_plain)) return Role::kGoal;
  return has[kSolvedWord] ? Role::kMaybeGoal : has[kNoun] && is_plain ? Role::kBoard : Role::kNone;
}

/// For the text before a value: a heading, or a declaration that ends in an identifier, such as "int goal[3][3] =".
inline Role role_of_label(std::string_view text) {
  if (const Role role = role_of(text, true); role != Role::kNone) return role;
  const bool is_declaration = text.find_first_of("={<") != kNowhere;
  if (text.find("::") != kNowhere) text.remove_prefix(text.rfind("::") + 2);
  text = trimmed(text.substr(0, std::min(text.find_first_of(":="), text.find("<-"))), " \t'\"*,;.([]{0123456789");
  if (!is_one_of('<', text)) text = text.substr(0, text.find(','));  // In "start, goal = ..." the start comes first.
  return is_declaration || !is_one_of(' ', text) ? role_of(text.substr(text.find_last_of(" \t.") + 1)) : Role::kNone;
}

/// In lower case, without spaces and punctuation.
inline std::string plain_name(std::string_view name) {
  std::string plain;
  for (std::string storage; const char letter : in_ascii(name, storage)) {
    if (absl::ascii_isalnum(letter) || (letter & 0x80) != 0) plain += absl::ascii_tolower(letter);
  }
  return plain;
}

}  // namespace slidestar::input
