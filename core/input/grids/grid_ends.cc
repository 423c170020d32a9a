#include "core/input/grids/grid_ends.h"

#include <algorithm>

#include "core/geometry.h"
#include "core/input/rows/seen_tiles.h"

namespace slidestar::input {
namespace {

// Only at the top of a large grid is a row at all likely to be a board itself.
bool stands_alone(const Row& row) {
  return !row.widths.empty() || (row.size() >= 9 && row.has_blank() && tiles_in_range(row.tiles()) >= row.size() - 1);
}

// Where the rows from `first` on end that are no further apart than `inner_gap`, and bring new tiles.
int piece_end(const PendingRows& rows, int first, int inner_gap) {
  SeenTiles seen(rows[first].tiles());
  int end = first + 1;
  for (; end < rows.count() && rows[end].gap <= inner_gap && !rows[end].labelled; ++end) {
    if (stands_alone(rows[end]) || !seen.is_continued_by(rows[end].tiles())) break;
    seen.add(rows[end].tiles());
  }
  return end;
}

// The top rows of a nearly solved board are often a valid board themselves, but a footer is no further row.
bool may_extend_whole(const PendingRows& rows, int first, int end) {
  const int width = rows[first].size();
  const int height = end - first;
  const Row& next = rows[end];
  if (rows.declared_size() == Size{width, height}) return false;
  if (next.gap > 0 && height >= width && std::ranges::max(next.tiles()) > kMaxCells) return false;
  const auto mostly_below = [&](int limit) {
    return 2 * std::ranges::count_if(next.tiles(), [&](int value) { return value <= limit; }) >= next.size();
  };
  if (next.size() == width && (!next.labelled || rows[first].labelled))
    return width == 1 || mostly_below(width * std::max(width, kMaxSide));
  const bool among_grids =
      !rows.one_board_a_line && next.size() == rows.last_grid.width && next.gap <= rows[first].gap + 1;
  if (height == 1 && among_grids && std::abs(next.size() - width) == 1) return true;
  const bool alike = next.size() >= std::max(2, width - 1) && next.size() <= 2 * width;
  return alike && rows.whole_rows(end) < 2 && (height < width || next.gap == 0) &&
         mostly_below(width * std::max(width, height + 1));
}

}  // namespace

bool resembles_line_board(const Row& row) {
  return resembles_board(row.tiles()) && (row.size() >= 8 || row.has_blank());
}

int natural_end(const PendingRows& rows, int first) {
  if (!rows[first].widths.empty()) return first + 1;
  SeenTiles seen(rows[first].tiles());
  int end = first + 1;
  while (end < rows.count() && !stands_alone(rows[end])) {
    const int inner_gap = rows[first + 1].gap;
    const int next_end = rows[end].gap > inner_gap ? piece_end(rows, end, inner_gap) : end + 1;
    const Row next = rows.stacked(end, next_end);
    const bool whole = seen.is_whole() && seen.count() == (end - first) * rows[first].size() &&
                       (end > first + 1 || seen.count() >= 8 || (seen.count() >= 4 && seen.has(0)));
    if (!seen.is_continued_by(next.tiles()) || (whole && !may_extend_whole(rows, first, end))) break;
    seen.add(next.tiles());
    end = next_end;
  }
  return end;
}

int first_board_end(const PendingRows& rows) {
  if (!rows[0].widths.empty()) return 1;
  const int end = natural_end(rows, 0);
  const int width = rows[0].size();
  if (stands_alone(rows[0]) && end <= 3 && rows.whole_rows(0) != end) return 1;
  if (end == rows.count()) return end;
  const int expected = rows.likely_height(width);
  const bool whole = rows.whole_rows(0) == end;
  const int inner_gap = end == 1 && rows.count() > 2 ? std::min(rows[1].gap, rows[2].gap) : rows[1].gap;
  const auto is_one_board = [&](int height, int repeats) {
    return height <= rows.count() && SeenTiles(rows.stacked(0, height).tiles()).distinct() >= height * width - repeats;
  };

  int block_end = 1;
  const auto is_in_block = [&](const Row& row) {
    return row.gap <= inner_gap && row.size() == width && !stands_alone(row);
  };
  while (block_end < rows.count() && is_in_block(rows[block_end])) ++block_end;
  const bool set_off = rows[0].gap > inner_gap && (block_end == rows.count() || rows[block_end].gap > inner_gap);
  if (set_off && block_end == expected + 1 && is_one_board(block_end, width + 1) && width > 2) return block_end;

  const auto is_boundary = [&](int i) {
    if (i == rows.count() || rows[i].gap > inner_gap || rows[i].size() == 1) return true;
    return rows.whole_rows(i) > 0 && rows.whole_rows(i) == natural_end(rows, i) - i;
  };
  const bool is_line = end == 1 && resembles_line_board(rows[0]) && (width > 4 || rows.one_board_a_line);
  if (is_line || is_boundary(end) || (whole && end == expected)) return end;

  // The last row of a short grid may also fit above the next one, so the likeliest start of that is tried first.
  if (!whole && expected > 2 && expected <= block_end && rows.whole_rows(expected - 1) == expected) return expected - 1;
  for (int start = 1; start < end; ++start) {
    if (start + rows.whole_rows(start) > end && (!whole || is_whole(rows.stacked(0, start).tiles()))) return start;
  }
  for (int longer = end + 1; longer <= std::min(expected + 1, block_end); ++longer) {
    if (is_boundary(longer)) return is_one_board(longer, width + 1) && (!whole || end < expected) ? longer : end;
  }
  // Two damaged grids in a row leave no mark between them.
  return !whole && end < expected && expected <= block_end && is_one_board(expected, 2) ? expected : end;
}

}  // namespace slidestar::input
