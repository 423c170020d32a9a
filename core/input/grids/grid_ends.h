// Finds where a grid ends without trusting it to be valid, so that a damaged one is one error and does not shift those
// after it. The rows of one board share no tile, while two boards share nearly all.
#pragma once

#include "core/input/grids/pending_rows.h"

namespace slidestar::input {

/// Where the rows from `first` on stop bringing new tiles. What follows a wider gap than the first joins as a whole or
/// not at all.
int natural_end(const PendingRows& rows, int first);

/// The end of the first board, also where a lost or a repeated row misleads natural_end().
int first_board_end(const PendingRows& rows);

/// Whether the row is a board rather than prose, which has a few numbers, but seldom many, or a 0 among them.
bool resembles_line_board(const Row& row);

}  // namespace slidestar::input
