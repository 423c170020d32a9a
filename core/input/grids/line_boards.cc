#include "core/input/grids/line_boards.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "core/input/rows/seen_tiles.h"

namespace slidestar::input {
namespace {

// Without a size, the board is the largest square, unless the line is nearer to being the next one.
int likely_cells(int count) {
  const int side = static_cast<int>(std::sqrt(count));
  return side >= 2 && count - side * side <= side ? side * side : count;
}

// The places at which a whole board of so many cells starts. A written blank beats a highest number.
std::vector<int> board_starts(const Row& row, int cells) {
  std::vector<int> starts;
  for (const bool written_blank : {true, false}) {
    for (int start = 0; start + cells <= row.size() && start <= kMaxSide; ++start) {
      const SeenTiles seen(row.tiles().subspan(start, cells));
      if (seen.is_whole() && seen.has(0) == written_blank) starts.push_back(start);
    }
    if (!starts.empty() || std::ranges::count(row.tiles().subspan(1), 0) > 0) break;
  }
  return starts;
}

// Whether the numbers beside a board would also be the further tiles of a larger one.
bool may_be_larger_board(const Row& row, int cells) {
  if (row.size() == cells + 1 && cells >= 16) return false;  // No board has 17 cells, or 26 without being 13x2.
  const auto further = [&](int value) { return value >= cells && value < row.size(); };
  return std::ranges::count_if(row.tiles(), further) == row.size() - cells;
}

}  // namespace

std::optional<LineBoards::Window> LineBoards::window_by_precedent(const Row& row, int cells) const {
  if (last_.count == 0) return std::nullopt;
  if (row.size() == last_.count && last_.cells == cells) return last_;
  const bool counts_on = last_.start > 0 && row.values[0] > 0 && row.values[0] - 1 == last_index_;
  const int tiles = row.size() - (last_.count - last_.cells);
  if (counts_on && std::abs(row.size() - last_.count) == 1 && last_.count - last_.cells == last_.start) {
    // One number more may be a column that the lines before lack.
    const bool whole = tiles > last_.cells && is_whole(row.tiles().subspan(last_.start, last_.cells));
    return Window{row.size(), last_.start, whole ? last_.cells : tiles};
  }
  // Among bare boards, one tile too many is damage.
  const auto is_tile = [&](int value) { return value >= 0 && value < cells; };
  if (last_.count == cells && row.size() == cells + 1 && std::ranges::all_of(row.tiles(), is_tile)) {
    return Window{row.size(), 0, row.size()};
  }
  return std::nullopt;
}

void LineBoards::add(const Row& row, std::optional<Size> size, const Row* next) {
  if (!row.widths.empty()) return add_with_rows(row);
  if (entries_.declared_size()) size = entries_.declared_size();
  const int count = row.size();
  const int cells = size ? size->cells() : likely_cells(count);
  const bool highest_is_blank =
      count >= cells && row.has_empty_edge() && (size || square_side(cells) != 0) && !board_starts(row, cells).empty();
  if (row.has_empty_edge() && !row.has_blank() && !highest_is_blank) {
    Row filled = row;
    filled.fill_edge(row.empty_before > row.empty_after);
    return add(filled, size, next);
  }
  const Window everything{count, 0, count};
  if (row.enclosed) return deliver(row, everything, size);
  if (entries_.column_number() > 0) {
    const int side = static_cast<int>(std::sqrt(count % 2 == 0 && square_side(count / 2) >= 3 ? count / 2 : count));
    const bool fits = size || is_whole(row.tiles().first(side * side));
    return deliver(row, {count, 0, std::min(count, size || !fits ? cells : side * side)}, size);
  }
  if (const auto window = window_by_precedent(row, cells)) return deliver(row, *window, size);
  if (count <= cells || (may_be_larger_board(row, cells) && (!size || count > cells + 1))) {
    return deliver(row, everything, size);
  }

  std::vector<int> starts = board_starts(row, cells);
  if (starts.size() != 1 && next != nullptr && next->size() == count) {
    if (std::vector<int> others = board_starts(*next, cells); others.size() == 1) starts = std::move(others);
  }
  if (starts.empty()) return deliver(row, everything, size);
  if (starts.size() > 1) {
    return entries_.add_fault(
        row.line,
        fmt::format("a board starts at more than one place on the line: choose with --column {} or --column {}",
                    row.column + starts[0], row.column + starts[1]));
  }
  entries_.notice(
      "columns", row.line,
      fmt::format("of the {} numbers, {} from number {} on are taken as the board (see --size and --column)", count,
                  cells, starts[0] + 1));
  deliver(row, {count, starts[0], cells}, size);
}

// An index or a column that only a space sets off makes the first or the last row too long.
void LineBoards::add_with_rows(const Row& row) {
  const int height = static_cast<int>(row.widths.size());
  const int width = height > 2 ? row.widths[1] : std::min(row.widths[0], row.widths[1]);
  const int before = row.widths.front() - width;
  const int after = row.widths.back() - width;
  const int cells = width * height;
  if (before < 0 || after < 0 || before + after == 0 || cells + before + after != row.size() || row.enclosed) {
    return deliver(row, {row.size(), 0, row.size()}, std::nullopt);
  }
  const auto is_tile = [&](int value) { return value >= 0 && value < cells; };
  const bool among_bare_boards = last_.count == cells && std::ranges::all_of(row.tiles(), is_tile);
  const SeenTiles seen(row.tiles().subspan(before, cells));
  const bool is_board = seen.is_whole() && seen.has(0) && !may_be_larger_board(row, cells) && !among_bare_boards;
  if (!is_board && !is_like_last(row)) return entries_.add(row);
  entries_.notice("columns", row.line, "the numbers that do not fit the rows are taken as an index or further columns");
  Row board = row;
  board.widths.front() = board.widths.back() = width;
  deliver(board, {row.size(), before, cells}, std::nullopt);
}

void LineBoards::deliver(const Row& row, Window window, std::optional<Size> size) {
  const std::span<const int> tiles = row.tiles().subspan(window.start, window.cells);
  const bool has_shape = size || !row.widths.empty() || square_side(window.cells) > 1;
  if (is_like_last(row) || (has_shape && is_whole(tiles))) last_ = window;
  last_index_ = row.values[0];
  Context context;
  context.size = size;
  if (window.cells == row.size()) return entries_.add(row, std::move(context));
  Row board = row;
  board.values.assign(tiles.begin(), tiles.end());
  entries_.add(board, std::move(context));
}

}  // namespace slidestar::input
