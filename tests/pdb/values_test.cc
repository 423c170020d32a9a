#include <gtest/gtest.h>

#include <deque>
#include <map>

#include "core/random_board.h"
#include "pdb/database/database.h"
#include "support/breadth_first.h"
#include "support/effort.h"
#include "support/tables.h"

namespace slidestar {
namespace {

constexpr char kOtherTile = 99;

std::string abstract_board(const Problem& problem, CellSet group) {
  std::string cells;
  for (const int tile : problem.tiles) {
    cells += (group & cell_bit(tile)) != 0 || tile == problem.puzzle.blank_home ? static_cast<char>(tile) : kOtherTile;
  }
  return cells;
}

// The definition, with no cohorts, ranks or symmetries: moves of the group's tiles cost 1, and all others nothing.
std::map<std::string, int> plain_table(const Puzzle& puzzle, CellSet group) {
  std::map<std::string, int> values;
  std::deque<std::pair<std::string, int>> queue = {{abstract_board(Problem::solved(puzzle), group), 0}};
  while (!queue.empty()) {
    const auto [cells, value] = queue.front();
    queue.pop_front();
    if (!values.emplace(cells, value).second) continue;
    const auto blank = static_cast<int>(cells.find(static_cast<char>(puzzle.blank_home)));
    for (const Move move : legal_moves(puzzle.size, blank)) {
      std::string next = cells;
      std::swap(next[blank], next[neighbour(puzzle.size, blank, move)]);
      if (next[blank] == kOtherTile) {
        queue.emplace_front(next, value);
      } else {
        queue.emplace_back(next, value + 1);
      }
    }
  }
  return values;
}

// Compares every look-up with the definition, for whole boards and along a random walk.
void expect_plain_values(const Board& goal, std::string_view partition) {
  SCOPED_TRACE(goal.to_string() + " with " + std::string(partition));
  const Canonical canonical(goal);
  const auto pdbs = test::load_pdbs(canonical, partition);
  const PdbHeuristic& heuristic = pdbs->forward_kernel().heuristic();
  std::vector<std::map<std::string, int>> truth;
  for (const Lookup& lookup : heuristic.lookups()) truth.push_back(plain_table(canonical.puzzle(), lookup.group));

  const OperatorTable operators(canonical.puzzle().size);
  std::mt19937 random(4);
  PdbHeuristic::State values{};
  for (int board = 0; board < 40; ++board) {
    Problem problem = canonical.problem(random_board(goal, 4, board));
    int h = heuristic.evaluate(problem.tiles.data(), values);
    for (int step = 0; step < 20; ++step) {
      for (std::size_t lookup = 0; lookup < truth.size(); ++lookup) {
        ASSERT_EQ(values[lookup], truth[lookup].at(abstract_board(problem, heuristic.lookups()[lookup].group)));
      }
      const Operator op =
          operators.first(problem.blank)[random() % legal_moves(problem.puzzle.size, problem.blank).size()];
      const int next = heuristic.after(h, values, problem.tiles.data(), op);
      ASSERT_EQ(std::abs(next - std::exchange(h, next)), 1);
      problem.apply(op.move);
    }
  }
}

TEST(Values, AreThoseOfAPlainSearchForAnyGoalAndPartition) {
  std::mt19937 random(5);
  for (int round = 0; round < (test::kSanitized ? 1 : 3); ++round) {
    expect_plain_values(test::shuffled_board({2, 2}, random), "");
    expect_plain_values(test::shuffled_board({3, 2}, random), "");
    expect_plain_values(test::shuffled_board({3, 3}, random), "1-3/4,8");
    expect_plain_values(test::shuffled_board({2, 5}, random), "1,2,9/3-5+1,4/6,7");
  }
  expect_plain_values(Goal::last().board({3, 3}), "1-4/5-8");
  expect_plain_values(Goal::snail().board({4, 4}), "1,2,12/8,9");
  expect_plain_values(Goal::first().board({5, 5}), "1,5/4,9/20,24");
  expect_plain_values(Goal::first().board({12, 2}), "1,12/11,23");
}

TEST(Values, AreExactWhenOnePatternHasEveryTile) {
  const Canonical canonical(Goal::last().board({4, 2}));
  const auto pdbs = test::load_pdbs(canonical, "1-7");
  const PdbHeuristic& heuristic = pdbs->forward_kernel().heuristic();
  const test::BreadthFirst truth(canonical.goal());
  PdbHeuristic::State values{};
  for (const Board& board : truth.boards()) {
    ASSERT_EQ(heuristic.evaluate(canonical.problem(board).tiles.data(), values), truth.distance(board));
  }
  EXPECT_EQ(heuristic.lookups()[0].database->header().entries, truth.boards().size());
  EXPECT_EQ(heuristic.lookups()[0].database->header().max_value, 36);
}

// Users keep their tables: if this changes, the format needs a new version.
TEST(Values, AreLaidOutAsInFormatVersion1) {
  const Pattern pattern{{4, 4}, 0x37, 3};
  const PdbHeader header = PatternDatabase(pattern, std::make_shared<Cohorts>(pattern.size, 5), [](double) {}).header();
  EXPECT_EQ(header.file_bytes(), 126'700);
  EXPECT_EQ(header.payload_checksum, 14685510910384732552U);
  EXPECT_EQ(payload_checksum(header.encode()), 1496665589863987250U);
}

}  // namespace
}  // namespace slidestar
