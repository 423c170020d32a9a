// Every algorithm with every heuristic, against breadth-first search.
#include <gtest/gtest.h>

#include <set>
#include <tuple>

#include "support/breadth_first.h"
#include "support/effort.h"
#include "support/solving.h"
#include "support/tables.h"

namespace slidestar::test {
namespace {

/// Spares a test the build of tables for 16 cells or more.
Solver solver_with_shared_tables() {
  SolverConfig config;
  config.threads = 1;
  return Solver(config);
}

/// Those with tables use small ones.
std::vector<Options> every_method(const Goal& goal, bool with_tables) {
  std::vector<Options> methods = {automatic(goal), method(Algorithm::kUniformCost, Heuristic::kAuto, goal),
                                  method(Algorithm::kBreadthFirst, Heuristic::kAuto, goal)};
  for (const Algorithm algorithm : {Algorithm::kIda, Algorithm::kPlainIda, Algorithm::kAStar}) {
    for (const Heuristic heuristic : {Heuristic::kZero, Heuristic::kMisplaced, Heuristic::kEuclidean,
                                      Heuristic::kManhattan, Heuristic::kLinearConflict}) {
      methods.push_back(method(algorithm, heuristic, goal));
    }
    if (with_tables) methods.emplace_back(method(algorithm, Heuristic::kPatternDatabase, goal)).partition = "small";
  }
  return methods;
}

TEST(SolverMethods, AgreeWithBreadthFirstSearchOnRandomSizesAndGoals) {
  std::mt19937 random(1);
  const FreshSolver solver(2);
  for (const Size size :
       cases<Size>({{1, 1}, {2, 1}, {1, 5}, {16, 1}, {2, 2}, {3, 2}, {2, 3}}, {{4, 2}, {2, 4}, {3, 3}})) {
    for (int round = 0; round < (size.cells() == 9 ? 1 : 3); ++round) {
      const Goal goal(shuffled_board(size, random));
      const BreadthFirst truth(goal.board(size));
      for (const Options& options : every_method(goal, can_have_pdbs(size))) {
        SCOPED_TRACE(testing::Message() << static_cast<int>(options.algorithm) << static_cast<int>(options.heuristic));
        for (const Board& board : {truth.boards().front(), truth.boards()[random() % truth.boards().size()],
                                   shuffled_board(size, random), shuffled_board(size, random)}) {
          expect_shortest(solver->solve(board, options), board, goal, truth.distance(board));
        }
      }
    }
  }
}

TEST(SolverMethods, AreNamedInTheResult) {
  const FreshSolver solver;
  for (const Options& options : every_method({}, true)) {
    const Result result = solver->solve(Board::parse("1 0 3/8 2 5/4 7 6"), options);
    const bool is_automatic = options.algorithm == Algorithm::kAuto;
    const Heuristic implied = is_automatic ? Heuristic::kLinearConflict : Heuristic::kZero;
    EXPECT_EQ(result.algorithm, is_automatic ? Algorithm::kIda : options.algorithm);
    EXPECT_EQ(result.heuristic, options.heuristic == Heuristic::kAuto ? implied : options.heuristic);
  }
}

TEST(SolverMethods, AgreeWithEachOtherOnShallowLargeBoards) {
  std::mt19937 random(2);
  const Solver solver = solver_with_shared_tables();
  for (const Size size : {Size{4, 4}, {6, 3}, {5, 5}, {7, 4}, {8, 8}, {5, 13}, {16, 2}, {16, 16}}) {
    const Goal goal(shuffled_board(size, random));
    const Board board = wander(goal.board(size), 9, random);
    const int length = solver.solve(board, method(Algorithm::kUniformCost, Heuristic::kZero, goal)).length;
    ASSERT_TRUE(length % 2 == 1 && length <= 9) << length;
    for (const Options& options : every_method(goal, size.cells() == 16 || size.cells() == 25)) {
      expect_shortest(solver.solve(board, options), board, goal, length);
    }
  }
}

TEST(SolverMethods, TablesNeverExceedTheDistanceOfAnySmallBoard) {
  const ScratchFolder folder;
  const Size size = kSanitized ? Size{2, 4} : Size{3, 3};
  const Canonical canonical(Goal().board(size));
  const BreadthFirst truth(canonical.goal());
  for (const char* partition : {"default", kSanitized ? "1-4/5-7" : "1-4/5-8"}) {
    const auto pdbs = PdbFolder({folder.path()}).load(make_pdb_config(canonical, partition));
    const PdbHeuristic& heuristic = pdbs->forward_kernel().heuristic();
    PdbHeuristic::State state;
    for (const Board& board : truth.boards()) {
      ASSERT_LE(heuristic.evaluate(canonical.problem(board).tiles.data(), state), truth.distance(board));
    }
  }
}

TEST(SolverMethods, LinearConflictSolvesTheBoardThatPairCountingGetsWrong) {
  const Board board = Board::parse("3 14 4 1/8 7 11 0/5 10 2 12/13 6 9 15");
  for (const Algorithm algorithm : cases({Algorithm::kIda}, {Algorithm::kAStar})) {
    expect_shortest(FreshSolver()->solve(board, method(algorithm, Heuristic::kLinearConflict)), board, {}, 46);
  }
}

using Counts = std::tuple<std::uint64_t, std::uint64_t, std::uint64_t>;

Counts counts_for(const char* board, Algorithm algorithm, Heuristic heuristic, int threads = 1) {
  const Result result = FreshSolver(threads)->solve(Board::parse(board), method(algorithm, heuristic));
  return {result.expanded, result.generated, result.max_queue};
}

TEST(SolverMethods, CountAsTheDocsDefine) {
  EXPECT_EQ(counts_for("1 2 3/4 5 6/7 8 0", Algorithm::kAStar, Heuristic::kManhattan), Counts(0, 0, 1));
  EXPECT_EQ(counts_for("1 2 3/4 5 6/7 0 8", Algorithm::kAStar, Heuristic::kManhattan), Counts(1, 3, 3));
  EXPECT_EQ(counts_for("1 2 0/4 5 3/7 8 6", Algorithm::kAStar, Heuristic::kManhattan), Counts(2, 4, 3));
  EXPECT_EQ(counts_for("1 2 0/4 5 3/7 8 6", Algorithm::kIda, Heuristic::kManhattan), Counts(2, 4, 3));
  EXPECT_EQ(counts_for("1 2 0/4 5 3/7 8 6", Algorithm::kUniformCost, Heuristic::kAuto), Counts(4, 9, 6));
}

// A change here means that a search has changed. No 3x3 search is large enough for threads to alter it.
TEST(SolverMethods, NodeCountsArePinned) {
  const char* const board = "8 7 1/6 0 2/5 4 3";
  for (const int threads : {1, 8}) {
    EXPECT_EQ(counts_for(board, Algorithm::kUniformCost, Heuristic::kZero, threads), Counts(100632, 168365, 39163));
    EXPECT_EQ(counts_for(board, Algorithm::kAStar, Heuristic::kMisplaced, threads), Counts(5896, 10112, 3734));
    EXPECT_EQ(counts_for(board, Algorithm::kAStar, Heuristic::kManhattan, threads), Counts(233, 387, 145));
    EXPECT_EQ(counts_for(board, Algorithm::kAStar, Heuristic::kLinearConflict, threads), Counts(144, 241, 94));
    EXPECT_EQ(counts_for(board, Algorithm::kIda, Heuristic::kManhattan, threads), Counts(972, 1616, 23));
    EXPECT_EQ(counts_for(board, Algorithm::kIda, Heuristic::kLinearConflict, threads), Counts(542, 909, 23));
  }
}

TEST(SolverMethods, TraceShowsEachExpandedBoardInTheUsersTerms) {
  std::mt19937 random(3);
  const Goal goal = Goal::snail();
  const Board start = wander(goal.board({2, 4}), 12, random);
  const BreadthFirst from_start(start);
  const BreadthFirst to_goal(goal.board({2, 4}));
  const FreshSolver solver(2);
  for (Options options : every_method(goal, true)) {
    std::vector<std::string> boards;
    options.on_trace = [&](const TracedNode& node) {
      const auto& [board, g, h, f, queue] = node;
      boards.push_back(board.to_string());
      EXPECT_GE(g, from_start.distance(board));
      EXPECT_LE(h, to_goal.distance(board));
      EXPECT_LE(g + h, to_goal.distance(start));
    };
    const Result result = solver->solve(start, options);
    expect_shortest(result, start, goal, to_goal.distance(start));
    ASSERT_EQ(boards.size(), result.expanded);
    EXPECT_EQ(boards.front(), start.to_string());
    if (result.algorithm == Algorithm::kIda || result.algorithm == Algorithm::kPlainIda) continue;
    EXPECT_EQ(std::set(boards.begin(), boards.end()).size(), boards.size());
  }
}

void expect_all_solutions(const Result& result, const Board& board, const BreadthFirst& truth) {
  ASSERT_EQ(result.solution_count, truth.solutions(board)) << board.to_string();
  ASSERT_EQ(result.solutions.size(), result.solution_count);
  EXPECT_EQ(std::ranges::adjacent_find(result.solutions, std::greater_equal()), result.solutions.end());
  for (const std::string& moves : result.solutions) {
    EXPECT_EQ(std::ssize(moves), truth.distance(board));
    EXPECT_TRUE(board.after(moves) == truth.boards().front());
  }
}

TEST(SolverQuestions, AllSolutionsAndHintsAgreeWithBreadthFirstSearch) {
  std::mt19937 random(4);
  const FreshSolver solver(2);
  for (const Size size : cases<Size>({{4, 2}}, {{3, 3}})) {
    const BreadthFirst truth(Goal().board(size));
    std::vector<Board> boards = {truth.boards().front(), truth.boards().back()};
    while (boards.size() < 20) boards.push_back(truth.boards()[random() % truth.boards().size()]);
    for (Options options : {automatic(), method(Algorithm::kAStar, Heuristic::kManhattan),
                            method(Algorithm::kIda, Heuristic::kPatternDatabase)}) {
      for (const Board& board : boards) {
        options.all_solutions = false;
        std::string moves;
        for (const Hint& hint : solver->hint(board, options)) {
          moves += hint.move;
          expect_shortest(hint.result, *board.after(hint.move), {}, truth.distance(*board.after(hint.move)));
        }
        for (const char move : {'U', 'D', 'L', 'R'}) {
          EXPECT_EQ(std::ranges::count(moves, move), board.after(move) ? 1 : 0);
        }
        options.all_solutions = true;
        expect_all_solutions(solver->solve(board, options), board, truth);
      }
    }
  }
}

TEST(SolverQuestions, ACapListsTheFirstSolutionsAndCountsThemAll) {
  const FreshSolver solver;
  const Board board = Board::parse("8 6 7/2 5 4/3 0 1");
  Options options;
  options.all_solutions = true;
  const Result all = solver->solve(board, options);
  ASSERT_GT(all.solution_count, 3U);
  for (const std::size_t cap : {0, 3}) {
    options.max_listed = cap;
    const Result capped = solver->solve(board, options);
    EXPECT_EQ(capped.solution_count, all.solution_count);
    EXPECT_EQ(capped.solutions, std::vector(all.solutions.begin(), all.solutions.begin() + cap));
    EXPECT_EQ(capped.moves, all.solutions.front());
  }
}

TEST(SolverQuestions, AKnownFifteenPuzzleHasTwoSolutions) {
  Options options;
  options.all_solutions = true;
  options.partition = "small";
  const Result result =
      solver_with_shared_tables().solve(Board::parse("15 14 1 6/9 11 4 12/0 10 7 3/13 8 5 2"), options);
  EXPECT_EQ(result.length, 52);
  EXPECT_EQ(result.solution_count, 2U);
}

}  // namespace
}  // namespace slidestar::test
