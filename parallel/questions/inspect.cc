#include "parallel/questions/inspect.h"

#include "core/goal_names.h"
#include "core/problem.h"
#include "core/search/heuristics.h"

namespace slidestar {
namespace {

/// How well some boards suit a goal.
struct Fit {
  int boards = 0;
  int solvable = 0;
  int manhattan = 0;
};

/// The boards' fit to that goal, or to their own.
Fit fit_of(std::span<const BoardAndGoal> boards, const std::optional<Goal>& other) {
  Fit fit;
  for (const auto& [board, goal] : boards) {
    if (goal.size()) continue;
    const Inspection found = inspect(board, other.value_or(goal));
    ++fit.boards;
    fit.solvable += found.solvable ? 1 : 0;
    fit.manhattan += found.manhattan;
  }
  return fit;
}

}  // namespace

Inspection inspect(const Board& board, const Goal& goal) {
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

GoalAdvice advise_on_goal(std::span<const BoardAndGoal> boards) {
  constexpr int kFewMoves = 3;      // On a small board, every goal is that near to another.
  constexpr int kBeyondChance = 8;  // Random boards are near to no goal, but so many are not all unsolvable by chance.
  const Fit own = fit_of(boards, std::nullopt);
  GoalAdvice advice;
  advice.boards = own.boards;
  int least = own.manhattan < kFewMoves * own.boards ? 0 : (own.manhattan + 1) / 2;
  for (const Goal& goal : usual_goals()) {
    const Fit fit = fit_of(boards, goal);
    if (fit.manhattan < least && fit.solvable >= own.solvable) {
      advice.much_nearer = goal;
      least = fit.manhattan;
    }
    if (own.boards >= kBeyondChance && own.solvable == 0 && fit.solvable == own.boards) {
      advice.within_reach.push_back(goal);
    }
  }
  return advice;
}

}  // namespace slidestar
