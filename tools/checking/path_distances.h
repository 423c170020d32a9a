// How far each end of a path is from the goal, and which of its moves do not lead nearer, with few searches.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "slidestar/solver.h"

namespace slidestar {

/// What a limit has left unknown is empty.
struct PathDistances {
  std::optional<int> first;
  std::optional<int> last;
  std::optional<int> first_bound;              ///< What is proved of `first`.
  std::optional<std::vector<int>> lost_moves;  ///< Counted from 1.
  Cause cause = Cause::kNone;                  ///< Why a search failed. No other is begun after that.
  std::string limit;                           ///< The same in words.
};

/// The board must be solvable, and the blank's moves legal. All counts are in the metric of the options.
PathDistances measure_path(const Solver& solver, const Options& options, const Board& board, std::string_view moves);

}  // namespace slidestar
