#include "core/input/grids/pending_rows.h"

#include "core/input/rows/seen_tiles.h"

namespace slidestar::input {

int PendingRows::expected_height(int width) const {
  for (const std::optional<Size> size : {declared_size(), std::optional(last_grid)}) {
    if (size && size->width == width) return size->height;
  }
  return 0;
}

Row PendingRows::stacked(int first, int end) const {
  Row grid;
  for (int i = first; i < end; ++i) stack_row(grid, queue[i]);
  return grid;
}

int PendingRows::whole_rows(int first) const {
  SeenTiles seen;
  int most = 0;
  for (int i = first; i < count() && queue[i].size() == queue[first].size() && seen.distinct() == seen.count(); ++i) {
    seen.add(queue[i].tiles());
    const bool has_shape = i > first || square_side(seen.count()) > 1 || !queue[i].widths.empty();
    if (seen.is_whole() && has_shape) most = i + 1 - first;
  }
  return most;
}

}  // namespace slidestar::input
