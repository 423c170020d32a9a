// Duplicate pruning by a finite-state machine over the moves (Taylor and Korf, 1993). It rejects any path that contains
// a detour: a string of moves for which a shorter string, or an equally long one that is earlier in the order of Move,
// has the same effect. Of all shortest paths between two boards, the first in the order of Move is never pruned.
#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "core/geometry.h"

namespace slidestar {

class Automaton {
 public:
  static constexpr int kPruned = -1;
  /// This length prunes only a move that undoes the last, and so keeps every shortest path.
  static constexpr int kOnlyUndoing = 2;

  struct State {
    int blank = 0;
    std::array<int, 4> next{};  ///< By Move: a state, or kPruned, which a move off the board is too.
  };

  /// Finds the detours of up to `length` moves, on a board of up to 25 cells.
  /// Two moves more cost about four times the work.
  Automaton(Size size, int length);

  /// State c is the start for a blank on cell c.
  [[nodiscard]] const std::vector<State>& states() const { return states_; }

 private:
  std::vector<State> states_;
};

}  // namespace slidestar
