#include "core/input/grids/lost_row.h"

#include <algorithm>
#include <numeric>

#include "core/input/rows/seen_tiles.h"

namespace slidestar::input {
namespace {

// Of the tiles, without the blank, whose home may be anywhere.
double mean_tile(const Row& row) {
  return std::accumulate(row.values.begin(), row.values.end(), 0.0) / (row.size() - (row.has_blank() ? 1 : 0));
}

bool is_set_off(const PendingRows& rows, int index) { return rows[index].gap > rows[1].gap; }

}  // namespace

std::optional<LostRow> find_lost_row(const PendingRows& rows, int height, bool is_last) {
  const int width = rows[0].size();
  if (width < 3 || height < 3 || rows[height - 1].size() != width) return std::nullopt;
  const Row& first_hinge = rows[height - 1];
  const double mean = mean_tile(first_hinge);
  if (mean >= width * (height - 1)) return std::nullopt;

  int end = 2 * height - 1;  // Of the last grid, if it starts at a hinge.
  while (end < rows.count() && std::ranges::is_permutation(rows[end].tiles(), first_hinge.tiles())) end += height;
  if (end > rows.count()) return std::nullopt;
  const bool is_boundary = end == rows.count() ? is_last : is_set_off(rows, end) || rows.whole_rows(end) == height;
  if (!is_boundary || rows.whole_rows(0) != height) return std::nullopt;
  for (int row = 1; row < end; ++row) {
    const bool is_hinge = row % height == height - 1;
    if (is_set_off(rows, row) || (is_hinge && rows.whole_rows(row) != height)) return std::nullopt;
  }
  return LostRow{mean <= width, rows[end - 1].line};
}

void HingeRun::add(const PendingRows& rows, int height) {
  if (rows.whole_rows(0) != height) return hinge_.clear();
  const Row& bottom = rows[height - 1];
  if (is_set_off(rows, 0) || !std::ranges::is_permutation(bottom.tiles(), span_of(hinge_))) first_line_ = rows[0].line;
  hinge_ = bottom.values;
}

std::optional<std::uint64_t> HingeRun::start_if_it_fills(const PendingRows& rows, int height) const {
  if (is_set_off(rows, 0) || std::ssize(hinge_) != rows[0].size() || height + 1 != rows.last_grid.height)
    return std::nullopt;
  SeenTiles seen(span_of(hinge_));
  seen.add(rows.stacked(0, height).tiles());
  return seen.is_whole() ? std::optional(first_line_) : std::nullopt;
}

}  // namespace slidestar::input
