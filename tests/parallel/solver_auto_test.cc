// What the Solver does unasked: when it turns to tables, what it says, and what it refuses.
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <iterator>
#include <thread>

#include "support/breadth_first.h"
#include "support/effort.h"
#include "support/published.h"
#include "support/solving.h"

namespace slidestar::test {
namespace {

using testing::HasSubstr;

std::vector<int> published_histogram(const std::string& name) {
  std::ifstream file(published_file("depth-counts.tsv"));
  for (std::string line; std::getline(file, line);) {
    if (!line.starts_with(name + '\t')) continue;
    std::istringstream counts(line.substr(line.rfind('\t')));
    return {std::istream_iterator<int>(counts), {}};
  }
  return {};
}

/// Checks each board against breadth-first search, and the histogram against the published one if that is there.
void solve_whole_space(const FreshSolver& solver, Size size, const Goal& goal, const std::string& name) {
  const BreadthFirst truth(goal.board(size));
  const std::vector<Result> results = solver->solve(truth.boards(), automatic(goal));
  std::vector<int> histogram(truth.distance(truth.boards().back()) + 1);
  for (std::size_t index = 0; index < results.size(); ++index) {
    ASSERT_EQ(results[index].length, truth.distance(truth.boards()[index])) << truth.boards()[index].to_string();
    ++histogram[results[index].length];
  }
  if (!have_published_sets()) return;
  EXPECT_EQ(histogram, published_histogram(name));
}

TEST(SolverAuto, SolvesEveryTinyBoardWithNoTable) {
  const FreshSolver solver(2);
  for (const char* size : cases({"2x2", "3x2", "4x2"}, {"3x3"})) solve_whole_space(solver, Size::parse(size), {}, size);
  EXPECT_FALSE(solver.wrote_tables());
}

TEST(SlowSolverAuto, SolvesEveryFiveByTwoBoardAndEverySnailEightPuzzle) {
  const FreshSolver solver(8);
  solve_whole_space(solver, {3, 3}, Goal::snail(), "3x3-centre-blank");
  EXPECT_FALSE(solver.wrote_tables());
  solve_whole_space(solver, {5, 2}, {}, "5x2");
  EXPECT_TRUE(solver.wrote_tables());
}

TEST(SolverAuto, ATinyBoardGetsTheSameMovesEarlyAndLateInABatch) {
  const FreshSolver solver;
  const std::vector boards(100, Board::parse("8 6 7/2 5 4/3 0 1"));
  const std::vector<Result> results = solver->solve(boards);
  EXPECT_EQ(results.front().heuristic, Heuristic::kLinearConflict);
  EXPECT_EQ(results.back().expanded, 31U);
  EXPECT_EQ(results.back().moves, results.front().moves);
}

void expect_published_lengths(const Solver& solver, const std::string& name, Options options = {}) {
  const PublishedSet set = read_published(name);
  options.goal = set.goal;
  const std::vector<Result> results = solver.solve(set.boards, options);
  ASSERT_FALSE(results.empty());
  for (std::size_t index = 0; index < results.size(); ++index) {
    expect_shortest(results[index], set.boards[index], set.goal, set.lengths[index]);
  }
}

TEST(SolverAuto, GivesPublishedLengthsWithNoTable) {
  if (!have_published_sets()) GTEST_SKIP() << "../shared is absent";
  const FreshSolver solver(2);
  for (const char* name : {"cs170", "antipodes-3x2", "antipodes-4x2", "princeton-2x2", "princeton-3x3", "princeton-5x5",
                           "princeton-7x7", "princeton-8x8", "princeton-9x9", "princeton-10x10"}) {
    expect_published_lengths(*solver, name);
    ASSERT_FALSE(solver.wrote_tables()) << name;
  }
}

TEST(SlowSolverAuto, AStarWithTablesSolvesPublishedFifteenPuzzlesInFourGigabytes) {
  if (!have_published_sets()) GTEST_SKIP() << "../shared is absent";
  SolverConfig config;
  config.memory_bytes = std::size_t{4} << 30;
  const Solver solver(config);
  for (const char* name : {"korf100", "antipodes17"}) {
    expect_published_lengths(solver, name, method(Algorithm::kAStar, Heuristic::kPatternDatabase));
  }
}

TEST(SolverAuto, ShallowAndUnsolvableBoardsNeverWaitForTables) {
  std::mt19937 random(5);
  const FreshSolver solver;
  for (const Size size : {Size{4, 4}, {5, 4}, {5, 5}}) {
    EXPECT_EQ(solver->solve(wander(Goal().board(size), 24, random)).status, Status::kSolved);
    Board board = shuffled_board(size, random);
    while (is_solvable(board)) board = shuffled_board(size, random);
    EXPECT_EQ(solver->solve(board).status, Status::kUnsolvable);
    EXPECT_EQ(solver->solve(board, method(Algorithm::kAuto, Heuristic::kPatternDatabase)).status, Status::kUnsolvable);
  }
  EXPECT_FALSE(solver.wrote_tables());
  EXPECT_EQ(solver->load_seconds(), 0);
}

TEST(SolverAuto, TurnsToTablesForAHardBoardAndThenKeepsToThem) {
  const Board hardest = Board::parse("0 5 3 2 1/9 4 8 7 6");
  const Board easy = *Goal().board({5, 2}).after("LLU");
  for (const int threads : cases({8}, {1})) {
    const FreshSolver solver(threads);
    EXPECT_EQ(solver->solve(easy).heuristic, Heuristic::kLinearConflict);
    for (const Result& result : solver->solve(std::vector(3, hardest))) {
      expect_shortest(result, hardest, {}, 55);
      EXPECT_EQ(result.heuristic, Heuristic::kPatternDatabase);
    }
    EXPECT_GT(solver->load_seconds(), 0);
    EXPECT_EQ(solver->solve(easy).heuristic, Heuristic::kPatternDatabase);

    SolverConfig config;
    config.threads = 1;
    config.tables = solver.tables();
    const Solver later(config);
    expect_shortest(later.solve(easy), easy, {}, 3);
    EXPECT_EQ(later.load_seconds(), 0);
  }
}

// No machine solves this board, so it is always the test that ends the search.
TEST(SolverAuto, SaysOnceThatABoardIsOutOfReachAndReportsProgress) {
  const FreshSolver solver;
  std::stop_source stop;
  std::vector<Progress> reports;
  Options options;
  options.cancel = stop.get_token();
  options.on_progress = [&](const Progress& progress) {
    reports.push_back(progress);
    if (progress.seconds > 1.2) stop.request_stop();
  };
  const Result result = solver->solve(random_solvable({7, 7}, 1), options);
  EXPECT_EQ(result.status, Status::kLimit);
  EXPECT_THAT(solver.notices(), testing::ElementsAre(testing::Field(&Notice::kind, Notice::Kind::kOutOfReach)));
  ASSERT_FALSE(reports.empty());
  EXPECT_LE(reports.size(), reports.back().seconds / 0.25);
  EXPECT_TRUE(std::ranges::is_sorted(reports, {}, &Progress::generated));
  EXPECT_EQ(reports.back().lower_bound, result.lower_bound);
}

TEST(SolverAuto, ALimitOnTablesGivesSmallerOnesAndTheSameLength) {
  const ScratchFolder folder;
  SolverConfig config;
  config.tables = folder.path();
  config.most_table_bytes = 1 << 20;
  Options options;
  options.heuristic = Heuristic::kPatternDatabase;
  const Board board = Board::parse("3 14 4 1/8 7 11 0/5 10 2 12/13 6 9 15");
  expect_shortest(Solver(config).solve(board, options), board, {}, 46);
  std::uintmax_t bytes = 0;
  for (const auto& file : std::filesystem::directory_iterator(folder.path())) bytes += file.file_size();
  EXPECT_GT(bytes, 0);
  EXPECT_LE(bytes, config.most_table_bytes);
}

TEST(SolverAuto, ABoardThatDoesNotSuitTheOptionsIsInvalid) {
  const FreshSolver solver;
  const auto error_for = [&](Size size, const Options& options, Cause cause) {
    const Result result = solver->solve(Goal().board(size), options);
    EXPECT_EQ(result.status, Status::kInvalid);
    EXPECT_EQ(result.cause, cause);
    return result.error;
  };
  Options options = method(Algorithm::kAuto, Heuristic::kPatternDatabase);
  EXPECT_THAT(error_for({6, 6}, options, Cause::kOptions), HasSubstr("a 6x6 board cannot have pattern databases"));
  EXPECT_THAT(error_for({5, 1}, options, Cause::kOptions), HasSubstr("a 5x1 board cannot have pattern databases"));
  options.partition = "1-7/8-15";
  EXPECT_FALSE(error_for({3, 3}, options, Cause::kPartition).empty());
  EXPECT_THAT(error_for({3, 3}, automatic(Goal::parse("1 2/3 0")), Cause::kSize), HasSubstr("the goal is 2x2"));
}

TEST(SolverAuto, RefusesOptionsThatContradictEachOther) {
  std::vector<Options> wrong(7);
  wrong[0].within = 0.5;
  wrong[1].within = std::numeric_limits<double>::quiet_NaN();
  wrong[2].timeout_seconds = -1;
  wrong[3].within = wrong[4].within = 2;
  wrong[3].all_solutions = true;
  wrong[4].on_trace = [](const TracedNode&) {};
  wrong[5] = method(Algorithm::kUniformCost, Heuristic::kManhattan);
  wrong[6] = method(Algorithm::kIda, Heuristic::kManhattan);
  wrong[6].partition = "small";
  const FreshSolver solver;
  for (const Options& options : wrong) {
    EXPECT_THROW(static_cast<void>(solver->solve(Goal().board({3, 3}), options)), std::invalid_argument);
  }
}

TEST(SolverAuto, ServesSeveralCallersWithManyGoalsAtOnce) {
  const FreshSolver solver(2);
  std::vector<std::jthread> callers(4);
  for (std::size_t seed = 0; seed < callers.size(); ++seed) {
    callers[seed] = std::jthread([&solver, seed] {
      std::mt19937 random(seed);
      for (int round = 0; round < 40; ++round) {
        const Goal goal(shuffled_board({3, 2}, random));
        const Board board = shuffled_board({3, 2}, random);
        const Options options =
            method(Algorithm::kAStar, round % 2 == 0 ? Heuristic::kAuto : Heuristic::kPatternDatabase, goal);
        expect_shortest(solver->solve(board, options), board, goal, BreadthFirst(goal.board({3, 2})).distance(board));
      }
    });
  }
}

}  // namespace
}  // namespace slidestar::test
