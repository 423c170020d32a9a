#include "parallel/questions/inspect.h"

#include "core/goal_names.h"
#include "core/goal_set.h"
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
    if (goal.size() || !goal.is_whole()) continue;
    const Inspection found = inspect(board, other.value_or(goal));
    ++fit.boards;
    fit.solvable += found.solvable ? 1 : 0;
    fit.manhattan += found.manhattan;
  }
  return fit;
}

}  // namespace

Inspection inspect(const Board& board, const Goal& goal) {
  const Completion whole = completion(goal, board);
  const Canonical canonical(whole.goal);
  const Problem problem = canonical.problem(whole.start);
  if (goal.is_whole()) {
    return {is_solvable(problem), misplaced_tiles(problem), manhattan_distance(problem), linear_conflict(problem)};
  }
  // Only a tile with one home can be in a conflict. The others pass for the blank there, and add their distances.
  const GoalSet set(goal, board.size());
  Problem as_blanks = problem;
  int misplaced = 0;
  int manhattan = 0;
  int of_others = 0;
  for (int cell = 0; cell < board.size().cells(); ++cell) {
    const int distance = set.distance_from_home(board, cell);
    misplaced += distance > 0 ? 1 : 0;
    manhattan += distance;
    if (set.has_one_home(board.tiles()[cell])) continue;
    of_others += distance;
    const auto place = std::ranges::find(problem.tiles, canonical.home_of(whole.start.tiles()[cell]));
    as_blanks.tiles[place - problem.tiles.begin()] = problem.puzzle.blank_home;
  }
  return {is_solvable(problem), misplaced, manhattan, linear_conflict(as_blanks) + of_others};
}

std::optional<std::pair<int, int>> likely_swapped_tiles(const Board& board, const Goal& goal) {
  if (!goal.is_whole()) return std::nullopt;
  const Canonical canonical(goal.board(board.size()));
  const Problem problem = canonical.problem(board);
  const Board& solved = canonical.goal();
  const auto distance = [&](int tile, int cell) {
    return cell_distance(board.size(), cell,
                         static_cast<int>(std::ranges::find(solved.tiles(), tile) - solved.tiles().begin()));
  };
  std::optional<std::pair<int, int>> best;
  int most_gain = (manhattan_distance(problem) - 1) / 2;
  for (int cell = 0; cell < board.size().cells(); ++cell) {
    for (int other = 0; other < cell; ++other) {
      const int one = board.tiles()[cell];
      const int two = board.tiles()[other];
      const int gain = distance(one, cell) + distance(two, other) - distance(one, other) - distance(two, cell);
      if (one == 0 || two == 0 || gain <= most_gain) continue;
      most_gain = gain;
      best = std::minmax(one, two);
    }
  }
  return best;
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
