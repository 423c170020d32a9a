// Beam search, and the best solution in a given time. No test depends on how much gets done in that time.
#include <gmock/gmock.h>

#include "core/goal_set.h"
#include "core/threads/threads.h"
#include "parallel/beam/beam_search.h"
#include "parallel/beam/weights.h"
#include "support/breadth_first.h"
#include "support/effort.h"
#include "support/solving.h"
#include "support/variant_truth.h"

namespace slidestar::test {
namespace {

constexpr std::size_t kBeamMemory = std::size_t{1} << 28;

Problem random_problem(Size size, std::uint64_t seed) {
  return Canonical(Goal().board(size)).problem(random_solvable(size, seed));
}

struct BeamRun {
  Ending ending;
  SearchOutcome outcome;
};

BeamRun run_beam(const Problem& problem, Metric metric, std::size_t width, std::size_t memory = kBeamMemory) {
  const OperatorTable operators(problem.puzzle.size);
  MemoryBudget budget(memory);
  BeamRun run;
  {
    const SearchContext context{operators, budget};
    BeamSearch search(problem, whole_target(problem.puzzle), metric, {width}, context);
    run = {search.run(), search.outcome()};
  }
  EXPECT_TRUE(budget.try_reserve(memory));
  return run;
}

int whole_change(const BeamScore& score, const Problem& problem, Move move) {
  const int to = neighbour(problem.puzzle.size, problem.blank, move);
  const Operator op{static_cast<std::uint8_t>(problem.blank), static_cast<std::uint8_t>(to), move};
  return score.change(problem.tiles.data(), op) + score.change_of_conflicts(problem.tiles.data(), op);
}

// Else a beam could gain for ever by walking in circles.
TEST(BeamScore, DependsOnTheBoardAndNotOnTheWayToIt) {
  std::mt19937 random(1);
  for (const Size size : {Size{2, 2}, Size{2, 9}, Size{5, 5}, Size{12, 16}}) {
    for (const CellBits mask : {~CellBits(), CellBits(0x5a5a5a5a5a5a5a5a)}) {
      Problem problem = random_problem(size, 1);
      const BeamScore score(problem.puzzle, whole_target(problem.puzzle).tiles & mask, random() % 2);
      const auto make = [&](Move move) {
        const int change = whole_change(score, problem, move);
        problem.apply(move);
        return change;
      };
      for (int step = 0; step < 500; ++step) {
        const MoveList moves = legal_moves(size, problem.blank);
        const Move move = moves[random() % moves.size()];
        const Move across =
            *std::ranges::find_if(moves, [&](Move other) { return is_vertical(other) != is_vertical(move); });
        const std::array square = {move, across, opposite(move), opposite(across)};
        int sum = 0;
        for (int i = 0; i < 12; ++i) sum += make(square[i % 4]);
        ASSERT_EQ(sum, 0) << size.to_string();
        make(move);
      }
    }
  }
}

// The weights are fitted to the sum over the whole board, so the search must follow that very sum.
TEST(BeamScore, ChangesAsTheWeightedSumOfAllTerms) {
  ASSERT_EQ(ScoreTerms::all().count(), kTermWeights.size());
  const auto sum_on = [](const Problem& problem) {
    const std::vector<float> amounts = ScoreTerms::all().amounts_on(problem);
    return std::inner_product(amounts.begin(), amounts.end(), kTermWeights.begin(), 0.0);
  };
  std::mt19937 random(2);
  for (const Size size : {Size{1, 4}, Size{2, 2}, Size{3, 8}, Size{7, 7}}) {
    Problem problem = random_problem(size, 1);
    const BeamScore score(problem.puzzle, whole_target(problem.puzzle).tiles, 0);
    for (int step = 0; step < 300; ++step) {
      const MoveList moves = legal_moves(size, problem.blank);
      const Move move = moves[random() % moves.size()];
      const int change = whole_change(score, problem, move);
      const double before = sum_on(problem);
      problem.apply(move);
      ASSERT_NEAR(change, sum_on(problem) - before, 1.01) << size.to_string();  // Two placements are rounded.
    }
  }
}

TEST(BeamSearch, SolvesEveryShapeInBothMetrics) {
  for (const Size size : cases<Size>({{1, 6}, {2, 2}, {3, 3}, {2, 9}, {7, 7}}, {{3, 16}, {16, 16}})) {
    for (const Metric metric : {Metric::kSingle, Metric::kMulti}) {
      const Problem problem = random_problem(size, 2);
      const BeamRun run = run_beam(problem, metric, 16);
      ASSERT_EQ(run.ending, Ending::kSolved) << size.to_string();
      EXPECT_TRUE(problem.after(run.outcome.path.value()).value().is_solved());
    }
  }
}

TEST(BeamSearch, MeetsAnyPartialGoalInBothWays) {
  std::mt19937 random(3);
  MemoryBudget budget(kBeamMemory);
  for (const Size size : cases<Size>({{1, 5}, {2, 2}, {2, 7}, {5, 6}}, {{4, 4}, {3, 11}, {12, 12}})) {
    for (const int named : {1, size.cells() / 3, size.cells() - 2, size.cells()}) {
      const Goal goal(size, random_goal(size, named, random));
      Board board = random_board(Goal().board(size), 1, 0);
      while (!is_solvable(board, goal)) board = Board(size, random_goal(size, size.cells(), random));
      const Completion whole = completion(goal, board);
      const Canonical canonical(whole.goal);
      const OperatorTable operators(canonical.puzzle().size);
      const SearchContext context{operators, budget};
      for (const bool is_other_way : {false, true}) {
        const Metric metric = random() % 2 == 0 ? Metric::kSingle : Metric::kMulti;
        BeamSearch search(canonical.problem(whole.start), canonical.target(goal), metric, {16, is_other_way}, context);
        ASSERT_EQ(search.run(), Ending::kSolved) << goal.to_string();
        EXPECT_TRUE(goal.is_met_by(board.after(canonical.moves(search.outcome().path.value())).value()));
      }
    }
  }
}

TEST(BeamSearch, IsABreadthFirstSearchIfItHasRoomForAllBoards) {
  const Size size{2, 3};
  const Canonical canonical(Goal().board(size));
  const VariantTruth truth(size, Goal().tiles(size), Metric::kSingle);
  for (std::uint64_t seed = 0; seed < 20; ++seed) {
    const Board board = random_solvable(size, seed);
    EXPECT_EQ(run_beam(canonical.problem(board), Metric::kSingle, 1000).outcome.path.value().size(),
              truth.distance(board));
  }
}

TEST(BeamSearch, FindsThePinnedLengths) {
  Arenas(1).execute([] {
    const Problem problem = random_problem({6, 6}, 1);
    EXPECT_EQ(run_beam(problem, Metric::kSingle, 16).outcome.path.value().size(), 239);
    EXPECT_EQ(run_beam(problem, Metric::kSingle, 1500).outcome.path.value().size(), 179);
    EXPECT_EQ(length_in(Metric::kMulti, run_beam(problem, Metric::kMulti, 200).outcome.path.value()), 102);
  });
}

TEST(BeamSearch, SharesADepthAmongThreads) {
  const ThreadLimit allow_threads(4);
  Arenas(4).execute([] {
    const Problem problem = random_problem({4, 4}, 3);
    EXPECT_TRUE(problem.after(run_beam(problem, Metric::kSingle, 4000).outcome.path.value()).value().is_solved());
  });
}

TEST(BeamSearch, EndsWhenTheBudgetHasNoRoom) {
  EXPECT_EQ(run_beam(random_problem({5, 5}, 1), Metric::kSingle, 100'000, 1 << 20).ending, Ending::kMemoryLimit);
}

Options best_in(double seconds, Metric metric = Metric::kSingle, Goal goal = {}) {
  Options options = automatic(std::move(goal));
  options.best_in_seconds = seconds;
  options.metric = metric;
  return options;
}

void expect_unproved_solution(const Result& result, const Board& board, const Options& options) {
  ASSERT_EQ(result.status, Status::kSolved) << result.error;
  EXPECT_TRUE(options.goal.is_met_by(board.after(result.moves).value()));
  EXPECT_EQ(result.length, count_moves(result.moves, options.metric));
  EXPECT_THAT(result.lower_bound, testing::AllOf(testing::Gt(0), testing::Lt(result.length)));
  EXPECT_FALSE(result.optimal);
}

TEST(BestIn, HasASolutionHoweverShortTheTime) {
  const FreshSolver solver(2);
  std::mt19937 random(4);
  const Board board = random_solvable({7, 6}, 1);
  for (const double seconds : {1e-9, 0.03}) {
    for (const Metric metric : {Metric::kSingle, Metric::kMulti}) {
      for (const Goal& goal : {Goal(), Goal(board.size(), random_goal(board.size(), 20, random))}) {
        const Options options = best_in(seconds, metric, goal);
        expect_unproved_solution(solver->solve(board, options), board, options);
      }
    }
  }
}

TEST(BestIn, BuildsNoTablesAndKeepsToTheMemory) {
  const FreshSolver solver(2, 1 << 20);
  const Board board = Board::parse("0 12 9 13/15 11 10 14/3 7 2 5/4 8 6 1");
  for (const Metric metric : {Metric::kSingle, Metric::kMulti}) {
    const Options options = best_in(0.3, metric);
    expect_unproved_solution(solver->solve(board, options), board, options);
  }
  EXPECT_FALSE(solver.wrote_tables());
  EXPECT_THAT(solver.notices(), testing::IsEmpty());
}

TEST(BestIn, ProvesWithTheTablesThatAreStored) {
  const Solver solver;
  const Board board = random_solvable({3, 4}, 5);
  const int length = solver.solve(board, method(Algorithm::kIda, Heuristic::kPatternDatabase)).length;
  const Result result = solver.solve(board, best_in(1000));
  expect_shortest(result, board, Goal(), length);
  EXPECT_EQ(result.heuristic, Heuristic::kPatternDatabase);
}

TEST(BestIn, ProvesTheWayOfOneTileAcrossTheLargestBoard) {
  std::vector<int> tiles(kMaxCells, Goal::kAny);
  tiles[0] = 1;
  const Board board = random_solvable({16, 16}, 1);
  const FreshSolver solver;
  const Result result = solver->solve(board, best_in(1000, Metric::kSingle, Goal(board.size(), tiles)));
  EXPECT_TRUE(result.optimal);
  EXPECT_EQ(result.length, 68);
}

TEST(BestIn, IsALimitIfItIsCancelledOrHasNoMemory) {
  const Board board = random_solvable({6, 6}, 1);
  std::stop_source stop;
  Options options = best_in(1000);
  options.cancel = stop.get_token();
  options.on_progress = [&](const Progress& progress) {
    if (progress.lower_bound > 0) stop.request_stop();
  };
  const FreshSolver solver;
  const Result result = solver->solve(board, options);
  EXPECT_EQ(result.status, Status::kLimit);
  EXPECT_EQ(result.cause, Cause::kCancelled);
  EXPECT_EQ(board.after(result.moves), Goal::last().board(board.size()));
  EXPECT_EQ(result.length, std::ssize(result.moves));
  EXPECT_FALSE(result.optimal);
  EXPECT_EQ(FreshSolver(1, 1000)->solve(board, best_in(1000)).cause, Cause::kMemory);
}

}  // namespace
}  // namespace slidestar::test
