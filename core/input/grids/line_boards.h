// Reads a board that is written on one line, among numbers that are no tiles: an index before it, columns after it.
// Like lines are read alike, so that a damaged board is not mended with its own index.
#pragma once

#include <optional>

#include "core/input/entries.h"

namespace slidestar::input {

class LineBoards {
 public:
  explicit LineBoards(Entries& entries) : entries_(entries) {}

  /// `size` is what a header says. `next`, if known, is the following line, which may settle where the board starts.
  void add(const Row& row, std::optional<Size> size, const Row* next = nullptr);

  /// Whether the last good line had as many numbers.
  [[nodiscard]] bool is_like_last(const Row& row) const { return row.size() == last_.count; }

 private:
  /// Which of a line's `count` numbers are tiles.
  struct Window {
    int count = 0;
    int start = 0;
    int cells = 0;
  };

  void add_with_rows(const Row& row);
  void deliver(const Row& row, Window window, std::optional<Size> size);
  [[nodiscard]] std::optional<Window> window_by_precedent(const Row& row, int cells) const;

  Entries& entries_;
  Window last_;
  int last_index_ = 0;  ///< The first number of the last line.
};

}  // namespace slidestar::input
