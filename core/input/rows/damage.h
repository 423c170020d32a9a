// Tells a line with words in it that is a damaged board from one that is prose.
#pragma once

#include <string_view>

#include "core/input/rows/row.h"
#include "core/input/rows/seen_tiles.h"

namespace slidestar::input {

/// Whether the tiles that were found in a line with words are too few or too odd to be judged as a board.
inline bool may_be_prose(const Row& row) { return row.labelled && (row.size() < 8 || !resembles_board(row.tiles())); }

/// Why `text`, in which `row` was found, is a damaged board. Empty if it is prose, or if `row` can speak for itself.
std::string_view hidden_damage(std::string_view text, const Row& row);

}  // namespace slidestar::input
