#include "core/search/automaton.h"

#include <gtest/gtest.h>

#include <map>

#include "support/breadth_first.h"
#include "support/effort.h"

namespace slidestar {
namespace {

// Counts the accepted move strings that are shortest paths, for each board that they reach.
void count_accepted(const Automaton& automaton, int state, const Board& board, int depth,
                    const test::BreadthFirst& truth, std::map<std::string, std::uint64_t>& counts) {
  if (truth.distance(board) != depth) return;
  ++counts[board.to_string()];
  for (const Move move : kMoves) {
    const int next = automaton.states()[state].next[index_of(move)];
    if (next == Automaton::kPruned) continue;
    count_accepted(automaton, next, board.after(letter_of(move)).value(), depth + 1, truth, counts);
  }
}

TEST(Automaton, KeepsAShortestPathToEveryBoard) {
  std::mt19937 random(3);
  for (const Size size : test::cases<Size>({{2, 2}, {2, 3}, {3, 2}}, {{2, 4}})) {
    const Board start = test::shuffled_board(size, random);
    const test::BreadthFirst truth(start);
    for (const int length : {Automaton::kOnlyUndoing, 6, 12}) {
      std::map<std::string, std::uint64_t> counts;
      count_accepted(Automaton(size, length), start.blank(), start, 0, truth, counts);
      ASSERT_EQ(counts.size(), truth.boards().size());
      for (const Board& board : truth.boards()) {
        if (length == Automaton::kOnlyUndoing) {
          ASSERT_EQ(counts[board.to_string()], truth.solutions(board));
        } else if (truth.distance(board) <= length) {
          ASSERT_EQ(counts[board.to_string()], 1);
        }
      }
    }
  }
}

// Published counts of 15-puzzle boards at each distance from a corner (OEIS A089484).
TEST(Automaton, AcceptsOneStringForEachBoardWithinItsLength) {
  const Automaton automaton({4, 4}, 12);
  std::map<int, int> strings = {{0, 1}};
  for (const int boards : {2, 4, 10, 24, 54, 107, 212, 446, 946, 1948, 3938, 7808}) {
    int total = 0;
    for (const auto& [state, count] : std::exchange(strings, {})) {
      for (const int next : automaton.states()[state].next) {
        if (next == Automaton::kPruned) continue;
        strings[next] += count;
        total += count;
      }
    }
    EXPECT_EQ(total, boards);
  }
}

}  // namespace
}  // namespace slidestar
