#include "core/input/grids/repeated_row.h"

#include "core/input/rows/seen_tiles.h"

namespace slidestar::input {
namespace {

// The row that repeats the one before it and without which the first `height` + 1 are a whole grid, or 0.
int index_of_copy(const PendingRows& rows, int height) {
  int copy = 1;
  while (copy <= height && rows[copy].values != rows[copy - 1].values) ++copy;
  if (copy > height) return 0;
  SeenTiles seen;
  for (int row = 0; row <= height; ++row) {
    if (rows[row].size() != rows[0].size() || !rows[row].widths.empty()) return 0;
    if (row > 0 && rows[row].gap != rows[1].gap) return 0;
    if (row != copy) seen.add(rows[row].tiles());
  }
  return seen.is_whole() ? copy : 0;
}

}  // namespace

Repeat find_repeated_row(const PendingRows& rows, int height, bool is_last) {
  if (rows[0].size() < 3 || height < 3 || rows.count() <= height) return Repeat::kNo;
  const int copy = index_of_copy(rows, height);
  if (copy == 0) return Repeat::kNo;
  const bool is_own_board = rows.whole_rows(0) == 1 && rows[0].has_blank();  // As "1 2 3 0" is.
  if (copy == 1) return is_own_board ? Repeat::kNo : Repeat::kYes;

  const auto starts_grid = [&](int row) {
    return row == rows.count() || (row < rows.count() && (rows[row].gap > rows[1].gap || rows.whole_rows(row) > 1));
  };
  // Where the later grids start if the copy is the top of one, and if it is damage.
  for (int as_top = copy, as_damage = height + 1;; as_top += height, as_damage += height) {
    if (!is_last && as_damage + height > rows.count()) return Repeat::kBeyondSight;
    if (!starts_grid(as_damage)) return Repeat::kNo;
    if (!starts_grid(as_top) || as_damage == rows.count()) return Repeat::kYes;
  }
}

}  // namespace slidestar::input
