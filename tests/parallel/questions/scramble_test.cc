#include "parallel/questions/scramble.h"

#include <gtest/gtest.h>

#include <set>
#include <stdexcept>
#include <string>

#include "parallel/questions/draw.h"
#include "support/breadth_first.h"
#include "support/effort.h"
#include "support/solving.h"

namespace slidestar {
namespace {

std::set<std::string> distinct_texts(const std::vector<Board>& boards) {
  std::set<std::string> texts;
  for (const Board& board : boards) texts.insert(board.to_string());
  return texts;
}

Options without_tables() { return test::method(Algorithm::kIda, Heuristic::kLinearConflict); }

void expect_every_layer(Size size, const Goal& goal) {
  SCOPED_TRACE(size.to_string() + " " + goal.to_string());
  const Solver solver;
  Options options;
  options.goal = goal;
  const test::BreadthFirst truth(goal.board(size));
  std::vector<std::vector<Board>> layers(truth.distance(truth.boards().back()) + 2);  // the last one is empty
  for (const Board& board : truth.boards()) layers[truth.distance(board)].push_back(board);
  int length = 0;
  for (const std::vector<Board>& layer : layers) {
    if (!layer.empty()) {
      EXPECT_EQ(distinct_texts(scramble_exactly(solver, {size, length, layer.size(), 1}, options)),
                distinct_texts(layer));
    }
    EXPECT_THROW(scramble_exactly(solver, {size, length++, layer.size() + 1, 1}, options), std::invalid_argument);
  }
}

TEST(ExactScramble, GivesEveryBoardOfEachLengthAndNoMore) {
  for (const Size size : {Size{1, 1}, Size{16, 1}, Size{1, 3}, Size{2, 2}, Size{3, 2}}) {
    for (const Goal& goal : {Goal::last(), Goal::snail()}) expect_every_layer(size, goal);
  }
  expect_every_layer({2, 3}, Goal::parse("5 1/0 3/2 4"));
}

TEST(SlowExactScramble, GivesEveryBoardOfEachLengthAndNoMore) {
  expect_every_layer({4, 2}, Goal::first());
  expect_every_layer({3, 3}, Goal::last());
  expect_every_layer({3, 3}, Goal::snail());
}

TEST(ExactScramble, DrawsReachEveryLengthUpToTheDiameter) {
  const Board goal = Goal::last().board({4, 2});
  const test::BreadthFirst truth(goal);
  for (const DrawMethod method : {DrawMethod::kSample, DrawMethod::kClimb}) {
    for (const int length : {5, 24, 35, 36}) {
      ScrambleDraw draw(method, goal, length, Random(1, length));
      while (!draw.is_done() && !draw.is_hopeless(1)) draw.learn(truth.distance(draw.propose()), 0);
      EXPECT_EQ(truth.distance(draw.candidate()), length);
    }
  }
}

TEST(ExactScramble, DependsOnTheSeedAndNotOnThreadsOrCount) {
  const test::FreshSolver one(1);
  const test::FreshSolver many(4);
  for (const auto& [size, length] : test::cases<std::pair<Size, int>>({{{7, 7}, 31}}, {{{4, 3}, 34}})) {
    const std::vector<Board> boards = scramble_exactly(*one, {size, length, 3, 5}, without_tables());
    std::vector<Board> more = scramble_exactly(*many, {size, length, 6, 5}, without_tables());
    EXPECT_EQ(distinct_texts(more).size(), 6U);
    for (const Board& board : more) EXPECT_EQ(one->solve(board, without_tables()).length, length);
    more.erase(more.begin() + 3, more.end());
    EXPECT_EQ(more, boards);
    EXPECT_NE(scramble_exactly(*one, {size, length, 1, 6}, without_tables())[0], boards[0]);
  }
}

TEST(ExactScramble, RefusesWhatCannotBeHad) {
  const Solver solver;
  Options options = without_tables();
  options.timeout_seconds = 0.02;  // No time would be enough.
  EXPECT_THROW(scramble_exactly(solver, {{3, 3}, -1, 1, 0}), std::invalid_argument);
  EXPECT_THROW(scramble_exactly(solver, {{4, 4}, 81, 1, 0}), std::invalid_argument);
  EXPECT_THROW(scramble_exactly(solver, {{16, 16}, 2, 5, 0}), std::invalid_argument);
  EXPECT_THROW(scramble_exactly(solver, {{8, 8}, 900, 1000, 0}, options), std::runtime_error);
  EXPECT_THROW(scramble_exactly(solver, {{8, 8}, 2'000'000'000, 1, 0}, options), std::runtime_error);

  std::stop_source stop;
  stop.request_stop();
  options.cancel = stop.get_token();
  EXPECT_THROW(scramble_exactly(solver, {{7, 7}, 31, 1, 0}, options), std::runtime_error);
}

}  // namespace
}  // namespace slidestar
