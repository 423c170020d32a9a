#include "tools/io/field_value.h"

#include <absl/strings/ascii.h>

#include <algorithm>

#include "core/input/records.h"

namespace slidestar {
namespace {

/// The reader splits a word such as 812043765 if all but two of its characters are different tiles. Fewer than 8 make
/// only a number.
bool may_be_joined_tiles(std::string_view word) {
  static const auto kTileBits = [] {
    std::array<std::uint32_t, 128> bits{};
    for (char byte = '!'; byte <= '~'; ++byte) {
      const int tile = input::value_of({&byte, 1});
      bits[byte] = tile == input::kLetterB ? 1U << 0 | 1U << 11 : tile >= 0 ? 1U << tile : 0U;
    }
    return bits;
  }();
  if (word.size() < 8 || word.size() > 18) return false;
  std::uint32_t tiles = 0;
  for (const char byte : word) tiles |= kTileBits[byte];
  const int cells = std::min(static_cast<int>(word.size()), 16);  // 18 characters may start with 0x.
  return std::popcount(tiles & ((2U << cells) - 1)) + 2 >= cells;
}

/// A sign that comes twice joins cells, as in 1-2-3-0.
bool is_one_word(std::string_view text) {
  for (std::size_t i = 0; i < text.size(); ++i) {
    if (absl::ascii_isalnum(text[i])) continue;
    if (!is_one_of(text[i], "._-") || is_one_of(text[i], text.substr(i + 1))) return false;
  }
  return true;
}

}  // namespace

bool is_inert(std::string_view value) {
  value = trimmed(value, " ");
  if (value.size() < 4 || value == "null") return true;
  const bool may_name_goal = value.size() <= 16 && absl::ascii_isalpha(value[0]);
  return is_one_word(value) && !may_be_joined_tiles(value) && !(may_name_goal && input::is_goal_word(value));
}

}  // namespace slidestar
