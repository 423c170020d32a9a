#include "core/input/grids/grids.h"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "core/input/grids/grid_ends.h"
#include "core/input/grids/preamble.h"
#include "core/input/grids/repeated_row.h"
#include "core/input/rows/seen_tiles.h"

namespace slidestar::input {
namespace {

// Enough to see a board and the one after it, even a 5x5 with one tile a line.
constexpr int kRowsOfLookahead = 64;

}  // namespace

void Grids::add(Row&& row) {
  const bool prose = row.labelled && (row.size() < 2 || (!row.widths.empty() && !resembles_board(row.tiles())));
  if (row.size() == 0 || prose) return add_gap();
  row.gap = std::exchange(gap_, 0);
  if (is_surely_one_line(row)) {
    if (!rows_.queue.empty()) {  // They are judged by what follows them.
      rows_.queue.push_back(row);
      while (rows_.count() > 1) cut();
      if (rows_.queue.empty()) return;
      rows_.queue.clear();
    }
    return deliver_line(row, nullptr);
  }
  if (!rows_.queue.empty()) fill_empty_edge(rows_.queue.back(), row);
  rows_.queue.push_back(std::move(row));
  if (rows_.count() > kRowsOfLookahead) cut();
}

bool Grids::is_surely_one_line(const Row& row) const {
  if (!row.widths.empty() || (row.compact && row.size() > 4)) return true;
  if (const std::optional<Size> size = entries_.declared_size()) {
    if (row.size() < size->cells() || (row.size() == size->width && size->height > 1)) return false;
    return size->height == 1 ? !row.labelled && row.size() == size->width : resembles_board(row.tiles());
  }
  return rows_.one_board_a_line && row.size() >= 9 && line_boards_.is_like_last(row) && row.has_blank() &&
         resembles_board(row.tiles());
}

void Grids::flush() {
  while (!rows_.queue.empty()) cut();
}

void Grids::pause() {
  for (int first = 0; first < rows_.count();) {
    const int end = is_preamble(rows_, first) ? first + 1 : natural_end(rows_, first);
    if (end == rows_.count() && is_finished(first)) {
      if (end - first == 1 && rows_[first].size() == 4 && !rows_.one_board_a_line && !entries_.declared_size()) {
        entries_.notice("2x2", rows_[first].line, "taken as a 2x2 board; to type a grid row by row, give --size 4x4");
      }
      return flush();
    }
    first = end;
  }
}

bool Grids::is_finished(int first) const {
  const Row& row = rows_[first];
  const int width = row.size();
  const int height = rows_.count() - first;
  const bool whole = rows_.whole_rows(first) == height;
  if (height == 1 && rows_.one_board_a_line) return width > 3 || (width > 1 && first == 0 && !row.labelled);
  if (const int expected = rows_.expected_height(width)) return height >= expected;
  if (height > 1) return (whole && height == width) || gap_ > rows_.queue.back().gap;
  if (first > 0 && rows_[first - 1].size() <= 3 && rows_[first - 1].values[0] == width) return false;
  if (width < 8) return whole && row.has_blank();
  return resembles_board(row.tiles()) && (row.has_blank() || square_side(width) != 0 || width > kMaxSide);
}

std::optional<Size> Grids::take_size_line() {
  if (rows_.queue.empty() || rows_.queue.back().size() != 2) return std::nullopt;
  const Size size{rows_.queue.back().values[0], rows_.queue.back().values[1]};
  rows_.queue.pop_back();
  return size;
}

bool Grids::sees_the_end() const { return rows_.count() <= kRowsOfLookahead; }

// Takes a header, a title or a board off the front.
void Grids::cut() {
  int end = 1;
  if (is_preamble(rows_, 0)) {
    if (const std::optional<Size> header = header_at(rows_, 0)) header_ = header;
    if (rows_[0].size() == 1) lone_number_ = rows_[0].values[0];
  } else {
    end = end_of_board();
    if (end == 1) {
      deliver_line(rows_[0], rows_.count() > 1 ? &rows_[1] : nullptr);
    } else {
      end = deliver_checked_grid(end);
    }
  }
  rows_.queue.erase(rows_.queue.begin(), rows_.queue.begin() + end);
}

int Grids::end_of_board() {
  const int height = rows_.likely_height(rows_[0].size());
  const Repeat repeat = find_repeated_row(rows_, height, sees_the_end());
  if (repeat == Repeat::kBeyondSight) {
    entries_.notice("repeat", rows_[0].line,
                    "a row may be written twice here, which would shift the grids after it: check them, or put empty "
                    "lines between them");
  }
  return repeat == Repeat::kYes ? height + 1 : first_board_end(rows_);
}

void Grids::deliver_line(const Row& row, const Row* next) {
  const bool by_header = header_ && header_->cells() == row.size() && row.widths.empty() && !entries_.declared_size();
  if (by_header && header_->width != header_->height) {
    entries_.notice("header", row.line,
                    fmt::format("the header is taken as width and height, {} (see --size)", header_->to_string()));
  }
  line_boards_.add(row, by_header ? header_ : std::nullopt, next);
  rows_.one_board_a_line = resembles_board(row.tiles()) || rows_.one_board_a_line;
  lone_number_ = 0;
}

int Grids::deliver_checked_grid(int end) {
  const std::optional<LostRow> lost = find_lost_row(rows_, end, sees_the_end());
  const bool is_short = lost && lost->from_first;
  if (is_short) --end;
  if (const auto start = hinge_run_.start_if_it_fills(rows_, end); start || is_short) {
    entries_.notice("shift", rows_[0].line,
                    fmt::format("this grid lacks a row, but a neighbour has one that fits: check the grids from line "
                                "{} on, or put empty lines between them",
                                start.value_or(rows_[0].line)));
  }
  hinge_run_.add(rows_, end);
  std::string fault;
  if (lost && !is_short) {
    fault = fmt::format(
        "a row is lost between here and line {}, and it may be this grid's: put empty lines between the grids",
        lost->last_line);
  }
  deliver_grid(end, std::move(fault));
  return end;
}

void Grids::deliver_grid(int end, std::string fault) {
  Row grid = rows_.stacked(0, end);
  const Size size{rows_[0].size(), end};
  Context context;
  context.fault = std::move(fault);
  context.size = entries_.declared_size();
  if (size.width == 1 && grid.size() == end && (context.size ? context.size->width > 1 : end >= 4)) {
    grid.widths.clear();  // One tile a line says nothing about the shape.
    grid.lines.clear();
  }
  // A side or a size in the header exposes a grid that has lost its last rows. A count is followed by more grids.
  const bool last = end == rows_.count() || rows_[end].size() != size.width;
  if (!context.size && lone_number_ == size.width && size.height < size.width && last)
    context.size = {size.width, size.width};
  if (!context.size && header_ && header_->width == size.width && header_->height > size.height) context.size = header_;
  if (rows_.whole_rows(0) == end) {
    if (!context.size && !header_ && rows_.last_grid.width == size.width && rows_.last_grid.height > size.height) {
      entries_.notice("shorter", grid.line,
                      "this grid has fewer rows than the one before; --size would make that an error");
    }
    rows_.last_grid = size;
  }
  entries_.add(grid, std::move(context));
  rows_.one_board_a_line = false;
  lone_number_ = 0;
}

}  // namespace slidestar::input
