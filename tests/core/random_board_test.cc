#include "core/random_board.h"

#include <gtest/gtest.h>

#include <cmath>
#include <map>
#include <string>

#include "support/breadth_first.h"

namespace slidestar {
namespace {

TEST(RandomBoard, IsUniformOverTheBoardsThatReachTheGoal) {
  constexpr int kDrawsPerBoard = 40;
  for (const Size size : {Size{1, 1}, Size{5, 1}, Size{1, 4}, Size{2, 2}, Size{3, 2}, Size{2, 3}}) {
    for (const Goal& goal : {Goal::last(), Goal::first(), Goal::snail()}) {
      SCOPED_TRACE(size.to_string() + " " + goal.to_string());
      const test::BreadthFirst truth(goal.board(size));
      const std::size_t boards = truth.boards().size();
      std::map<std::string, int> counts;
      for (std::uint64_t index = 0; index < boards * kDrawsPerBoard; ++index) {
        const Board board = random_board(goal.board(size), 7, index);
        ASSERT_GE(truth.distance(board), 0) << board.to_string();
        ++counts[board.to_string()];
      }
      ASSERT_EQ(counts.size(), boards);
      double chi_square = 0;
      for (const auto& [board, count] : counts) chi_square += std::pow(count - kDrawsPerBoard, 2) / kDrawsPerBoard;
      EXPECT_LT(chi_square, boards + 4 * std::sqrt(2.0 * boards));  // the mean and four standard deviations
    }
  }
}

TEST(RandomBoard, NeighbouringSeedsShareNoBoard) {
  const Board goal = Goal::last().board({16, 16});
  std::map<std::string, int> counts;
  for (std::uint64_t seed = 0; seed < 10; ++seed) {
    for (std::uint64_t index = 0; index < 10; ++index) {
      const Board board = random_board(goal, seed, index);
      EXPECT_TRUE(is_solvable(board));
      EXPECT_EQ(++counts[board.to_string()], 1);
    }
  }
}

}  // namespace
}  // namespace slidestar
