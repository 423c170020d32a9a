// Tells the lines of numbers that come before a board, such as a size, a count, a date or a title, from its rows.
#pragma once

#include <optional>

#include "core/input/grids/pending_rows.h"

namespace slidestar::input {

bool is_preamble(const PendingRows& rows, int first);

/// A line of two or three numbers is a header only if it tells the size of the board after it.
std::optional<Size> header_at(const PendingRows& rows, int first);

}  // namespace slidestar::input
