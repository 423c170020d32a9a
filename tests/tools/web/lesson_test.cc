#include "tools/web/wasm/lesson.h"

#include <gtest/gtest.h>

#include "support/solving.h"

namespace slidestar::test {
namespace {

TEST(Lesson, HasTheNodesThatItsSearchCounts) {
  const FreshSolver solver;
  const Board board = Board::parse("4 2 0/5 1 3/7 8 6");
  for (const Options& options :
       {method(Algorithm::kUniformCost, Heuristic::kZero), method(Algorithm::kAStar, Heuristic::kMisplaced),
        method(Algorithm::kPlainIda, Heuristic::kManhattan)}) {
    const Result result = solver->solve(board, options);
    const Lesson lesson = record_lesson(*solver, board, options, 1000);
    ASSERT_TRUE(lesson.is_solved);
    EXPECT_EQ(lesson.steps.size(), result.expanded + 1);
    if (options.algorithm != Algorithm::kPlainIda) {
      EXPECT_EQ(lesson.nodes.size(), result.generated + 1);
    }
    for (const LessonStep& step : lesson.steps) EXPECT_LE(lesson.nodes[step.node].f, step.bound.value_or(8));

    int moves = 0;
    std::size_t node = lesson.steps.back().node;
    for (; lesson.nodes[node].parent; ++moves) node = lesson.nodes[node].parent.value();
    EXPECT_EQ(moves, 8);
    EXPECT_EQ(lesson.nodes[node].board, board);

    const Lesson cut = record_lesson(*solver, board, options, 3);
    EXPECT_EQ(cut.steps.size(), 3);
    EXPECT_FALSE(cut.is_solved);
  }
}

}  // namespace
}  // namespace slidestar::test
