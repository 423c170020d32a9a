#include "pdb/partitions/presets.h"

#include <gmock/gmock.h>

#include <set>

#include "pdb/storage/folder.h"
#include "support/effort.h"
#include "support/scratch_folder.h"

namespace slidestar {
namespace {

std::set<std::string> table_names(const Board& goal, std::string_view partition = "") {
  const PdbConfig config = make_pdb_config(Canonical(goal), partition);
  std::set<std::string> names;
  for (const Pattern& pattern : config.patterns()) names.insert(pattern.name());
  return names;
}

std::string partition_fault(Size size, std::string_view partition) {
  try {
    make_pdb_config(Canonical(Goal::last().board(size)), partition);
    return "accepted";
  } catch (const std::invalid_argument& error) {
    return error.what();
  }
}

Board goal_with_blank_on(Size size, int cell) {
  std::vector<int> tiles;
  for (int tile = 1; tile < size.cells(); ++tile) tiles.push_back(tile);
  tiles.insert(tiles.begin() + cell, 0);
  return {size, tiles};
}

// Anything else could give wrong lengths.
void expect_each_tile_once(const PdbConfig& config) {
  for (const std::vector<Partition>* const partitions : {&config.partitions, &config.candidates}) {
    for (const Partition& partition : *partitions) {
      CellSet covered = cell_bit(config.puzzle.blank_home);
      for (const CellSet group : partition) {
        ASSERT_EQ(covered & group, 0);
        ASSERT_LE(std::popcount(group), kMaxPatternTiles);
        covered |= group;
      }
      ASSERT_EQ(covered, all_cells(config.puzzle.size));
    }
  }
}

TEST(Presets, EveryPresetCoversEachTileOnceForEverySizeAndBlank) {
  for (int width = 2; width <= 5; ++width) {
    for (Size size{width, width}; can_have_pdbs(size); ++size.height) {
      for (int blank = 0; blank < (test::kSanitized ? 2 : size.cells()); ++blank) {
        const Canonical canonical(goal_with_blank_on(size, blank));
        for (const std::string& name : preset_names(canonical.puzzle())) {
          SCOPED_TRACE(size.to_string() + " " + name);
          const PdbConfig config = make_pdb_config(canonical, name);
          expect_each_tile_once(config);
          for (int cell = 0; cell < std::ssize(config.backward); ++cell) {
            ASSERT_EQ(config.backward[cell].puzzle, (Puzzle{size, cell}));
            expect_each_tile_once(config.backward[cell]);
          }
        }
      }
    }
  }
}

TEST(Presets, SharesTablesBetweenGoalsOrientationsAndTurnedGroups) {
  EXPECT_THAT(table_names(Goal::last().board({4, 4}), "7-8"),
              testing::ElementsAre("4x4-t00000f7-b3", "4x4-t00000ff-b8"));
  EXPECT_EQ(table_names(Goal::last().board({4, 4})).size(), 5);
  EXPECT_EQ(table_names(Goal::snail().board({4, 4})), table_names(Goal::last().board({4, 4})));
  EXPECT_EQ(table_names(Goal::first().board({4, 4})), table_names(Goal::last().board({4, 4})));
  EXPECT_EQ(table_names(Goal::first().board({4, 4}), "1-7/8-15"), table_names(Goal::last().board({4, 4}), "1-8/9-15"));
  EXPECT_EQ(table_names(Goal::last().board({5, 3})), table_names(Goal::first().board({3, 5})));
  EXPECT_EQ(table_names(Goal::first().board({5, 5}), "medium").size(), 2);  // Three of its four groups are one shape.
}

TEST(Presets, HaveAReflectionOnlyWhereTheBlankStaysPut) {
  EXPECT_TRUE(reflection_of({{4, 4}, 0}));
  EXPECT_TRUE(reflection_of({{4, 4}, 5}));
  EXPECT_TRUE(reflection_of({{3, 4}, 1}));
  EXPECT_FALSE(reflection_of({{4, 4}, 1}));
  EXPECT_FALSE(reflection_of({{3, 4}, 0}));
}

TEST(Presets, SaysWhatIsWrongWithAPartition) {
  using testing::HasSubstr;
  EXPECT_THAT(partition_fault({4, 4}, "1-7/7-15"), HasSubstr("tile 7 is named twice"));
  EXPECT_THAT(partition_fault({4, 4}, "0-7"), HasSubstr("the tiles are 1 to 15"));
  EXPECT_THAT(partition_fault({4, 4}, "1-10"), HasSubstr("at most 9 tiles"));
  EXPECT_THAT(partition_fault({4, 4}, "1-3//4"), HasSubstr("a group is empty"));
  EXPECT_THAT(partition_fault({4, 4}, "huge"), HasSubstr("give a preset (default, small"));
  EXPECT_THAT(partition_fault({5, 5}, "1,2+1,3+1,4"), HasSubstr("there may be at most"));
  EXPECT_THAT(partition_fault({6, 6}, ""), HasSubstr("a 6x6 board cannot have pattern databases"));
}

TEST(Presets, DefaultTablesStayWithinTheirPromisedSizes) {
  const test::ScratchFolder empty;
  const auto cost = [&](Size size, std::string_view preset) {
    return PdbFolder({empty.path()}).cost_of_missing(make_pdb_config(Canonical(Goal::last().board(size)), preset));
  };
  EXPECT_NEAR(static_cast<double>(cost({4, 4}, "").disk_bytes), 252e6, 20e6);
  EXPECT_LT(cost({4, 4}, "").memory_bytes, 1e9);
  EXPECT_LT(cost({4, 4}, "small").disk_bytes, 10e6);
  for (const Size size : {Size{6, 3}, {9, 2}, {5, 4}, {10, 2}, {7, 3}, {11, 2}, {6, 4}, {8, 3}, {12, 2}}) {
    EXPECT_LT(cost(size, "").disk_bytes, 1e9) << size.to_string();
  }
  EXPECT_LT(cost({5, 5}, "").disk_bytes, 1.3e9);
  EXPECT_LT(cost({5, 5}, "large").memory_bytes, 6e9);
}

TEST(Presets, HaveBackwardCandidatesForEveryCellOfTheBlank) {
  for (const Size size : {Size{5, 5}, {6, 4}, {8, 3}, {5, 4}, {6, 3}}) {
    const PdbConfig config = make_pdb_config(Canonical(Goal::last().board(size)), "");
    ASSERT_EQ(config.backward.size(), size.cells());
    for (const PdbConfig& backward : config.backward) EXPECT_GT(backward.candidates.size(), kMaxPartitions);
  }
}

TEST(Presets, BeyondSixteenCellsTheDefaultIsMediumWithCandidates) {
  for (const Size size : {Size{6, 3}, {9, 2}, {5, 4}, {7, 3}, {12, 2}, {5, 5}}) {
    for (const Board& goal : {Goal::last().board(size), goal_with_blank_on(size, size.cells() / 2 - 2)}) {
      const PdbConfig config = make_pdb_config(Canonical(goal), "");
      const PdbConfig medium = make_pdb_config(Canonical(goal), "medium");
      EXPECT_EQ(medium, (PdbConfig{config.puzzle, config.partitions}));
      EXPECT_THAT(config.candidates, testing::IsSupersetOf(config.partitions)) << goal.to_string();
    }
  }
}

TEST(Presets, LargeHasTheDefaultTablesAndHundredsOfCandidatesInEachDirection) {
  const Board goal = Goal::first().board({5, 5});
  EXPECT_THAT(table_names(goal, "large"), testing::IsSupersetOf(table_names(goal)));
  const PdbConfig config = make_pdb_config(Canonical(goal), "large");
  EXPECT_EQ(config.candidates.size(), 732);
  for (const PdbConfig& backward : config.backward) EXPECT_GT(backward.candidates.size(), 300);
}

}  // namespace
}  // namespace slidestar
