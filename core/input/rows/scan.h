// Finds the tiles in a line or a field, and leaves out its labels, notes and other columns.
#pragma once

#include <cstdint>
#include <string_view>

#include "core/input/rows/row.h"

namespace slidestar::input {

/// With a `column`, the cells before that one are skipped.
Row scan_row(std::string_view text, std::uint64_t line, int column = 0);

}  // namespace slidestar::input
