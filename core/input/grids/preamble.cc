#include "core/input/grids/preamble.h"

#include <algorithm>

#include "core/geometry.h"
#include "core/input/grids/grid_ends.h"
#include "core/input/rows/seen_tiles.h"

namespace slidestar::input {

std::optional<Size> header_at(const PendingRows& rows, int first) {
  const Row& row = rows[first];
  if (row.size() < 2 || row.size() > 4 || first + 1 == rows.count() || row.compact) return std::nullopt;
  if (row.size() == 4 && (row.empty_after > 0 || row.values[3] != 0 || rows.whole_rows(first + 1) < 2))
    return std::nullopt;
  if (rows.whole_rows(first) > 1 && rows.whole_rows(first) >= rows.whole_rows(first + 1)) return std::nullopt;
  const Row& next = rows[first + 1];
  const Size seen = next.widths.empty() ? Size{next.size(), natural_end(rows, first + 1) - first - 1}
                                        : Size{next.widths[0], static_cast<int>(next.widths.size())};
  for (int i = 0; i + 1 < std::min(row.size(), 3); ++i) {
    const Size said{row.values[i], row.values[i + 1]};
    if (std::min(said.width, said.height) < 1 || std::max(said.width, said.height) > kMaxSide) continue;
    if (std::min(said.width, said.height) == 1 && seen.height == 1 && 2 * tiles_in_range(next.tiles()) < next.size())
      continue;
    const bool square = said.width == said.height;
    if (seen.height == 1 &&
        (seen.width == said.cells() || (square && std::abs(seen.width - said.cells()) <= 2 && said.width > 2)))
      return said;
    const bool unlike_a_row = row.size() != seen.width || square || rows.whole_rows(first + 1) == seen.height;
    if (unlike_a_row && (said == seen || said == Size{seen.height, seen.width})) return seen;
    if (square && said.width == seen.width && row.size() != seen.width) return said;
  }
  // A count and a side, in either order.
  const bool has_side =
      rows.last_grid.width == 0 && row.size() == 2 && seen.width > 2 && std::ranges::count(row.tiles(), seen.width) > 0;
  return has_side && seen.width == seen.height ? std::optional(seen) : std::nullopt;
}

bool is_preamble(const PendingRows& rows, int first) {
  const Row& row = rows[first];
  if (!row.widths.empty()) return false;
  if (row.size() == 1) {
    if (const std::optional<Size> size = rows.declared_size(); size && size->width == 1) return false;
    if (rows.tiles_only() && rows.count() == 1) return false;
    int end = first;
    while (end < rows.count() && rows[end].size() == 1) ++end;
    const bool column = resembles_board(rows.stacked(first, std::min(end, natural_end(rows, first))).tiles());
    return !column || rows.whole_rows(first + 1) > std::max(3, rows.whole_rows(first));
  }
  if (header_at(rows, first)) return true;
  const int end = natural_end(rows, first);
  const bool is_date = row.size() < 4 && std::ranges::max(row.tiles()) > kMaxCells;
  if (!row.labelled && !row.compact && !is_date) return false;
  if (rows.whole_rows(first) == end - first && (end > first + 1 || resembles_line_board(row))) return false;
  if (end == first + 1) return row.compact || !resembles_line_board(row);
  // A title, unless it may be the first row with one tile mistyped.
  const int width = rows[first + 1].size();
  const int below = natural_end(rows, first + 1) - first - 1;
  const bool may_be_row =
      row.words <= 1 && std::abs(row.size() - width) <= 1 && rows[first + 1].gap <= rows[end - 1].gap;
  if (!may_be_row || (rows.whole_rows(first + 1) == below && (below >= width || row.compact))) return true;
  return !resembles_board(rows.stacked(first, end).tiles());
}

}  // namespace slidestar::input
