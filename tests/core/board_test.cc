#include "slidestar/board.h"

#include <gtest/gtest.h>

#include <algorithm>
#include <stdexcept>

#include "core/problem.h"
#include "support/breadth_first.h"
#include "support/effort.h"

namespace slidestar {
namespace {

std::string fault_of(Size size, const std::vector<int>& tiles) {
  try {
    return "accepted " + Board(size, tiles).to_string();
  } catch (const std::invalid_argument& error) {
    return error.what();
  }
}

TEST(Board, NamesWhatIsWrong) {
  EXPECT_EQ(fault_of({2, 2}, {1, 1, 2, 0}), "tile 1 is doubled, and tile 3 is missing");
  EXPECT_EQ(fault_of({2, 2}, {1, 4, 2, 3}), "tile 4 is out of range (0 to 3), and the blank is missing");
  EXPECT_EQ(fault_of({2, 2}, {1, 2, 0}), "a 2x2 board needs 4 tiles, not 3");
  EXPECT_EQ(fault_of({17, 1}, {}), "a board of 17x1 is not supported: each side must be from 1 to 16");
}

TEST(Board, GivesBackWhatItWasMadeOf) {
  const std::vector tiles = {1, 2, 0, 4, 5, 3};
  const Board board({3, 2}, tiles);
  EXPECT_TRUE(std::ranges::equal(board.tiles(), tiles));
  EXPECT_EQ(board.size().to_string(), "3x2");
  EXPECT_EQ(board.blank(), 2);
  EXPECT_EQ(board, Board::parse(board.to_string()));
  EXPECT_THROW(Board::parse("1 1/2 0"), std::invalid_argument);
}

TEST(Board, MovesTheBlank) {
  const Board board = Board::parse("1 2 3/4 0 5");
  EXPECT_EQ(board.after("UL"), Board::parse("0 1 3/4 2 5"));
  EXPECT_FALSE(board.after('D'));
  EXPECT_FALSE(board.after("RR"));
  EXPECT_FALSE(board.after('?'));
}

TEST(Size, ReadsWidthByHeight) {
  EXPECT_EQ(Size::parse("4x3"), (Size{4, 3}));
  for (const char* text : {"", "4", "4x", "x3", "4x3x2", "0x3", "4x17", "-4x3", "99999999999x1"}) {
    EXPECT_THROW(Size::parse(text), std::invalid_argument) << text;
  }
}

TEST(Goal, GivesTheUsualOrders) {
  EXPECT_EQ(Goal::last().board({3, 2}).to_string(), "1 2 3/4 5 0");
  EXPECT_EQ(Goal::first().board({3, 2}).to_string(), "0 1 2/3 4 5");
  EXPECT_EQ(Goal::snail().board({4, 4}).to_string(), "1 2 3 4/12 13 14 5/11 0 15 6/10 9 8 7");
  EXPECT_EQ(Goal::snail().board({1, 3}).to_string(), "1/2/0");
  EXPECT_EQ(Goal::snail().board({1, 1}).to_string(), "0");
}

TEST(Goal, ReadsItsNamesAndWritesOneOfThem) {
  EXPECT_EQ(Goal(), Goal::last());
  for (const auto& [text, name] :
       {std::pair{"blank-last", "last"}, {"blank-first", "first"}, {"spiral", "snail"}, {"1 2/0 3", "1 2/0 3"}}) {
    EXPECT_EQ(Goal::parse(text).to_string(), name);
    EXPECT_EQ(Goal::parse(text), Goal::parse(name));
  }
  EXPECT_THROW(Goal::parse("middle"), std::invalid_argument);
}

TEST(Goal, OfAGivenBoardFitsOnlyItsSize) {
  const Board board = Board::parse("1 2 0/4 5 3");
  const Goal goal(board);
  EXPECT_EQ(goal.board({3, 2}), board);
  EXPECT_FALSE(goal.fits({2, 3}));
  EXPECT_THROW(static_cast<void>(goal.board({2, 3})), std::invalid_argument);
  EXPECT_THROW(is_solvable(Board::parse("1 2/3 0"), goal), std::invalid_argument);
}

TEST(Solvability, AgreesWithBreadthFirstSearchForAnyGoal) {
  std::mt19937 random(1);
  for (const Size size : test::cases<Size>({{1, 1}, {4, 1}, {1, 4}, {2, 2}, {3, 2}, {2, 3}}, {{4, 2}, {2, 4}})) {
    for (int round = 0; round < 2; ++round) {
      const Board goal = test::shuffled_board(size, random);
      const test::BreadthFirst truth(goal);
      for (int sample = 0; sample < 200; ++sample) {
        const Board board = test::shuffled_board(size, random);
        ASSERT_EQ(is_solvable(board, Goal(goal)), truth.distance(board) >= 0) << board.to_string();
      }
    }
  }
}

TEST(Canonical, SharesPuzzlesBetweenGoalsAndOrientations) {
  const Puzzle corner{{3, 4}, 0};
  EXPECT_EQ(Canonical(Goal::last().board({4, 3})).puzzle(), corner);
  EXPECT_EQ(Canonical(Goal::first().board({3, 4})).puzzle(), corner);
  EXPECT_EQ(Canonical(Goal::snail().board({4, 4})).puzzle().blank_home, 5);
}

TEST(Canonical, TurnsBoardsAndMovesBack) {
  std::mt19937 random(2);
  for (int round = 0; round < 200; ++round) {
    const Size size{static_cast<int>(2 + random() % 15), static_cast<int>(1 + random() % 16)};
    const Canonical canonical(test::shuffled_board(size, random));
    ASSERT_TRUE(canonical.problem(canonical.goal()).is_solved());

    const Board start = test::shuffled_board(size, random);
    Problem problem = canonical.problem(start);
    Path path;
    while (path.size() < 20) {
      const MoveList moves = legal_moves(problem.puzzle.size, problem.blank);
      path.push_back(moves[random() % moves.size()]);
      problem.apply(path.back());
    }
    ASSERT_EQ(start.after(canonical.moves(path)), canonical.board({problem.tiles.data(), problem.tiles.size()}));
  }
}

TEST(Problem, BackwardIsSolvedByTheMovesThatMadeTheBoard) {
  std::mt19937 random(3);
  for (int blank_home = 0; blank_home < 12; ++blank_home) {
    Problem problem = Problem::solved({{3, 4}, blank_home});
    Path path;
    while (path.size() < 31) {
      const MoveList moves = legal_moves(problem.puzzle.size, problem.blank);
      problem.apply(path.emplace_back(moves[random() % moves.size()]));
    }
    Problem backward = problem.backward();
    EXPECT_FALSE(backward.is_solved());
    for (const Move move : path) backward.apply(move);
    EXPECT_TRUE(backward.is_solved());
    for (const Move move : reversed(path)) problem.apply(move);
    EXPECT_TRUE(problem.is_solved());
  }
}

}  // namespace
}  // namespace slidestar
