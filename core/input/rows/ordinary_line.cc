#include "core/input/rows/ordinary_line.h"

#include <array>
#include <span>

#include "core/input/rows/seen_tiles.h"

namespace slidestar::input {
namespace {

bool is_digit_at(std::string_view text, std::size_t place) {
  return place < text.size() && text[place] >= '0' && text[place] <= '9';
}

bool is_few_columns(std::string_view text) {
  std::size_t place = 0;
  for (int column = 0; column < 3 && place < text.size() && text[place] == '\t'; ++column) {
    for (++place; is_digit_at(text, place);) ++place;
  }
  return place == text.size();
}

}  // namespace

bool take_ordinary_line(Row& row, std::string_view text) {
  std::array<int, 32> values;
  int count = 0;
  int width = 0;
  int rows = 1;
  char separator = 0;
  std::size_t place = 0;
  for (;; ++place) {
    if (!is_digit_at(text, place) || count == std::ssize(values)) return false;
    int value = text[place++] - '0';
    if (is_digit_at(text, place)) value = 10 * value + text[place++] - '0';
    values[count++] = value;
    if (place == text.size() || text[place] == '\t') break;
    if (text[place] == '/') {
      if (width == 0) width = count;
      if (count != width * rows++) return false;
      continue;
    }
    if (separator == 0 && (text[place] == ' ' || text[place] == ',')) separator = text[place];
    if (text[place] != separator) return false;
  }
  if (count < 9 || !is_few_columns(text.substr(place))) return false;
  const std::span<const int> tiles(values.data(), count);
  if (rows == 1 ? square_side(count) == 0 : width < 2 || count != width * rows || !is_whole(tiles)) return false;
  row.values.assign(tiles.begin(), tiles.end());
  if (rows > 1) row.widths.assign(rows, width);
  return true;
}

}  // namespace slidestar::input
