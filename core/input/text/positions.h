// Reads the research format that gives the cell of each tile, the blank first, rather than the tile on each cell:
// a line "4 4", the line "starting positions for each tile:", 16 cells, the line "goal positions:" and 16 more.
#pragma once

#include "core/input/item.h"
#include "core/input/lines.h"

namespace slidestar::input {

bool starts_positions(std::string_view line);

/// Reads one board with its goal, from such a line on, even if it is unfinished.
Item read_positions(Lines& lines, std::optional<Size> size);

}  // namespace slidestar::input
