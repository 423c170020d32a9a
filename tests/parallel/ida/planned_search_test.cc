#include <gtest/gtest.h>

#include "parallel/ida/pdb_search.h"
#include "pdb/partitions/candidates.h"
#include "support/effort.h"
#include "support/table_search.h"

namespace slidestar {
namespace {

using test::Ended;
using test::TableSearch;

std::vector<Partition> lone_tiles(const Puzzle& puzzle) {
  std::vector<Partition> partitions;
  add_with_reflection(puzzle, {}, partitions);
  return partitions;
}

// The 5x5 default in small: weak default partitions of a 4x4 board, and compact ones as candidates.
class Planning : public testing::Test {
 protected:
  /// With groups of so many tiles, or with lone tiles for 1.
  [[nodiscard]] PdbConfig config_with(int forward_tiles, int backward_tiles) const {
    const auto one_way = [](const Puzzle& puzzle, int tiles) {
      return PdbConfig{puzzle, lone_tiles(puzzle), tiles > 1 ? compact_partitions(puzzle, tiles) : lone_tiles(puzzle)};
    };
    PdbConfig config = one_way(problem_.puzzle, forward_tiles);
    config.backward.resize(16);
    config.backward[problem_.blank] = one_way(problem_.backward().puzzle, backward_tiles);
    return config;
  }

  const Board goal_ = Goal::first().board({4, 4});
  const Board board_ = Board::parse(test::kKorfsFirst);
  const Problem problem_ = Canonical(goal_).problem(board_);
};

TEST_F(Planning, KeepsTheLengthAndSavesNodes) {
  TableSearch search(goal_, config_with(5, 5));
  search.detects_duplicates_early = true;
  const Ended planned = search.run(board_);
  EXPECT_EQ(planned.lower_bound, 57);
  EXPECT_LT(planned.nodes.generated, TableSearch(goal_, "small").run(board_).nodes.generated * 2 / 3);
}

TEST_F(Planning, SearchesBackwardWhenThatIsCheaper) {
  const TableSearch search(goal_, config_with(1, 5));
  Planner planner(problem_, search.pdbs());
  EXPECT_TRUE(planner.plan_for(55).is_backward);
  if (test::kSanitized) return;
  const Ended ended = search.run(board_);
  EXPECT_EQ(ended.lower_bound, 57);
  EXPECT_LT(ended.nodes.generated, 5'000'000);
}

TEST_F(Planning, IsTheSameWhateverTheKernelAndTheBoundsAskedBefore) {
  const auto portable = test::load_with("portable", config_with(3, 3));
  const Plan expected = Planner(problem_, *portable).plan_for(57);
  EXPECT_EQ(expected.partitions.size(), kMaxPartitions);

  const auto pdbs = PdbFolder({}).load(config_with(3, 3));
  Planner planner(problem_, *pdbs);
  for (int bound = 41; bound < 57; bound += 4) planner.plan_for(bound);
  EXPECT_EQ(planner.plan_for(57).partitions, expected.partitions);
  EXPECT_EQ(planner.plan_for(57).nodes, expected.nodes);
}

TEST_F(Planning, AnAbandonedPlanIsNotFinished) {
  const TableSearch search(goal_, config_with(3, 3));
  int asked = 0;
  Planner planner(problem_, search.pdbs());
  const std::uint64_t nodes = planner.plan_for(75, [&] { return ++asked > 0; }).nodes;
  EXPECT_EQ(asked, 1);
  EXPECT_GT(planner.plan_for(61).nodes, nodes);
}

TEST_F(Planning, MovesToOtherDatabasesInTheMiddleOfASearch) {
  const TableSearch strong(goal_, config_with(5, 5));
  TableSearch search(goal_, config_with(1, 1));
  int asked = 0;
  search.choose_pdbs = [&](std::uint64_t) -> const PdbCollection& { return (++asked > 3 ? strong : search).pdbs(); };
  const Ended ended = search.run(board_, 2);
  EXPECT_EQ(ended.lower_bound, 57);
  EXPECT_LT(ended.nodes.generated, 2'000'000);
}

TEST_F(Planning, GivesTheSameUnitsWhateverTheThreadsMemoryAndInterruptions) {
  if (test::kSanitized) GTEST_SKIP() << "takes millions of nodes";
  const TableSearch search(goal_, config_with(2, 2));
  test::RememberingScheduler whole;
  ASSERT_EQ(search.run(board_, 1, test::kAmpleMemory, never_stop, &whole).lower_bound, 57);

  test::RememberingScheduler broken;
  int runs = 0;
  for (Ending ending = Ending::kCancelled; ending == Ending::kCancelled; ++runs) {
    broken.units_left = 5;
    broken.stop = {};
    ending =
        search.run(board_, 2 + runs % 3, runs % 2 == 0 ? 1 << 24 : 1 << 20, test::stop_on(broken.stop), &broken).ending;
  }
  EXPECT_GT(runs, 1);
  EXPECT_EQ(broken.generated.at(57), whole.generated.at(57));  // Of the units before the one with the solution.
}

TEST_F(Planning, ListsTheSameSolutionsInEitherDirection) {
  const Board well_known = Board::parse("15 14 1 6/9 11 4 12/0 10 7 3/13 8 5 2");
  const Canonical canonical(Goal::last().board({4, 4}));
  const Problem problem = canonical.problem(well_known);
  const auto pdbs = test::load_pdbs(canonical, "");
  const OperatorTable operators({4, 4});
  const SearchContext context{operators, MemoryBudget::none()};
  for (const bool is_backward : {false, true}) {
    const PdbConfig& config = is_backward ? pdbs->config().backward[problem.blank] : pdbs->config();
    int solutions = 0;
    const auto listing =
        make_pdb_listing(problem, *pdbs, {is_backward, config.partitions}, context, 52,
                         [&](const Path& path) { solutions += problem.after(path).value().is_solved() ? 1 : 0; });
    EXPECT_EQ(listing->run(), Ending::kSolved);
    EXPECT_EQ(solutions, 2);
    EXPECT_TRUE(problem.after(listing->outcome().path.value()).value().is_solved());
  }
}

}  // namespace
}  // namespace slidestar
