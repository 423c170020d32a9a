#include "tools/arguments/flag_values.h"

#include <absl/strings/ascii.h>
#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <cmath>
#include <optional>
#include <stdexcept>
#include <string>

#include "tools/arguments/names.h"

namespace slidestar {
namespace {

template <class Number>
std::optional<Number> flag_number(std::string_view text) {
  Number number{};
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
  return error == std::errc{} && end == text.data() + text.size() ? std::optional(number) : std::nullopt;
}

[[noreturn]] void refuse_value(std::string_view text, std::string_view expected) {
  throw std::invalid_argument(fmt::format("expected {}, not \"{}\"", expected, text));
}

}  // namespace

std::uint64_t parse_whole(std::string_view text, std::uint64_t least, std::uint64_t most) {
  const auto number = flag_number<std::uint64_t>(text);
  if (!number || *number < least || *number > most) {
    refuse_value(text, most == UINT64_MAX ? fmt::format("a whole number of at least {}", least)
                                          : fmt::format("a whole number from {} to {}", least, most));
  }
  return *number;
}

double parse_decimal(std::string_view text, double least) {
  constexpr double kMost = 1e9;  // As seconds, still within the clock's range.
  const auto number = flag_number<double>(text);
  if (!number || !(*number >= least && *number <= kMost)) {
    refuse_value(text, fmt::format("a number from {} to {:.0f}", least, kMost));
  }
  return *number;
}

std::size_t parse_bytes(std::string_view text) {
  const std::size_t digits = std::min(text.find_first_not_of("0123456789."), text.size());
  const std::string unit = absl::AsciiStrToUpper(std::string(text.substr(digits)));
  double bytes = flag_number<double>(text.substr(0, digits)).value_or(0);
  if (!unit.empty() && unit != "B") {
    const std::size_t power = std::string_view("KMGT").find(unit[0]);
    const bool is_unit = power < 4 && (unit.size() == 1 || unit.substr(1) == "B" || unit.substr(1) == "IB");
    bytes = is_unit ? std::ldexp(bytes, 10 * static_cast<int>(power + 1)) : 0;
  }
  if (bytes < 1024 || bytes > 0x1p60) refuse_value(text, "a size such as 512M or 8G");
  return static_cast<std::size_t>(bytes);
}

Shard parse_shard(std::string_view text) {
  const std::size_t slash = text.find('/');
  const auto first = flag_number<std::uint64_t>(text.substr(0, slash));
  const auto count =
      slash == std::string_view::npos ? std::nullopt : flag_number<std::uint64_t>(text.substr(slash + 1));
  if (!first || !count || *first < 1 || *first > *count) refuse_value(text, "I/N with I from 1 to N, such as 2/8");
  return {*first, *count};
}

Preset parse_preset(std::string_view text) {
  Names<kPresets.size()> names;
  std::ranges::transform(kPresets, names.begin(), &Preset::name);
  return kPresets[place_of_name(text, names)];
}

}  // namespace slidestar
