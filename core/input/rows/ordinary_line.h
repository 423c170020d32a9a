// A shortcut, at a tenth of the cost, for the lines of a large file. It finds what the general rules would.
#pragma once

#include <string_view>

#include "core/input/rows/row.h"

namespace slidestar::input {

/// Gives `row` the tiles if the line is a square number of them, or a whole board with slashes between its rows. One
/// kind of separator, a single space or comma, must stand between them; at most three numbers may follow after tabs.
bool take_ordinary_line(Row& row, std::string_view text);

}  // namespace slidestar::input
