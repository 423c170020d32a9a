#include "core/input/text/messages.h"

#include <fmt/core.h>

#include <algorithm>

#include "core/input/entry.h"
#include "core/input/text/utf8.h"

namespace slidestar {
namespace {

bool steers_terminals(char32_t character) {
  const bool reorders = (character >= 0x2028 && character <= 0x202E) || (character >= 0x2066 && character <= 0x2069);
  return character < ' ' || (character >= 0x7F && character < 0xA0) || reorders;
}

}  // namespace

std::string printable(std::string_view text) {
  std::string safe;
  while (!text.empty()) {
    const input::CodePoint point = input::decode_utf8(text);
    const std::string_view bytes = text.substr(0, point.valid ? point.bytes : 1);
    if (point.valid && !steers_terminals(point.value)) {
      safe += bytes;
    } else {
      for (const char byte : bytes) safe += fmt::format("\\x{:02x}", static_cast<std::uint8_t>(byte));
    }
    text.remove_prefix(bytes.size());
  }
  return safe;
}

std::string input::quote(std::string_view text) {
  constexpr std::size_t kShownBytes = 40;
  std::size_t end = 0;
  while (end < std::min(text.size(), kShownBytes)) end += std::max<std::size_t>(decode_utf8(text.substr(end)).bytes, 1);
  return fmt::format("\"{}{}\"", printable(text.substr(0, end)), end < text.size() ? "..." : "");
}

}  // namespace slidestar
