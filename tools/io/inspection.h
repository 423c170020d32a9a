// What can be said about a board without a search.
#pragma once

#include "core/problem.h"
#include "core/search/heuristics.h"

namespace slidestar {

/// The estimates count single-tile moves, and only the tiles that the goal names.
struct Inspection {
  bool solvable = false;
  int misplaced = 0;
  int manhattan = 0;
  int linear_conflict = 0;
};

/// The goal must fit.
inline Inspection inspect(const Board& board, const Goal& goal) {
  const Canonical canonical(completion(goal, board));
  const Problem problem = canonical.problem(board);
  // An unnamed tile adds no distance where it is at home, and no conflict if it passes for the blank.
  Problem at_home = problem;
  Problem as_blanks = problem;
  if (goal.is_partial()) {
    const Target target = canonical.target(goal);
    for (int cell = 0; cell < board.size().cells(); ++cell) {
      if (target.tiles[problem.tiles[cell]]) continue;
      at_home.tiles[cell] = cell;
      as_blanks.tiles[cell] = problem.puzzle.blank_home;
    }
  }
  return {is_solvable(problem), misplaced_tiles(at_home), manhattan_distance(at_home), linear_conflict(as_blanks)};
}

}  // namespace slidestar
