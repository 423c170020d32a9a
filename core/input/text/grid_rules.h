// What some rows of plain text begin with: a grid, a header, a ruler or a note. The rows of one board share no tile, so
// a grid ends where its tiles are whole and the next row brings no new ones.
#pragma once

#include "core/input/text/line_boards.h"

namespace slidestar::input {

/// Whether row `i` cannot continue the grid that the first starts: it has a name, is a line or follows a wider gap.
bool is_separated(TextRows rows, std::size_t i);

/// The most rows from the first on that make a whole board, or 0. One row alone must be a square or mark its own rows.
int whole_height(TextRows rows);

/// How many rows bring new tiles, as those of one grid do, however damaged it is.
int natural_height(TextRows rows);

/// The height of a grid with "?" that comes first, or 0. It is never whole, so it ends where a tile comes again.
int open_height(TextRows rows);

/// The left and the right half of the first rows, if each is a whole grid.
std::optional<std::pair<Item, Item>> grids_side_by_side(TextRows rows);

/// The size of the board below, if the first row is a header that gives it: a width and a height, perhaps with a count,
/// or a count and a side.
std::optional<Size> size_in_header(TextRows rows, bool may_have_count);

/// Whether the first row only numbers or letters the columns of the grid below it.
bool starts_with_column_numbers(TextRows rows);

/// Whether the first rows are a whole grid but for their numbers.
bool has_row_numbers(TextRows rows);
/// If so, removes those and returns true.
bool remove_row_numbers(std::span<TextRow> rows);

/// Whether the first row is a count, a title or a date, and no damaged board or the top of one.
bool starts_with_note(TextRows rows);

/// The rows as one board, and the first of them that is damaged.
Item grid_of(TextRows rows);

}  // namespace slidestar::input
