// Which moves begin a shortest solution: for one board with the distance after each, or for many boards.
#pragma once

#include <array>
#include <cstddef>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "slidestar/solver.h"

namespace slidestar {

/// Where the blank goes, with a letter for each tile.
inline std::string letters_of(const Hint& hint) {
  std::string letters(hint.tiles, hint.move);
  return letters;
}

struct RatedHint : Hint {
  std::optional<bool> is_best{};  ///< Unknown unless the lengths and the lower bounds decide it.
};

/// As Solver::hint, except that a move whose tables are unavailable fails alone. A board that has no moves to offer,
/// because it is unsolvable, invalid or a single cell, gets one hint without a move, which has its own result.
std::vector<RatedHint> rate_moves(const Solver& solver, const Board& board, const Options& options);

/// For U, D, L and R, whether a shortest solution begins with that letter. All are false for a board that is solved
/// already or unsolvable.
using BestMoves = std::array<bool, 4>;

/// For board_at(0) to board_at(count - 1), which have that size, on all the solver's threads. The options must ask for
/// shortest solutions, and their timeout is for each search.
///
/// Each board is solved first, which gives its distance and one best move. Any other move is best if it leaves one move
/// less, so the search of that neighbour is bounded on both sides: see Cutoff.
///
/// `unanswered` gets the result of each search that is invalid or cut short, from any thread and perhaps several times
/// for one board. That board's entry then means nothing. If it throws, no more searches start.
std::vector<BestMoves> find_best_moves(const Solver& solver, Size size, std::size_t count, const Options& options,
                                       const std::function<Board(std::size_t index)>& board_at,
                                       const std::function<void(std::size_t index, const Result&)>& unanswered);

}  // namespace slidestar
