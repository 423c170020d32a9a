// Tells from the separators which cells of a line are the board, and where its rows end.
#pragma once

#include <vector>

#include "core/input/rows/cells.h"
#include "core/input/rows/row.h"

namespace slidestar::input {

struct Layout {
  Run cells;
  std::vector<int> widths;  ///< Of each row, if the separators mark rows.
  Separator between_rows = Separator::kSpace;
};

Values values_of(Run run);

/// The stretch with the most tiles. It may hold lone words, which are likely mistyped tiles.
Run longest_run(Run cells);

/// Where separators differ, one kind joins the tiles and the others mark rows or columns. `run` must not be empty.
Layout best_layout(Run run);

/// The first cell, from 1, of another whole board of the same size among `cells`, or 0.
int find_rival(Run cells, Run board);

}  // namespace slidestar::input
