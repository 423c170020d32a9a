// Boards with identical tiles lack what usually shows a board, and a part of one may look like a whole smaller board.
#include <absl/strings/str_replace.h>
#include <gtest/gtest.h>

#include <algorithm>
#include <random>

#include "support/effort.h"
#include "support/reading.h"

namespace slidestar::test {
namespace {

std::vector<int> tiles_with_repeats(Size size, std::mt19937& random) {
  const auto numbers = 1 + random() % (size.cells() - 2);
  std::vector<int> tiles = {0, 1, 1};
  while (std::ssize(tiles) < size.cells()) tiles.push_back(1 + static_cast<int>(random() % numbers));
  return tiles;
}

// <B> and <G> stand for the board and the goal with slashes. With "#" they are grids, and with "[]" nested lists.
std::string written(const std::string& form, const std::string& board, const std::string& goal) {
  const auto grid = [](const std::string& text) { return absl::StrReplaceAll(text, {{"/", "\n"}}) + '\n'; };
  const auto list = [](const std::string& text) {
    return "[[" + absl::StrReplaceAll(text, {{"/", "],["}, {" ", ","}}) + "]]";
  };
  return absl::StrReplaceAll(
      form, {{"<B>", board}, {"<G>", goal}, {"<B#>", grid(board)}, {"<B[]>", list(board)}, {"<G[]>", list(goal)}});
}

TEST(ReaderIdenticalTiles, EveryBoardIsReadWhole) {
  std::mt19937 random(27);
  for (const Size size : {Size{2, 2}, {3, 2}, {2, 3}, {3, 3}, {4, 2}, {2, 5}, {4, 3}, {4, 4}, {5, 5}, {9, 3}}) {
    for (int draw = 0; draw < (kSanitized ? 10 : 300); ++draw) {
      std::vector<int> tiles = tiles_with_repeats(size, random);
      std::ranges::shuffle(tiles, random);
      const Goal goal(size, tiles);
      std::ranges::shuffle(tiles, random);
      const std::string board = Board::with_identical_tiles(size, tiles).to_string();
      ASSERT_EQ(Goal::parse(goal.to_string()), goal);
      ASSERT_EQ(Board::parse(board, goal).to_string(), board);
      for (const char* form : {"# goal: <G>\n<B>\n<B>\n", "Start: <B>\nGoal: <G>\nStart: <B>\nGoal: <G>\n",
                               "# goal: <G>\n<B>\t12\n<B>\t7\n", "# goal: <G>\n<B#>\n<B#>",
                               "board,goal\n<B>,<G>\n<B>,<G>\n", R"({"goal": <G[]>, "boards": [<B[]>, <B[]>]})"}) {
        const std::string text = written(form, board, goal.to_string());
        ASSERT_EQ(questions(text), Texts(2, board + " > " + goal.to_string())) << text;
      }
    }
  }
}

}  // namespace
}  // namespace slidestar::test
