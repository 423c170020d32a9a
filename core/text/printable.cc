#include "core/text/printable.h"

#include <fmt/format.h>
#include <unicode/utf8.h>

#include <algorithm>
#include <array>
#include <cmath>

namespace slidestar {
namespace {

std::string with_prefix(double number, std::string_view unit) {
  constexpr std::array<std::string_view, 6> kPrefixes = {"", "k", "M", "G", "T", "P"};
  std::size_t power = 0;
  for (; number >= 999.5 && power + 1 < kPrefixes.size(); ++power) number /= 1000;
  const int decimals = power == 0 || number >= 99.95 ? 0 : 1;
  return fmt::format("{:.{}f}{}{}{}", number, decimals, power == 0 && unit.empty() ? "" : " ", kPrefixes[power], unit);
}

}  // namespace

std::string printable(std::string_view text) {
  std::string safe;
  for (std::size_t start = 0, end = 0; start < text.size(); start = end) {
    UChar32 point = 0;  // Negative for invalid UTF-8.
    U8_NEXT(text.data(), end, text.size(), point);
    const bool reorders = (point >= 0x2028 && point <= 0x202E) || (point >= 0x2066 && point <= 0x2069);
    const bool is_safe = point >= ' ' && (point < 0x7F || point >= 0xA0) && !reorders;
    for (const char byte : text.substr(start, end - start)) {
      safe += is_safe ? std::string(1, byte) : fmt::format("\\x{:02x}", static_cast<std::uint8_t>(byte));
    }
  }
  return safe;
}

std::string quote(std::string_view text) {
  std::size_t end = 40;
  while (end < text.size() && U8_IS_TRAIL(text[end])) ++end;
  return fmt::format("\"{}{}\"", printable(text.substr(0, end)), end < text.size() ? "..." : "");
}

std::string with_commas(std::uint64_t number) {
  return number < 1000 ? std::to_string(number) : fmt::format("{},{:03}", with_commas(number / 1000), number % 1000);
}

std::string counted(std::uint64_t number, std::string_view noun) {
  return fmt::format("{} {}{}", with_commas(number), noun, number == 1 ? "" : "s");
}

std::string share_text(std::uint64_t part, std::uint64_t whole) {
  const double percent = 100 * static_cast<double>(part) / static_cast<double>(whole);
  if (part == 0 || part == whole) return fmt::format("{} ({}%)", with_commas(part), part == 0 ? 0 : 100);
  return fmt::format("{} ({:.1f}%)", with_commas(part), std::clamp(percent, 0.1, 99.9));
}

std::string rounded_count(double number) { return with_prefix(number, ""); }

std::string rounded_bytes(std::uint64_t bytes) { return with_prefix(static_cast<double>(bytes), "B"); }

std::string rounded_duration(double seconds) {
  if (seconds < 0.9995) return fmt::format("{:.{}f} ms", seconds * 1000, seconds < 0.01 ? 2 : 0);
  if (seconds < 59.95) return fmt::format("{:.1f} s", seconds);
  if (seconds >= 48 * 3600) return fmt::format("{:.0f} days", seconds / (24 * 3600));
  const long whole = std::lround(seconds);
  if (whole < 3600) return fmt::format("{} min {} s", whole / 60, whole % 60);
  return fmt::format("{} h {} min", whole / 3600, whole / 60 % 60);
}

std::string grid_text(const Board& board, std::string_view indent) {
  const Size size = board.size();
  const std::size_t digits = std::to_string(size.cells() - 1).size();
  std::string text;
  for (int cell = 0; cell < size.cells(); ++cell) {
    const int tile = board.tiles()[cell];
    text += cell % size.width == 0 ? indent : " ";
    text += fmt::format("{:>{}}", tile == 0 ? "." : std::to_string(tile), digits);
    if (cell % size.width == size.width - 1) text += '\n';
  }
  return text;
}

}  // namespace slidestar
