#include "core/printable.h"

#include <fmt/format.h>
#include <unicode/utf8.h>

namespace slidestar {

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

}  // namespace slidestar
