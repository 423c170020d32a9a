#include "core/input/names.h"

#include <absl/container/flat_hash_map.h>
#include <absl/strings/ascii.h>
#include <absl/strings/str_split.h>

#include <array>
#include <bitset>
#include <boost/container/small_vector.hpp>

#include "core/input/markup.h"
#include "core/text/scanning.h"

namespace slidestar::input {
namespace {

enum WordKind { kGoalWord, kEndWord, kSolvedWord, kStartWord, kNoun, kMovesWord, kRelation, kFiller, kOther, kPlural };
using WordKinds = std::bitset<kPlural + 1>;

/// In the order of WordKind.
constexpr std::array kWordLists = {
    "goal target",
    "end ending final finish finished desired destination dest objective",
    "solved solution",
    "start starting initial init begin beginning source scramble scrambled shuffled unsolved",
    "board state puzzle tile tiles grid configuration config position pos layout arrangement matrix node array list",
    "move path step action",
    "to from in near not non",
    "the a is of for my our your x here enter problem case test define defvar defparameter setq"};

/// A word is known as it stands, in the plural, or as two known words run together.
WordKinds kinds_of_word(std::string_view word) {
  static const auto kKinds = [] {
    absl::flat_hash_map<std::string_view, WordKinds> kinds;
    for (std::size_t kind = 0; kind < kWordLists.size(); ++kind) {
      for (const auto known : absl::StrSplit(kWordLists[kind], ' ')) kinds[{known.data(), known.size()}].set(kind);
    }
    return kinds;
  }();
  if (const auto known = kKinds.find(word); known != kKinds.end()) return known->second;
  constexpr std::size_t kShortestPart = std::string_view("end").size();
  constexpr std::size_t kLongestPart = std::string_view("configuration").size();
  for (std::size_t cut = kShortestPart; cut <= kLongestPart && cut < word.size(); ++cut) {
    const auto front = kKinds.find(word.substr(0, cut));
    if (front == kKinds.end()) continue;
    if (word.substr(cut) == "s") return WordKinds(front->second).set(kPlural);
    if (const auto back = kKinds.find(word.substr(cut)); back != kKinds.end()) return front->second | back->second;
  }
  return WordKinds().set(kOther);
}

using Words = boost::container::small_vector<WordKinds, 8>;

/// A word ends at anything but a letter, and before a capital that follows a small letter.
Words words_of(std::string_view text) {
  Words words;
  std::string word;
  for (std::size_t i = 0; i <= text.size(); ++i) {
    const bool has_letter = i < text.size() && is_letter(text[i]);
    const bool is_hump = has_letter && i > 0 && absl::ascii_isupper(text[i]) && absl::ascii_islower(text[i - 1]);
    if (!word.empty() && (!has_letter || is_hump)) words.push_back(kinds_of_word(std::exchange(word, {})));
    if (has_letter) word += absl::ascii_tolower(text[i]);
  }
  return words;
}

WordKinds kinds_in(std::string_view text) {
  WordKinds all;
  for (const WordKinds word : words_of(text)) all |= word;
  return all;
}

bool are_all_known(WordKinds has) { return !has[kOther] && !has[kPlural]; }

Role role_of_words(WordKinds has) {
  if (has[kMovesWord]) return Role::kAnswer;
  if (has[kRelation] || (has[kGoalWord] && has[kStartWord])) return Role::kNone;  // "distance_to_goal"
  if (has[kStartWord]) return Role::kStart;
  if (has[kGoalWord] || (has[kEndWord] && !has[kOther])) return Role::kGoal;
  const bool is_plain_noun = has[kNoun] && are_all_known(has);
  if (has[kSolvedWord]) return is_plain_noun ? Role::kGoal : Role::kMaybeGoal;
  return is_plain_noun ? Role::kBoard : Role::kNone;
}

/// "goal" for "const int self.goal[3][3]" and for "std::array<int, 9> goal".
std::string_view declared_variable(std::string_view text) {
  text = trimmed(text, " \t'\"*,;.([]{0123456789");
  return text.substr(text.find_last_of(" \t.(") + 1);
}

}  // namespace

Role role_of_key(std::string_view key) {
  if (key == "from") return Role::kStart;
  return key == "to" ? Role::kMaybeGoal : role_of_words(kinds_in(key));
}

Role role_of_heading(std::string_view text) {
  const WordKinds has = kinds_in(text);
  return are_all_known(has) ? role_of_words(has) : Role::kNone;
}

Role role_of_label(std::string_view text) {
  // A remark does not count, as in "Goal (0 is the blank):".
  const std::size_t remark = text.find(" (");
  if (remark != kNowhere && is_one_of(')', text.substr(remark))) text = text.substr(0, remark);
  if (const Role role = role_of_heading(text); role != Role::kNone) return role;
  const bool is_declaration = text.find_first_of("=<{") != kNowhere || text.starts_with("let ");
  const std::string_view name = trimmed(text, " \t:=<-");
  return is_declaration || !is_one_of(' ', name) ? role_of_key(declared_variable(name)) : Role::kNone;
}

bool has_goal_word(std::string_view text) { return kinds_in(text)[kGoalWord]; }

bool speaks_of_goal(std::string_view text) {
  Words words = words_of(text);
  words.erase(std::remove_if(words.begin(), words.end(), [](const WordKinds& word) { return word[kFiller]; }),
              words.end());
  // Whatever its other words, a sentence that ends in "goal" and leads to a board gives one.
  constexpr std::size_t kFewestWords = 3;  // "near_goal" is the name of a start.
  constexpr int kFewestDigits = 8;         // Of a 3x3 with a mark for its blank.
  const bool leads_to_board =
      trimmed(text).ends_with(':') || std::ranges::count_if(text, absl::ascii_isdigit) >= kFewestDigits;
  if (leads_to_board && words.size() >= kFewestWords && words.back()[kGoalWord]) return true;
  if (std::ranges::any_of(words, [](const WordKinds& word) { return word[kMovesWord]; })) return false;
  for (std::size_t i = 0; i < words.size(); ++i) {
    const bool follows_relation = i > 0 && words[i - 1][kRelation];
    const bool only_relation_follows = i + 2 == words.size() && words.back()[kRelation];  // "goal in 5"
    if (words[i][kGoalWord] && !follows_relation && !only_relation_follows) return true;
  }
  return false;
}

PairOrder order_of_names(std::string_view text) {
  const Words words = words_of(text);
  const auto is_goal = [](const WordKinds& word) { return word[kGoalWord] || word[kEndWord] || word[kSolvedWord]; };
  const auto goal = std::ranges::find_if(words, is_goal);
  if (goal == words.end()) return PairOrder::kUnnamed;
  const auto start = std::ranges::find_if(words, [](const WordKinds& word) { return word[kStartWord]; });
  if (start != words.end()) return start < goal ? PairOrder::kStartFirst : PairOrder::kGoalFirst;
  if (std::any_of(words.begin(), goal, [](const WordKinds& word) { return word[kNoun]; })) {
    return PairOrder::kStartFirst;
  }
  // The goal alone has a name, which stands before it.
  const bool leads = std::ranges::any_of(words_of(text.substr(0, text.find_first_of("0123456789"))), is_goal);
  return leads ? PairOrder::kGoalFirst : PairOrder::kStartFirst;
}

std::string plain_name(std::string_view name) {
  std::string plain;
  for (const char byte : in_ascii(name)) {
    if (is_letter(byte) || absl::ascii_isdigit(byte)) plain += absl::ascii_tolower(byte);
  }
  return plain;
}

std::string letters_of(std::string_view name) {
  std::string letters = plain_name(name);
  std::erase_if(letters, absl::ascii_isdigit);
  return letters;
}

}  // namespace slidestar::input
