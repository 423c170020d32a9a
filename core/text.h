// Small helpers for users' text, which the reader shares with the commands.
#pragma once

#include <absl/strings/numbers.h>

#include <optional>
#include <string_view>

namespace slidestar {

inline constexpr std::size_t kNowhere = std::string_view::npos;

inline bool is_one_of(char character, std::string_view set) { return set.find(character) != kNowhere; }
inline bool has_digit(std::string_view text) { return text.find_first_of("0123456789") != kNowhere; }

inline std::string_view trimmed(std::string_view text, std::string_view padding = " \t\n") {
  const std::size_t first = text.find_first_not_of(padding);
  return first == kNowhere ? "" : text.substr(first, text.find_last_not_of(padding) + 1 - first);
}

/// Spreadsheets and pandas write 57 as 57.0 in a column that has gaps.
template <class Number = int>
std::optional<Number> number_in(std::string_view text) {
  Number number = 0;
  const bool is_number = absl::SimpleAtoi({text.data(), text.size() - (text.ends_with(".0") ? 2 : 0)}, &number);
  return is_number ? std::optional(number) : std::nullopt;
}

}  // namespace slidestar
