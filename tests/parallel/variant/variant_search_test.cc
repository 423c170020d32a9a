// The multi-tile metric and partial goals, through the Solver.
#include <gmock/gmock.h>

#include <fstream>
#include <sstream>

#include "support/breadth_first.h"
#include "support/effort.h"
#include "support/published.h"
#include "support/solving.h"
#include "support/variant_truth.h"

namespace slidestar::test {
namespace {

Options variant(Metric metric, Goal goal = {}) {
  Options options = automatic(std::move(goal));
  options.metric = metric;
  return options;
}

void expect_variant_length(const Result& result, const Board& board, const Options& options, int length) {
  SCOPED_TRACE(board.to_string() + " to " + options.goal.to_string() +
               (options.metric == Metric::kMulti ? ", multi" : ""));
  ASSERT_EQ(result.status, length < 0 ? Status::kUnsolvable : Status::kSolved) << result.error;
  if (length < 0) return;
  EXPECT_EQ(result.length, length);
  EXPECT_TRUE(result.optimal);
  EXPECT_EQ(count_moves(result.moves, options.metric), length);
  EXPECT_TRUE(options.goal.is_met_by(board.after(result.moves).value()));
}

struct GoalKind {
  Size size;
  int most_named;
};

// Half of the boards of a whole goal are unsolvable, and most of those of a single row or column.
void expect_truth_for_random_goals(const std::vector<GoalKind>& kinds, int boards, unsigned seed, double best_in = 0) {
  std::mt19937 random(seed);
  const FreshSolver solver;
  for (const auto [size, most_named] : kinds) {
    for (int named = 0; named <= most_named; ++named) {
      const std::vector<int> goal = random_goal(size, named, random);
      for (const Metric metric : {Metric::kSingle, Metric::kMulti}) {
        const VariantTruth truth(size, goal, metric);
        Options options = variant(metric, Goal(size, goal));
        options.best_in_seconds = best_in;
        for (int i = 0; i < boards; ++i) {
          const Board board = shuffled_board(size, random);
          expect_variant_length(solver->solve(board, options), board, options, truth.distance(board));
        }
      }
    }
  }
}

TEST(Variants, AgreeWithBreadthFirstSearchForAnyGoal) {
  expect_truth_for_random_goals(
      cases<GoalKind>({{{1, 1}, 1}, {{2, 1}, 2}, {{1, 4}, 4}, {{2, 2}, 4}, {{3, 2}, 6}, {{2, 3}, 6}, {{3, 3}, 3}},
                      {{{4, 2}, 8}, {{3, 4}, 3}, {{4, 4}, 3}, {{2, 7}, 3}, {{6, 5}, 2}}),
      kSanitized ? 4 : 12, 1);
}

TEST(Variants, TheBestInAmpleTimeIsProvedShortest) {
  expect_truth_for_random_goals({{{1, 1}, 1}, {{3, 1}, 3}, {{2, 2}, 4}, {{2, 3}, 6}, {{3, 3}, 2}}, 2, 2, 1000);
}

TEST(SlowVariants, AgreeWithBreadthFirstSearchForManyGoals) {
  for (unsigned seed = 3; seed < 8; ++seed) {
    expect_truth_for_random_goals({{{5, 1}, 5},
                                   {{2, 2}, 4},
                                   {{2, 4}, 8},
                                   {{3, 3}, 9},
                                   {{5, 2}, 5},
                                   {{4, 3}, 5},
                                   {{4, 4}, 4},
                                   {{5, 5}, 3},
                                   {{7, 3}, 3},
                                   {{9, 9}, 2}},
                                  60, seed);
  }
}

// Solves every board of the size in a batch, and compares with its line of multitile-depth-counts.tsv.
void expect_published_depth_counts(Size size) {
  std::ifstream file(published_file("multitile-depth-counts.tsv"));
  std::string line;
  while (std::getline(file, line) && !line.starts_with(size.to_string())) {
  }
  std::istringstream fields(line.substr(line.rfind('\t')));
  const std::vector<int> published{std::istream_iterator<int>(fields), {}};
  const FreshSolver solver(2);
  std::vector<int> counts;
  for (const Result& result : solver->solve(BreadthFirst(Goal().board(size)).boards(), variant(Metric::kMulti))) {
    ASSERT_TRUE(result.optimal);
    counts.resize(std::max<std::size_t>(counts.size(), result.length + 1));
    ++counts[result.length];
  }
  EXPECT_EQ(counts, published);
}

TEST(MultiTile, WholeSpacesHaveThePublishedDepths) {
  if (!have_published_sets()) GTEST_SKIP();
  for (const Size size : cases<Size>({{2, 2}, {3, 2}}, {{4, 2}})) expect_published_depth_counts(size);
}

TEST(SlowMultiTile, WholeSpacesHaveThePublishedDepths) {
  if (!have_published_sets()) GTEST_SKIP();
  for (const Size size : {Size{3, 3}, Size{5, 2}}) expect_published_depth_counts(size);
}

TEST(SlowMultiTile, FifteenPuzzlesHaveThePublishedLengths) {
  if (!have_published_sets()) GTEST_SKIP();
  const Solver solver;
  for (const char* const name : {"multitile-random100", "multitile-antipodes16"}) {
    const PublishedSet set = read_published(name);
    const Options options = variant(Metric::kMulti, set.goal);
    const std::vector<Result> results = solver.solve(set.boards, options);
    for (std::size_t i = 0; i < results.size(); ++i)
      expect_variant_length(results[i], set.boards[i], options, set.lengths[i]);
  }
}

TEST(Variants, GenerateThePinnedNumbersOfNodes) {
  const FreshSolver solver;
  EXPECT_EQ(solver->solve(Board::parse("8 6 7/2 5 4/3 0 1"), variant(Metric::kMulti)).generated, 2144);
  const Goal row = Goal::parse("1 2 3 4/? ? ? ?/? ? ? ?/? ? ? ?");
  EXPECT_EQ(solver->solve(random_solvable({4, 4}, 1), variant(Metric::kSingle, row)).generated, 5263);
  EXPECT_FALSE(solver.wrote_tables());
}

TEST(Variants, ASearchThatIsCutShortHasOnlyABound) {
  const FreshSolver solver;
  Options options = variant(Metric::kMulti);
  options.timeout_seconds = 1e-9;
  const Result result = solver->solve(Board::parse("1 5 9 13/2 6 10 14/3 7 11 15/4 8 12 0"), options);
  EXPECT_EQ(result.status, Status::kLimit);
  EXPECT_THAT(result.lower_bound, testing::AllOf(testing::Gt(0), testing::Lt(43)));
}

TEST(Variants, RefuseANamedSearch) {
  const FreshSolver solver;
  const Board board = random_solvable({3, 3}, 1);
  Options options = method(Algorithm::kAStar, Heuristic::kAuto, Goal::parse("1 2 3/? ? ?/? ? ?"));
  EXPECT_EQ(solver->solve(board, options).error, "a goal with ? cannot be combined with a named algorithm");
  options.metric = Metric::kMulti;
  EXPECT_THROW((void)solver->solve(board, options), std::invalid_argument);
}

}  // namespace
}  // namespace slidestar::test
