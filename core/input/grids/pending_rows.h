// Plain lines of numbers that are not yet known to be headers, boards or rows of grids, and what the boards before them
// looked like.
#pragma once

#include <deque>
#include <optional>

#include "core/input/entries.h"

namespace slidestar::input {

struct PendingRows {
  const Entries& entries;
  std::deque<Row> queue{};
  bool one_board_a_line = false;  ///< As the last board was.
  Size last_grid{};               ///< The last whole one.

  [[nodiscard]] int count() const { return static_cast<int>(queue.size()); }
  [[nodiscard]] const Row& operator[](int index) const { return queue[index]; }
  [[nodiscard]] std::optional<Size> declared_size() const { return entries.declared_size(); }
  [[nodiscard]] bool tiles_only() const { return entries.options().tiles_only; }

  /// Of a grid of this width, by the declared size or the last grid. 0 if neither tells.
  [[nodiscard]] int expected_height(int width) const;
  /// The same, or else that of a square.
  [[nodiscard]] int likely_height(int width) const {
    return expected_height(width) != 0 ? expected_height(width) : width;
  }
  /// The most rows from `first` on that make a valid board, or 0.
  [[nodiscard]] int whole_rows(int first) const;
  [[nodiscard]] Row stacked(int first, int end) const;
};

}  // namespace slidestar::input
