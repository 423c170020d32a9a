#include "core/search/heuristics.h"

#include <gtest/gtest.h>

#include <random>

#include "core/search/packing.h"
#include "support/breadth_first.h"
#include "support/effort.h"

namespace slidestar {
namespace {

Problem posed(std::string_view text, const Goal& goal = {}) {
  const Board board = Board::parse(text);
  return Canonical(goal.board(board.size())).problem(board);
}

int conflict_moves(std::string_view text) { return linear_conflict(posed(text)) - manhattan_distance(posed(text)); }

TEST(Heuristics, NeverCountTheBlank) {
  const Problem problem = posed("1 0 2/3 4 5/6 7 8", Goal::first());
  EXPECT_EQ(misplaced_tiles(problem), 1);
  EXPECT_EQ(manhattan_distance(problem), 1);
  EXPECT_EQ(linear_conflict(problem), 1);
}

TEST(Heuristics, MatchAWorkedExample) {
  const Problem problem = posed("8 1 3/4 0 2/7 6 5");
  EXPECT_EQ(misplaced_tiles(problem), 5);
  EXPECT_EQ(manhattan_distance(problem), 10);
}

TEST(Heuristics, LinearConflictCountsTilesThatMustLeaveAndNotPairs) {
  EXPECT_EQ(conflict_moves("3 1 2/4 5 6/7 8 0"), 2);
  EXPECT_EQ(conflict_moves("3 2 1/4 5 6/7 8 0"), 4);
  EXPECT_EQ(conflict_moves("2 1 4 3/5 6 7 8/9 10 11 12/13 14 15 0"), 4);
  EXPECT_EQ(conflict_moves("7 2 3/1 5 6/4 8 0"), 2);
  EXPECT_EQ(conflict_moves("1 2 3/4 5 6/0 7 8"), 0);
}

TEST(Heuristics, NeverExceedTheDistanceOfAnySmallBoard) {
  for (const auto& [goal, boards] : test::cases<std::pair<const char*, std::size_t>>(
           {{"1 2 3 4/5 0 6 7", 20160}}, {{"1 2 3/4 5 6/7 8 0", 181440}, {"1 2 3/8 0 4/7 6 5", 181440}})) {
    const Canonical canonical(Board::parse(goal));
    const test::BreadthFirst truth(canonical.goal());
    const LinearConflict conflict(canonical.puzzle());
    const ExactDistances exact(canonical.puzzle());
    NoState state;
    ASSERT_EQ(truth.boards().size(), boards);
    for (const Board& board : truth.boards()) {
      const Problem problem = canonical.problem(board);
      const std::array rising = {misplaced_tiles(problem), manhattan_distance(problem),
                                 conflict.evaluate(problem.tiles.data(), state), truth.distance(board)};
      ASSERT_TRUE(std::ranges::is_sorted(rising)) << board.to_string();
      ASSERT_EQ(exact.evaluate(problem.tiles.data(), state), rising.back()) << board.to_string();
    }
  }
}

/// Calls `check(parent, op, child)` for each move of a random walk from the goal, where conflicts are common.
template <class Check>
void walk_from_goal(const Puzzle& puzzle, const Check& check) {
  std::mt19937 random(puzzle.size.cells());
  const OperatorTable operators(puzzle.size);
  Problem problem = Problem::solved(puzzle);
  for (int tries = 0; tries < 2000; ++tries) {
    const Operator op = operators.first(problem.blank)[random() % 4];
    if (!op.legal) continue;
    Problem child = problem;
    child.apply(op.move);
    check(problem, op, child);
    problem = child;
  }
}

TEST(Heuristics, UpdatesAgreeWithWholeBoardsAndChangeByAtMostOne) {
  for (const Puzzle puzzle : {Puzzle{{1, 7}, 2}, {{2, 5}, 0}, {{4, 4}, 5}, {{5, 7}, 1}, {{16, 16}, 17}}) {
    const auto check = [&](const auto& heuristic, int (*whole)(const Problem&)) {
      walk_from_goal(puzzle, [&](const Problem& parent, Operator op, const Problem& child) {
        NoState state;
        const int h = heuristic.evaluate(parent.tiles.data(), state);
        const int next = heuristic.after(h, state, parent.tiles.data(), op);
        ASSERT_EQ(next, whole(child));
        ASSERT_LE(std::abs(next - h), 1);
      });
    };
    check(TileCosts::misplaced(puzzle), misplaced_tiles);
    check(TileCosts::manhattan(puzzle), manhattan_distance);
    check(LinearConflict(puzzle), linear_conflict);
  }
}

template <class Key>
void expect_packing_follows_moves(Size size) {
  walk_from_goal({size, 0}, [&](const Problem& parent, Operator op, const Problem& child) {
    const Key before(parent.tiles.data(), size.cells());
    const Key moved = before.after(op, parent.tiles.data(), size.cells());
    const Key fresh(child.tiles.data(), size.cells());
    Tiles unpacked(size.cells());
    moved.unpack(unpacked.data(), size.cells());
    ASSERT_TRUE(unpacked == child.tiles);
    ASSERT_TRUE(moved == fresh && moved != before);
    ASSERT_EQ(moved.hash(), fresh.hash());
    ASSERT_EQ(moved.last_move(), op.move);
  });
}

TEST(Packing, KeepsTheBoardAndItsMove) {
  expect_packing_follows_moves<Packed16>({2, 3});
  expect_packing_follows_moves<Packed16>({4, 4});
  expect_packing_follows_moves<Packed25>({3, 6});
  expect_packing_follows_moves<Packed25>({5, 5});
  expect_packing_follows_moves<Packed64>({8, 8});
  expect_packing_follows_moves<Packed256>({16, 16});
}

}  // namespace
}  // namespace slidestar
