// Large searches: threads, memory, time, cancellation, and answers within a factor.
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "core/search/heuristics.h"
#include "parallel/astar/a_star.h"
#include "support/breadth_first.h"
#include "support/effort.h"
#include "support/published.h"
#include "support/solving.h"

namespace slidestar::test {
namespace {

constexpr std::size_t kMebibyte = 1 << 20;

Board board_of_80_moves() { return Board::parse("0 12 9 13/15 11 10 14/3 7 2 5/4 8 6 1"); }

void expect_limit(const Result& result, Cause cause, const char* words, int above, int length, double within = 1) {
  EXPECT_EQ(result.status, Status::kLimit);
  EXPECT_EQ(result.cause, cause);
  EXPECT_THAT(result.error, testing::HasSubstr(words));
  EXPECT_GT(result.lower_bound, above);
  EXPECT_LE(result.lower_bound, length);
  EXPECT_FALSE(result.optimal);
  EXPECT_TRUE(result.moves.empty() || (within > 1 && result.length >= length));
}

TEST(ParallelAStar, IsOptimalOnAnyNumberOfThreads) {
  // Three moves along a shortest solution, the search is a quarter of the size.
  const std::string_view head_start = kSanitized ? "LDL" : "";
  const Board board = *Board::parse("3 14 4 1/8 7 11 0/5 10 2 12/13 6 9 15").after(head_start);
  for (const int threads : cases({8}, {1, 2})) {
    const FreshSolver solver(threads);
    ASSERT_EQ(solver->threads(), threads);
    const Result result = solver->solve(board, method(Algorithm::kAStar, Heuristic::kManhattan));
    expect_shortest(result, board, {}, 46 - static_cast<int>(head_start.size()));
    EXPECT_GT(result.expanded, 250'000U);  // Enough to go on in rounds.
  }
}

// Uniform cost expands every board that is nearer than the goal, once. So no node may be lost or doubled between
// workers.
TEST(ParallelAStar, ExpandsEachBoardOnce) {
  const Board hardest = Board::parse("0 5 3 2 1/9 4 8 7 6");
  const Result result = FreshSolver(3)->solve(hardest, method(Algorithm::kUniformCost, Heuristic::kZero));
  expect_shortest(result, hardest, {}, 55);
  EXPECT_THAT(result.expanded, testing::AnyOf(1'814'398U, 1'814'399U));  // Of 1,814,400, two are 55 moves away.
}

TEST(ParallelAStar, ReturnsAllItsMemoryAndNeedsLittleForEachNode) {
  const Problem problem = Canonical(Goal().board({4, 4})).problem(board_of_80_moves());
  const FreshSolver solver(2);  // Each thread keeps blocks of its own open.
  for (const std::size_t limit : {std::size_t{1}, 100 * std::size_t{1024}, 3 * kMebibyte, 24 * kMebibyte}) {
    MemoryBudget budget(limit);
    SearchOutcome outcome;
    solver->run([&] {
      const TileCosts manhattan = TileCosts::manhattan(problem.puzzle);
      const OperatorTable operators({4, 4});
      const SearchContext context{operators, budget};
      const std::unique_ptr<Search> search = make_a_star(problem, &manhattan, context);
      EXPECT_EQ(search->run(), Ending::kMemoryLimit);
      outcome = search->outcome();
    });
    const std::uint64_t stored = outcome.nodes.expanded + outcome.max_queue;
    EXPECT_GE(outcome.lower_bound, manhattan_distance(problem));
    EXPECT_LE(outcome.lower_bound, 80);
    EXPECT_TRUE(limit < 24 * kMebibyte || budget.peak() <= 32 * stored) << budget.peak() / stored;
    EXPECT_TRUE(budget.try_reserve(limit));
  }
}

TEST(ParallelAStar, ABoardDoesNotHitTheLimitBecauseOfItsNeighbours) {
  const FreshSolver solver(4, 4 * kMebibyte);
  const std::vector boards(kSanitized ? 3 : 8, Board::parse("8 6 7/2 5 4/3 0 1"));
  for (const Result& result : solver->solve(boards, method(Algorithm::kUniformCost, Heuristic::kZero))) {
    expect_shortest(result, boards.front(), {}, 31);
  }
}

TEST(SolverLimits, MemoryGivesATrueLowerBound) {
  for (const int threads : cases({8}, {1})) {
    const Options options = method(Algorithm::kAStar, Heuristic::kManhattan);
    const Result result = FreshSolver(threads, 16 * kMebibyte)->solve(board_of_80_moves(), options);
    expect_limit(result, Cause::kMemory, "the memory budget of 16 MB", 58, 80);
  }
}

// With Manhattan distance this board takes hours. That distance is 58, so the bound needs no time at all.
TEST(SolverLimits, TimeAndCancellationGiveTrueLowerBounds) {
  const FreshSolver solver(2);
  for (const Algorithm algorithm : {Algorithm::kIda, Algorithm::kAStar}) {
    for (const double within : {1.0, 1.01}) {
      Options options = method(algorithm, Heuristic::kManhattan);
      options.within = within;
      options.timeout_seconds = 0.05;
      expect_limit(solver->solve(board_of_80_moves(), options), Cause::kTimeout, "the time limit of 0.05 s", 57, 80,
                   within);

      std::stop_source stop;
      options.timeout_seconds = 1e300;
      options.cancel = stop.get_token();
      options.on_progress = [&](const Progress&) { stop.request_stop(); };
      expect_limit(solver->solve(board_of_80_moves(), options), Cause::kCancelled, "cancelled", 57, 80, within);
    }
  }
}

TEST(SolverLimits, ACancelledBatchLoadsNoTables) {
  std::stop_source stop;
  stop.request_stop();
  const FreshSolver solver(2);
  for (Options options : {automatic(), method(Algorithm::kAuto, Heuristic::kPatternDatabase)}) {
    options.cancel = stop.get_token();
    for (const Result& result : solver->solve(std::vector(3, board_of_80_moves()), options)) {
      expect_limit(result, Cause::kCancelled, "cancelled", -1, 80);
    }
  }
  EXPECT_FALSE(solver.wrote_tables());
}

void expect_within(const Result& result, const Board& board, const Options& options) {
  ASSERT_EQ(result.status, Status::kSolved) << board.to_string() << result.error;
  EXPECT_TRUE(board.after(result.moves) == options.goal.board(board.size()));
  EXPECT_LE(result.length, options.within * result.lower_bound + 1e-9);
  EXPECT_EQ(result.optimal, result.length == result.lower_bound);
}

TEST(Within, KeepsItsPromiseAgainstBreadthFirstSearch) {
  std::mt19937 random(6);
  const FreshSolver solver;
  const BreadthFirst truth(Goal::snail().board({4, 2}));
  int longer_than_least = 0;
  for (Options options : {method(Algorithm::kIda, Heuristic::kMisplaced, Goal::snail()),
                          method(Algorithm::kAStar, Heuristic::kManhattan, Goal::snail()), automatic(Goal::snail())}) {
    for (int round = 0; round < 90; ++round) {
      options.within = std::array{1.05, 1.3, 4.0}[round % 3];
      const Board& board = truth.boards()[round == 0 ? 0 : random() % truth.boards().size()];
      const Result result = solver->solve(board, options);
      expect_within(result, board, options);
      EXPECT_LE(result.lower_bound, truth.distance(board));
      longer_than_least += static_cast<int>(result.length > truth.distance(board));
    }
  }
  EXPECT_GT(longer_than_least, 0);
}

TEST(Within, AnswersRandomLargeBoardsWithNoTable) {
  std::mt19937 random(7);
  const FreshSolver solver(2);
  for (const auto& [size, factor] :
       {std::pair<Size, double>{{5, 5}, 1.5}, {{6, 6}, 2.5}, {{8, 8}, 2.5}, {{16, 2}, 5}, {{3, 14}, 4}, {{11, 9}, 3}}) {
    for (const Goal& goal : {Goal(), Goal(shuffled_board(size, random))}) {
      Options options = automatic(goal);
      options.within = factor;
      const Board board = random_board(goal.board(size), 1, 0);
      expect_within(solver->solve(board, options), board, options);
    }
  }
  EXPECT_FALSE(solver.wrote_tables());
}

TEST(SlowWithin, AnswersKorfAndFelnersBoardsAndTheLargestSize) {
  const FreshSolver solver(2);
  Options options;
  options.within = 2.5;
  expect_within(solver->solve(random_solvable({16, 16}, 1), options), random_solvable({16, 16}, 1), options);
  if (!have_published_sets()) GTEST_SKIP() << "../shared is absent";
  const PublishedSet set = read_published("korf-felner50");
  options.goal = set.goal;
  options.within = 1.5;
  const std::vector<Result> results = solver->solve(set.boards, options);
  ASSERT_EQ(results.size(), 50U);
  for (std::size_t index = 0; index < results.size(); ++index) {
    expect_within(results[index], set.boards[index], options);
    EXPECT_LE(results[index].lower_bound, set.lengths[index]);
  }
  EXPECT_FALSE(solver.wrote_tables());
}

}  // namespace
}  // namespace slidestar::test
