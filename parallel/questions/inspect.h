// What can be said about boards without a search.
#pragma once

#include <optional>
#include <span>
#include <utility>
#include <vector>

#include "slidestar/board.h"

namespace slidestar {

/// The estimates count single-tile moves, and only the tiles that the goal names.
struct Inspection {
  bool solvable = false;
  int misplaced = 0;
  int manhattan = 0;
  int linear_conflict = 0;
};

/// The goal must fit.
Inspection inspect(const Board& board, const Goal& goal);

/// For an unsolvable board: two tiles whose exchange would take it half of the way to its goal, if there are any.
std::optional<std::pair<int, int>> likely_swapped_tiles(const Board& board, const Goal& goal);

struct BoardAndGoal {
  Board board;
  Goal goal;
};

/// Why boards may have been meant for another of the usual goals. Half of all boards can reach any given goal, so that
/// one would be solvable for it says nothing by itself.
struct GoalAdvice {
  int boards = 0;  ///< Those that have a usual goal. One that is spelled out as a board is no slip.
  /// It is less than half as far away, and no fewer of the boards can reach it.
  std::optional<Goal> much_nearer;
  /// If too many boards for chance are all unsolvable: the goals that all of them can reach.
  std::vector<Goal> within_reach;
};

GoalAdvice advise_on_goal(std::span<const BoardAndGoal> boards);

}  // namespace slidestar
