#include "core/input/text/utf8.h"

#include <array>
#include <cstdint>

namespace slidestar::input {

CodePoint decode_utf8(std::string_view text) {
  const auto lead = static_cast<std::uint8_t>(text[0]);
  if (lead < 0x80) return {lead, 1};
  const CodePoint stray{lead, 1, false};
  if (lead < 0xC2 || lead > 0xF4) return stray;
  const std::size_t bytes = lead < 0xE0 ? 2 : lead < 0xF0 ? 3 : 4;
  char32_t value = lead & 0x7F >> bytes;
  for (std::size_t i = 1; i < bytes; ++i) {
    if (i == text.size()) return {lead, 0, false};
    if ((text[i] & 0xC0) != 0x80) return stray;
    value = value << 6 | (text[i] & 0x3F);
  }
  const bool overlong = value < (bytes == 4 ? 0x10000 : bytes == 3 ? 0x800 : 0x80);
  if (overlong || value > 0x10FFFF || (value >= 0xD800 && value <= 0xDFFF)) return stray;
  return {value, bytes};
}

void append_utf8(std::string& text, char32_t character) {
  const int tail = character < 0x80 ? 0 : character < 0x800 ? 1 : character < 0x10000 ? 2 : 3;
  constexpr std::array<unsigned, 4> kLead = {0, 0xC0, 0xE0, 0xF0};
  text += static_cast<char>(kLead[tail] | character >> 6 * tail);
  for (int i = tail - 1; i >= 0; --i) text += static_cast<char>(0x80 | (character >> 6 * i & 0x3F));
}

}  // namespace slidestar::input
