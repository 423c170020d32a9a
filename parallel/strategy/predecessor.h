// Narrows the search of a board to one question: is it nearer to the goal than the board one move before it?
#pragma once

#include "core/geometry.h"

namespace slidestar {

/// The search ends with Status::kLimit as soon as its lower bound reaches `distance`. It need not try the move back,
/// nor prove that it takes at least `distance` - 1 moves.
struct Predecessor {
  int distance;  ///< Exact.
  Move move;     ///< From the predecessor to the board, as the user sees it.
};

}  // namespace slidestar
