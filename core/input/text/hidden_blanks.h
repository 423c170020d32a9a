// A blank that leaves no cell: an empty one at the end of a row, a gap in aligned columns, or the mark of a comment.
// Each has another meaning too, so it is the blank only where that makes a board whole.
#pragma once

#include "core/input/text/line_boards.h"

namespace slidestar::input {

/// Whether the line has nothing but cells after a "#" or "%" that stands alone.
bool has_lone_comment_mark(std::string_view text);

/// The ways to read the row with one such blank. A `neighbour` shows the columns of a grid.
std::vector<Row> readings_with_blank(const TextRow& row, const TextRow* neighbour);

}  // namespace slidestar::input
