// The operators that apply to a board, precomputed for each cell of the blank, so that no inner loop divides or tests
// for the board's border.
#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "core/geometry.h"

namespace slidestar {

/// A move of the blank from one given cell to its neighbour.
struct alignas(4) Operator {
  std::uint8_t from = 0;
  std::uint8_t to = 0;
  Move move = Move::kUp;
  bool legal = false;
};

/// The legal ones come first. The others are safe to apply, so that a loop over all four needs no branch.
/// Searches put the children on a stack, so they try the last legal one first.
using Operators = std::array<Operator, 4>;

class OperatorTable {
 public:
  explicit OperatorTable(Size size, const std::array<Move, 4>& order = kMoves) : table_(size.cells() * kPerCell) {
    for (int blank = 0; blank < size.cells(); ++blank) {
      std::array<int, kPerCell> counts{};
      for (const Move move : order) {
        if (neighbour(size, blank, move) == kNoCell) continue;
        const auto to = static_cast<std::uint8_t>(neighbour(size, blank, move));
        for (int last = 0; last < kPerCell; ++last) {
          if (last == index_of(opposite(move))) continue;
          table_[blank * kPerCell + last][counts[last]++] = {static_cast<std::uint8_t>(blank), to, move, true};
        }
      }
    }
  }

  /// For the root: every move of the blank.
  [[nodiscard]] const Operators& first(int blank) const { return table_[blank * kPerCell + kMoves.size()]; }
  /// Every move but the one that undoes `last`, which has brought the blank here: at most three.
  [[nodiscard]] const Operators& next(int blank, Move last) const { return table_[blank * kPerCell + index_of(last)]; }

 private:
  static constexpr int kPerCell = kMoves.size() + 1;

  std::vector<Operators> table_;
};

}  // namespace slidestar
