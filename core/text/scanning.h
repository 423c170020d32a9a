// Small helpers for users' text, which the reader shares with the commands.
#pragma once

#include <absl/strings/ascii.h>
#include <absl/strings/numbers.h>

#include <algorithm>
#include <optional>
#include <string_view>

namespace slidestar {

inline constexpr std::size_t kNowhere = std::string_view::npos;

// The sets are short, and the find() of a string would call memchr for each character.
inline bool is_one_of(char character, std::string_view set) { return std::ranges::find(set, character) != set.end(); }
inline bool is_among(std::string_view word, std::initializer_list<std::string_view> words) {
  return std::ranges::find(words, word) != words.end();
}
bool contains(const auto& all, const auto& one) { return std::ranges::find(all, one) != std::ranges::end(all); }

/// Any byte of a character beyond ASCII counts as one.
inline bool is_letter(char byte) { return absl::ascii_isalpha(byte) || (byte & 0x80) != 0; }
inline bool has_digit(std::string_view text) { return std::ranges::any_of(text, absl::ascii_isdigit); }

inline std::string_view trimmed(std::string_view text, std::string_view padding = " \t\n") {
  while (!text.empty() && is_one_of(text.front(), padding)) text.remove_prefix(1);
  while (!text.empty() && is_one_of(text.back(), padding)) text.remove_suffix(1);
  return text;
}

/// Spreadsheets and pandas write 57 as 57.0 in a column that has gaps.
template <class Number = int>
std::optional<Number> number_in(std::string_view text) {
  Number number = 0;
  const bool is_number = absl::SimpleAtoi({text.data(), text.size() - (text.ends_with(".0") ? 2 : 0)}, &number);
  return is_number ? std::optional(number) : std::nullopt;
}

}  // namespace slidestar
