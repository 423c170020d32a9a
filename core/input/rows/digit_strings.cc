#include "core/input/rows/digit_strings.h"

#include <absl/strings/ascii.h>

#include <algorithm>
#include <utility>

#include "core/input/rows/seen_tiles.h"

namespace slidestar::input {
namespace {

Values digits_of(std::string_view text) {
  if (text.size() >= 17 && (text.starts_with("0x") || text.starts_with("0X"))) text.remove_prefix(2);
  Values values;
  if (text.size() > 18 || std::ranges::none_of(text, absl::ascii_isdigit)) return values;
  for (const char digit : text) values.push_back(digit_value(digit));
  return values;
}

}  // namespace

bool take_digit_strings(Row& row, Run cells) {
  const auto filled = std::ssize(cells) - std::ranges::count_if(cells, is_empty);
  Row grid;
  for (const Cell& cell : cells) {
    if (is_empty(cell)) continue;
    Values values = digits_of(cell.text);
    const int count = static_cast<int>(values.size());
    const int distinct = SeenTiles(span_of(values)).distinct();
    const bool full_length = count == 9 || count == 16;
    const bool whole = count >= 6 && is_whole(span_of(values)) && (filled == 1 || full_length);
    const bool damaged = count >= 8 && distinct >= count - 2 &&
                         (filled == 1 || (full_length && !row.labelled) ||
                          (full_length && tiles_in_range(span_of(values)) >= count - 1));
    const bool is_row = (count == 3 || count == 4) && std::ranges::count(span_of(values), kNotATile) == 0;
    if (whole || damaged || (is_row && filled == 1 && distinct == count)) {
      row.values = std::move(values);
      row.word = std::ranges::count(row.tiles(), kNotATile) > 0 ? cell.text : "";
      row.labelled = false;
      row.compact = row.enclosed = true;
      return true;
    }
    if (is_row && count == filled) {
      grid.values.insert(grid.values.end(), values.begin(), values.end());
      grid.widths.push_back(count);
    }
  }
  if (std::ssize(grid.widths) != filled || grid.size() < 9 || tiles_in_range(grid.tiles()) < grid.size() - 1)
    return false;
  row.values = grid.values;
  row.widths = grid.widths;
  row.labelled = false;
  return true;
}

}  // namespace slidestar::input
