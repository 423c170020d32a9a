// Reads boards in which each tile is one character: "812043765" and "0xfe169b4c0a73d852" among a few other cells, and
// "123/456/780" or the row "123" alone.
#pragma once

#include "core/input/rows/cells.h"
#include "core/input/rows/row.h"

namespace slidestar::input {

/// Gives `row` the tiles, if the cells hold such a board.
bool take_digit_strings(Row& row, Run cells);

}  // namespace slidestar::input
