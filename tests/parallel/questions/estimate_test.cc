// Heuristic values for other people's searches.
#include <gtest/gtest.h>

#include <cmath>

#include "support/breadth_first.h"
#include "support/effort.h"
#include "support/solving.h"

namespace slidestar::test {
namespace {

double value_for(const Solver& solver, const char* board, Heuristic heuristic) {
  return solver.estimate(Board::parse(board), method({}, heuristic)).value();
}

TEST(Estimate, HasTheValuesThatAreCountedByHand) {
  const FreshSolver solver;
  const char* const board = "8 6 7/2 5 4/3 0 1";  // One of the two hardest, at 31 moves.
  EXPECT_EQ(value_for(*solver, board, Heuristic::kZero), 0);
  EXPECT_EQ(value_for(*solver, board, Heuristic::kMisplaced), 7);
  EXPECT_NEAR(value_for(*solver, board, Heuristic::kEuclidean), std::sqrt(5) + 8 * std::sqrt(2) + 2, 1e-9);
  EXPECT_EQ(value_for(*solver, board, Heuristic::kManhattan), 21);
  EXPECT_EQ(value_for(*solver, board, Heuristic::kLinearConflict), 23);
  EXPECT_EQ(value_for(*solver, board, Heuristic::kPatternDatabase), 31);
}

TEST(Estimate, FollowsAWalkAndNeverExceedsTheDistance) {
  std::mt19937 random(1);
  const FreshSolver solver;
  for (const Size size : cases<Size>({{3, 2}}, {{2, 4}, {4, 2}})) {
    const Goal goal(shuffled_board(size, random));
    const BreadthFirst truth(goal.board(size));
    for (const Heuristic heuristic : {Heuristic::kMisplaced, Heuristic::kEuclidean, Heuristic::kManhattan,
                                      Heuristic::kLinearConflict, Heuristic::kPatternDatabase}) {
      Options options = method({}, heuristic, goal);
      if (heuristic == Heuristic::kPatternDatabase) options.partition = "1-3/4,5";
      Board board = goal.board(size);
      Estimate followed = solver->estimate(board, options);
      for (int step = 0; step < 500; ++step) {
        const char move = "UDLRx"[random() % 5];
        const Estimate before = followed;
        const std::optional<Board> next = move == 'x' ? std::nullopt : board.after(move);
        ASSERT_EQ(followed.move(move), next.has_value());
        ASSERT_EQ(before.board(), board);
        board = next.value_or(board);
        ASSERT_EQ(followed.board(), board);
        ASSERT_EQ(followed.value(), solver->estimate(board, options).value());
        ASSERT_LE(followed.value(), truth.distance(board));
        ASSERT_LE(std::abs(followed.value() - before.value()), 1);
        ASSERT_EQ(followed.is_solved(), truth.distance(board) == 0);
      }
    }
  }
}

TEST(Estimate, IsRefusedWhereItWouldMeanNothing) {
  const FreshSolver solver;
  EXPECT_THROW(value_for(*solver, "2 1 3/4 5 6/7 8 0", Heuristic::kPatternDatabase), std::invalid_argument);
  EXPECT_EQ(value_for(*solver, "2 1 3/4 5 6/7 8 0", Heuristic::kManhattan), 2);
  const Board board = Board::parse("1 2 3/4 5 6/7 0 8");
  Options multi;
  multi.metric = Metric::kMulti;
  for (const Options& options :
       {multi, automatic(Goal::parse("1 2 3/? ? ?/? ? ?")), automatic(Goal::parse("1 2/3 0"))}) {
    EXPECT_THROW((void)solver->estimate(board, options), std::invalid_argument);
  }
}

}  // namespace
}  // namespace slidestar::test
