// Reads the research format that gives the cell of each tile, the blank first, rather than the tile on each cell:
//
//   4 4
//   starting positions for each tile:
//   11
//   ...
//   goal positions:
//   0
//   ...
#pragma once

#include <optional>
#include <vector>

#include "core/input/grids/grids.h"
#include "core/input/text/lines.h"

namespace slidestar::input {

class Positions {
 public:
  Positions(Entries& entries, Grids& grids) : entries_(entries), grids_(grids) {}

  /// Takes the line if it starts or continues such a board.
  bool take(Line line);
  /// Reports a board that is unfinished.
  void flush();

 private:
  [[nodiscard]] Board board_with(const std::vector<int>& cells, std::string_view which) const;

  Entries& entries_;
  Grids& grids_;
  std::uint64_t line_ = 0;  ///< Of the heading; 0 outside such a board.
  std::optional<Size> size_;
  std::vector<int> start_;
  std::optional<std::vector<int>> goal_;
};

}  // namespace slidestar::input
