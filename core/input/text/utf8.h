// Single characters to and from UTF-8.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>

namespace slidestar::input {

struct CodePoint {
  char32_t value = 0;
  std::size_t bytes = 0;  ///< 0 if the text ends within the character.
  bool valid = true;      ///< If not, `value` is the first byte.
};

/// The first character of a text that is not empty.
CodePoint decode_utf8(std::string_view text);

void append_utf8(std::string& text, char32_t character);

}  // namespace slidestar::input
