// The simple values of CSV and JSON: where one ends, and whether the reader would make anything of it.
#pragma once

#include <string_view>

#include "tools/io/byte_block.h"

namespace slidestar {

struct FieldValue {
  std::string_view text;      ///< Without quotes.
  const char* end = nullptr;  ///< After the closing quote, if any. Null for a string with an escape, or left open.
};

/// The field of CSV at the front of `rest`, or with a `delimiter` of 0 the string, number or word of JSON.
[[gnu::always_inline]] inline FieldValue field_value_at(std::string_view rest, char delimiter) {
  const auto are_unusual = [](ByteBlock bytes) { return (bytes == '"') | (bytes == '\n') | (bytes == 0); };
  if (rest.starts_with('"')) {
    rest.remove_prefix(1);
    const char* const end = find_stop(rest, [&](ByteBlock bytes) { return are_unusual(bytes) | (bytes == '\\'); });
    return {{rest.data(), end}, *end == '"' ? end + 1 : nullptr};
  }
  const auto end_field = [&](ByteBlock bytes) {
    return are_unusual(bytes) | (bytes == static_cast<signed char>(delimiter));
  };
  const auto end_word = [](ByteBlock bytes) {
    const ByteBlock are_letters = ((bytes | 32) >= 'a') & ((bytes | 32) <= 'z');
    return ~(are_digits(bytes) | are_letters | (bytes == '.') | (bytes == '-'));
  };
  const char* const end = delimiter != 0 ? find_stop(rest, end_field) : find_stop(rest, end_word);
  return {{rest.data(), end}, end};
}

/// Whether the reader surely takes the value for neither a board nor a goal, in a field where neither is due.
bool is_inert(std::string_view value);

}  // namespace slidestar
