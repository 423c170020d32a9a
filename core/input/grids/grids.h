// Sorts plain lines of numbers into headers, one-line boards and the rows of grids.
#pragma once

#include <algorithm>
#include <optional>
#include <string>

#include "core/input/entries.h"
#include "core/input/grids/line_boards.h"
#include "core/input/grids/lost_row.h"
#include "core/input/grids/pending_rows.h"

namespace slidestar::input {

class Grids {
 public:
  explicit Grids(Entries& entries) : entries_(entries), line_boards_(entries), rows_{entries} {}

  void add(Row&& row);
  /// A line without tiles.
  void add_gap() { gap_ = std::min(gap_ + 1, 1000); }
  /// No row that follows belongs with those so far.
  void flush();
  /// The writer may be waiting for an answer: flushes unless the last board looks unfinished.
  void pause();
  /// Takes back a last line of two numbers, as a width and a height.
  std::optional<Size> take_size_line();

 private:
  [[nodiscard]] bool is_surely_one_line(const Row& row) const;
  /// Whether the rows from `first` to the last look like all of a board.
  [[nodiscard]] bool is_finished(int first) const;
  /// Whether rows_ holds all that is left of these grids, rather than a full lookahead.
  [[nodiscard]] bool sees_the_end() const;
  void cut();
  int end_of_board();
  void deliver_line(const Row& row, const Row* next);
  /// Looks out for a lost row. Returns how many rows it has used.
  int deliver_checked_grid(int end);
  void deliver_grid(int end, std::string fault);

  Entries& entries_;
  LineBoards line_boards_;
  PendingRows rows_;
  HingeRun hinge_run_;
  int gap_ = 1;                 ///< The start of the input sets a board off too.
  std::optional<Size> header_;  ///< From a line such as "4 3".
  int lone_number_ = 0;         ///< Just before this board: its side, a count or its number.
};

}  // namespace slidestar::input
