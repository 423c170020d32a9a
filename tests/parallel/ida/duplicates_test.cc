#include "parallel/ida/duplicates.h"

#include <gtest/gtest.h>

#include "core/random_board.h"
#include "support/breadth_first.h"
#include "support/effort.h"
#include "support/solving.h"
#include "support/table_search.h"

namespace slidestar {
namespace {

using test::kAmpleMemory;
using test::TableSearch;

std::set<Path> solutions_of(const Problem& problem, const Kernel& kernel, int length, Duplicates* duplicates) {
  std::set<Path> solutions;
  NodeBuffer root = node_buffer(kernel);
  kernel.make_node(problem, {}, bytes_of(root));
  const SolutionSink sink = [&](const Path& path) { solutions.insert(path); };
  Iteration({{bytes_of(root), 1, 0}}, {kernel, MemoryBudget::none(), length, 0, never_stop, sink, [] {}, duplicates})
      .finish();
  return solutions;
}

// If the two kept different ones, together they could lose all.
TEST(Duplicates, KeepsTheSolutionThatTheAutomatonKeeps) {
  const Canonical canonical(Goal::last().board({3, 3}));
  const TableSearch search(canonical.goal(), "1-4");
  const PdbCollection& pdbs = search.pdbs();
  const auto unpruned = pdbs.make_listing_kernel(canonical.puzzle(), pdbs.config().partitions);
  const auto long_detours = pdbs.make_long_search_kernel(canonical.puzzle(), pdbs.config().partitions);
  MemoryBudget budget(kAmpleMemory);
  std::size_t dropped = 0;
  for (int sample = 0; sample < 60; ++sample) {
    const Board board = random_board(canonical.goal(), 3, sample);
    const Problem problem = canonical.problem(board);
    const int length = search.length(board);
    const std::set<Path> all = solutions_of(problem, *unpruned, length, nullptr);

    Duplicates duplicates(*unpruned, budget, {.max_f = length});
    solutions_of(problem, *unpruned, length, &duplicates);
    duplicates.stop_closing();
    const std::set<Path> kept = solutions_of(problem, *unpruned, length, &duplicates);
    ASSERT_LE(kept.size(), 2);  // A goal is reported before it is looked up, and has two neighbours.
    ASSERT_TRUE(kept.contains(*all.begin()));
    ASSERT_TRUE(solutions_of(problem, pdbs.forward_kernel(), length, &duplicates).contains(*all.begin()));
    ASSERT_TRUE(solutions_of(problem, *long_detours, length, &duplicates).contains(*all.begin()));
    dropped += all.size() - kept.size();
  }
  EXPECT_GT(dropped, 50);
}

TEST(Duplicates, SearchesAgreeWithBreadthFirstSearchWhateverTheThreadsAndMemory) {
  std::mt19937 random(12);
  for (const Size size : test::cases<Size>({{4, 2}}, {{3, 3}})) {
    const Board goal = test::shuffled_board(size, random);
    const test::BreadthFirst truth(goal);
    TableSearch search(goal, "1");
    search.detects_duplicates_early = true;
    for (int sample = 0; sample < 40; ++sample) {
      const Board& board = truth.boards()[truth.boards().size() - 1 - random() % (truth.boards().size() / 4)];
      for (const std::size_t blocks : {0, 3, 12, 1000}) {
        ASSERT_EQ(search.length(board, 1 + sample % 3, blocks * MemoryBudget::kBlockBytes), truth.distance(board));
      }
    }
  }
}

TEST(Duplicates, AgreesWithSkippingTheMirroredMovesOfASymmetricBoard) {
  const Board goal = Goal::first().board({3, 3});
  const test::BreadthFirst truth(goal);
  TableSearch search(goal, "1");
  search.detects_duplicates_early = true;
  const auto transposed = [](int cell) { return cell % 3 * 3 + cell / 3; };
  int symmetric = 0;
  for (const Board& board : truth.boards()) {
    const auto is_mirrored = [&](int cell) {
      return board.tiles()[transposed(cell)] == transposed(board.tiles()[cell]);
    };
    if (!std::ranges::all_of(std::array{0, 1, 2, 4, 5, 8}, is_mirrored)) continue;
    ASSERT_EQ(search.length(board), truth.distance(board));
    ++symmetric;
  }
  EXPECT_GT(symmetric, 100);
}

TEST(Duplicates, SavesNodesOnANarrowBoardWithAndWithoutWorkUnits) {
  if (test::kSanitized) GTEST_SKIP() << "takes millions of nodes";
  const Board hardest = Board::parse("0 5 3 2 1/9 4 8 7 6");
  TableSearch search(Goal::last().board({5, 2}), "1");
  const auto nodes_below_solution = [&](int threads, std::size_t memory) {
    test::RememberingScheduler scheduler;
    EXPECT_EQ(search.run(hardest, threads, memory, never_stop, &scheduler).lower_bound, 55);
    return scheduler.generated.at(53);
  };
  const std::uint64_t without = nodes_below_solution(1, 0);
  search.detects_duplicates_early = true;
  for (const int threads : {1, 8}) {
    EXPECT_LT(nodes_below_solution(threads, kAmpleMemory), without * 9 / 10);
    EXPECT_EQ(search.length(hardest, threads), 55);
  }
}

TEST(Duplicates, ClosesNoMoreThanMemoryHoldsOrTheNodesSoFarRepay) {
  const TreeSample tree{.expanded_by_layer = {360'000, 60'000, 10'000, 2000, 300}, .paths = {}};
  EXPECT_EQ(Duplicates::extent_worth(tree, 100, 1'000'000'000, kAmpleMemory).max_f, 96);
  EXPECT_EQ(Duplicates::extent_worth(tree, 100, 1'000'000'000, 200'000).boards, 2300);
  EXPECT_EQ(Duplicates::extent_worth(tree, 100, 5000, kAmpleMemory).max_f, 92);
  EXPECT_EQ(Duplicates::extent_worth(tree, 100, 5000, 0).max_f, 0);
}

}  // namespace
}  // namespace slidestar
