// Where nothing sets grids apart and one loses a row, the top row of the next can fill the hole exactly, and so on down
// the file. All that shows is a later grid that is one row short. Each row that could be the bottom of one grid or the
// top of the next, a hinge, has the same tiles as the lost one.
#pragma once

#include <cstdint>
#include <optional>

#include "core/input/grids/pending_rows.h"

namespace slidestar::input {

struct LostRow {
  /// The hinges have low tiles, as top rows do, so the first grid has lost it. If not, nothing tells which grid has.
  bool from_first = false;
  std::uint64_t last_line = 0;  ///< Of the grid that is left short.
};

/// Whether the first `height` rows are a whole grid that may owe its bottom row to the grid after it. Nothing if that
/// row has high tiles, as bottom rows do. `is_last`: no row will join those that are pending.
std::optional<LostRow> find_lost_row(const PendingRows& rows, int height, bool is_last);

/// The latest whole grids that follow each other without a gap and have the same tiles in their bottom rows.
class HingeRun {
 public:
  /// Hears of each grid, which is in the first `height` rows, before it is delivered.
  void add(const PendingRows& rows, int height);
  /// The line on which the run starts, if its bottom row would make the first `height` rows a whole grid.
  [[nodiscard]] std::optional<std::uint64_t> start_if_it_fills(const PendingRows& rows, int height) const;

 private:
  Values hinge_;
  std::uint64_t first_line_ = 0;
};

}  // namespace slidestar::input
