#include "tools/io/goal_advice.h"

#include <fmt/format.h>

#include "tools/io/inspection.h"

namespace slidestar {
namespace {

/// How well some boards suit a goal.
struct Fit {
  int boards = 0;
  int solvable = 0;
  int manhattan = 0;

  void add(const Board& board, const Goal& goal) {
    const Inspection found = inspect(board, goal);
    ++boards;
    solvable += found.solvable ? 1 : 0;
    manhattan += found.manhattan;
  }
};

/// A goal that is spelled out as a board is no slip.
bool has_usual_goal(const Query& query) { return query.board && !query.goal.size(); }

/// The boards' fit to that goal, or to their own.
Fit fit_of(std::span<const Query> boards, const std::optional<Goal>& goal) {
  Fit fit;
  for (const Query& query : boards) {
    if (has_usual_goal(query)) fit.add(*query.board, goal.value_or(query.goal));
  }
  return fit;
}

/// The usual goal that is less than half as far away, and that no fewer of the boards can reach.
std::optional<Goal> much_nearer_goal(std::span<const Query> boards, const Fit& own) {
  constexpr int kFewMoves = 3;  // On a small board, every goal is that near to another.
  if (own.manhattan < kFewMoves * own.boards) return std::nullopt;
  std::optional<Goal> nearest;
  int least = (own.manhattan + 1) / 2;
  for (const Goal& goal : usual_goals()) {
    const Fit fit = fit_of(boards, goal);
    if (fit.manhattan >= least || fit.solvable < own.solvable) continue;
    nearest = goal;
    least = fit.manhattan;
  }
  return nearest;
}

}  // namespace

std::string goal_hint(std::span<const Query> boards) {
  const Fit own = fit_of(boards, std::nullopt);
  if (const std::optional<Goal> nearer = much_nearer_goal(boards, own)) {
    return fmt::format("Hint: {} much nearer to another goal. If that is meant, give --goal {}.",
                       own.boards == 1 ? "the board is" : "the boards are", nearer->to_string());
  }
  // Random boards are near to no goal, but so many are not all unsolvable by chance.
  constexpr int kBeyondChance = 8;
  if (own.boards < kBeyondChance || own.solvable > 0) return {};
  std::string flags;
  for (const Goal& goal : usual_goals()) {
    if (fit_of(boards, goal).solvable == own.boards) {
      flags += (flags.empty() ? "--goal " : " or --goal ") + goal.to_string();
    }
  }
  if (flags.empty()) return {};
  return fmt::format("Hint: the first {} boards are all unsolvable, but would be solvable with {}.", own.boards, flags);
}

std::string unsolvable_text(const Query& query) {
  const std::span<const Query> board(&query, 1);
  const std::optional<Goal> nearer = much_nearer_goal(board, fit_of(board, std::nullopt));
  return fmt::format("unsolvable for the goal {}; {}", query.goal.to_string(),
                     nearer ? "it is much nearer to --goal " + nearer->to_string() : kSwappedTiles);
}

}  // namespace slidestar
