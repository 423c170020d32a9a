// The truth here is the moves that each text was written for.
#include "core/notation/written_moves.h"

#include <fmt/format.h>
#include <gmock/gmock.h>

#include <random>

#include "core/notation/notation.h"
#include "core/random_board.h"

namespace slidestar {
namespace {

/// Where the blank goes on a board that RRDD solves, or why that is not known.
std::string blank_moves_in(std::string_view text, Notation notation = Notation::kBlank) {
  const Board board = Board::parse("0 1 2/4 5 3/7 8 6");
  const Replay replay = replay_solution(board, WrittenMoves::parse(text, board.size()), notation, Goal::last());
  return replay.is_unreadable ? "unreadable" : replay.fault.empty() ? replay.moves : replay.fault;
}

TEST(WrittenMoves, ReadsListsOfMovesInAnySpelling) {
  for (const char* const text : {"RRDD",
                                 "r r d d",
                                 "R2D2",
                                 "R x2, D x2",
                                 "Right (x2), Down (2 times)",
                                 "right twice, then down twice",
                                 "right, right again, down, down again",
                                 "RightRightDownDown",
                                 "east, east, south, south",
                                 "→→↓↓",
                                 "➡️➡️⬇️⬇️",
                                 R"($\rightarrow \rightarrow \downarrow \downarrow$)",
                                 R"(R \rightarrow R \rightarrow D \rightarrow D)",
                                 "Right → Right → Down → Down",
                                 "R -> R -> D -> D",
                                 "R，R，D，D",
                                 "**R, R, D, D**",
                                 "`RRDD`",
                                 "```text\nright\nright\ndown\ndown\n```",
                                 "```python\n['R', 'R', 'D', 'D']\n```",
                                 "- right\n- right\n- down\n- down",
                                 "Right<br>Right<br>Down<br>Down",
                                 "right, right, down and down.",
                                 "Right. Right. Down. Down.",
                                 "R (right), R (right), D (down), D (down)",
                                 "(R, R), D, D",
                                 "RRDD (4 moves)",
                                 "4 moves: RRDD",
                                 "1 2 3 6",
                                 "1236",
                                 "(1) (2) (3) (6)",
                                 "| 1 | 2 | 3 | 6 |",
                                 "1 → 2 → 3 → 6",
                                 "Slide 1. Slide 2. Slide 3. Slide 6.",
                                 "swap the blank with 1, then with 2, then with 3, then with 6"}) {
    EXPECT_EQ(blank_moves_in(text), "RRDD") << text;
  }
}

TEST(WrittenMoves, ReadsNumberedSteps) {
  for (const char* const text :
       {"1. Right\n2. Right\n3. Down\n4. Down", "1) R 2) R 3) D 4) D", "Steps: 1. Right 2. Right 3. Down 4. Down",
        "Step 1: Right\nStep 2: Right\nStep 3: Down\nStep 4: Down", "Move 1: R, Move 2: R, Move 3: D, Move 4: D",
        "**Step 1:**\nRight\n\n**Step 2:**\nRight\n\n**Step 3:**\nDown\n\n**Step 4:**\nDown", "1. 1\n2. 2\n3. 3\n4. 6",
        "1. **Right**: the blank swaps with 1\n2. **Right** - tile 2 goes left\n3. Down (swap with 3)\n4. Down",
        "| Step | Move |\n|---|---|\n| 1 | Right |\n| 2 | Right |\n| 3 | Down |\n| 4 | Down |",
        "1. Right\n1 0 2\n4 5 3\n7 8 6\n2. Right\n1 2 _\n4 5 3\n7 8 6\n3. Down\nNearly there!\n4. Down\n\nTotal: 4",
        "1. Right\n2. Right\n3. Down\n4. Down\n\nIn short: RRDD"}) {
    EXPECT_EQ(blank_moves_in(text), "RRDD") << text;
  }
}

TEST(WrittenMoves, AMoveThatNamesWhatMovesNeedsNoNotation) {
  for (const char* const text :
       {"1L-2L-3U-6U", "1L2L3U6U", "1 left, 2 left, 3 up, 6 up", "[(1, 'left'), (2, 'left'), (3, 'up'), (6, 'up')]",
        "Move tile 1 to the left, then tile 2 left. Slide 3 up into the blank, and tile 6 moves up.",
        "Tile 1: left\nTile 2: left\nTile 3: up\nTile 6: up", "Move the blank right, right, down, down",
        "Move the blank tile right, swapping with 1. Move the blank right. The empty space goes down twice.",
        "Slide the tile left twice, then up twice"}) {
    EXPECT_EQ(blank_moves_in(text), "RRDD") << text;
    EXPECT_EQ(blank_moves_in(text, Notation::kTile), "RRDD") << text;
  }
  EXPECT_EQ(blank_moves_in("tile 1 left, tile 2 up"), "tile 2 cannot go up");
  EXPECT_EQ(blank_moves_in("1 left, 6 up"), "tile 6 is not next to the blank");
}

TEST(WrittenMoves, FindsTheAnswerInProse) {
  for (const char* const text :
       {"Answer: RRDD", "The answer is RRDD.", "**Final answer:** R, R, D, D",
        "## Solution\n\nRRDD\n\nAll is right now.", "<think>Up is illegal, so maybe DR?</think>RRDD",
        "Left is impossible.\n<answer>RRDD</answer>", "So we get $\\boxed{\\text{RRDD}}$.",
        "Answer: DD\nWait, that is wrong.\nAnswer: RRDD", "Answer: RRDD. The blank ends at the bottom right.",
        "The shortest solution is **RRDD**, which takes 4 moves.", "I'd say we'll need these:\nR R D D",
        "To solve it, go right, right, down, down.",
        "Start:\n0 1 2\n4 5 3\n7 8 6\n\nHere is the right sequence of moves:\nright, right, down, down\n\nLength: 4",
        "Possible moves: right, down\nSolution: RRDD", R"({"moves": ["R", "R", "D", "D"], "length": 4})",
        R"([{"move": "R"}, {"move": "R"}, {"move": "D"}, {"move": "D"}])", "Answer: 1236",
        "Moves: 4\nSolution: R2D2"}) {
    EXPECT_EQ(blank_moves_in(text), "RRDD") << text;
  }
}

TEST(WrittenMoves, ReadsWhatIsSaidTwiceOnce) {
  for (const char* const text :
       {"RRDD (right, right, down, down)", "RRDD\n\n(R = right, D = down)", "RRDD\n\nRight, Right, Down, Down",
        "➡️ Right, ➡️ Right, ⬇️ Down, ⬇️ Down", "Moves: R, R, D, D\n\n**Final Answer: 4**", "~~DDRR~~ RRDD",
        "All right! RRDD", "1. \\boxed{R}\n2. \\boxed{R}\n3. \\boxed{D}\n4. \\boxed{D}", "Tile moves: LLUU",
        "Answer: RRDD\n\nIf the tiles move, the answer is LLUU.",
        "|#|Tile|Direction|\n|-|-|-|\n|1|1|left|\n|2|2|left|\n|3|3|up|\n|4|6|up|"}) {
    EXPECT_EQ(blank_moves_in(text), "RRDD") << text;
  }
}

TEST(WrittenMoves, AGuessAtProseHoldsOnlyIfItSolvesTheBoard) {
  for (
      const std::string_view text :
      {"Right, right, down, and then shove the last one {}wards", "Right (1), Right (2), Down (3), {} (6)",
       "Tile 6 is one too low, at the right.\n\n**right, right, down, {}**", "RRD{:.1}<|im_end|>",
       "1. Move the blank right along the top.\n2. Right\n3. Down\n   - Tile 3 slides up.\n4. {} at last\n5. Solved!",
       R"([{{"step": 1, "move": "right"}}, {{"step": 2, "move": "right"}}, {{"step": 3, "move": "down"}}, {{"step": 4, "move": "{}"}}] ok)"}) {
    EXPECT_EQ(blank_moves_in(fmt::format(fmt::runtime(text), "down")), "RRDD") << text;
    EXPECT_EQ(blank_moves_in(fmt::format(fmt::runtime(text), "left")), "unreadable") << text;
  }
}

TEST(WrittenMoves, WhatMayMeanSomethingElseIsUnreadable) {
  for (const char* const text : {"I cannot solve this.",
                                 "RRxD",
                                 "2R2D",
                                 "right 2, down 2",
                                 "R0",
                                 "1 9",
                                 "R\x1b[2J",
                                 "RRDD or DDRR",
                                 "...",
                                 "RRDD doesn't work, so DDRR.",
                                 "1. Right\n2. The same\n3. Down\n4. Down",
                                 "1. Right\n2. Right\n3. Down\n4. Likewise",
                                 "1. Right\n2. Right\n3. Down\n4. Down\n\nThen move the blank left to finish.",
                                 "Right\nThe board changes.\nRight",
                                 "Right\nAgain\nDown\nDown",
                                 "Solution: RRDD\nAnother solution: DDRR",
                                 "RR\nRepeat that with the column.",
                                 "The solution is: go right. Then shove that thing downwards.",
                                 "Do not go left.",
                                 "Answer: it is unsolvable",
                                 "Answer: RRDD\n\nNo, that's wrong.",
                                 "<think>Maybe the answer is RRDD. Let me",
                                 "The blank can move:\n- Right\n- Down",
                                 "The answer is RRDD. For the other goal the answer is UL.",
                                 "0 1 2/4 5 3/7 8 6 -> 1 0 2/4 5 3/7 8 6",
                                 "_ 1 2   1 _ 2\n4 5 3   4 5 3\n7 8 6   7 8 6 "}) {
    EXPECT_EQ(blank_moves_in(text), "unreadable") << text;
  }
  EXPECT_THAT(WrittenMoves::parse(std::string((1 << 20) + 1, 'r'), {3, 3}).fault, testing::HasSubstr("1 MiB"));
}

TEST(WrittenMoves, NoTextIsNoMoves) {
  for (const char* const text : {"", " ", "[]", "-"}) EXPECT_EQ(blank_moves_in(text), "") << text;
}

/// A random walk, in a random form.
struct WrittenWalk {
  WrittenWalk(Board start, std::mt19937& random) : end(std::move(start)) {
    const auto pick = [&](std::initializer_list<std::string_view> all) { return all.begin()[random() % all.size()]; };
    const std::string_view form = pick({"{0}", "{1}", "{2}", "{2} {3}", "Move tile {2} {3}", "the blank goes {1}"});
    const std::string_view number = pick({"", "", "{}. ", "Step {}: ", "**{})** "});
    const std::string_view separator = number.empty() ? pick({" ", ", ", "\n", " → ", "; then "}) : "\n";
    const std::array<std::string_view, 4> words = {"up", "left", "right", "down"};
    text = pick({"", "Answer: ", "Here is a solution:\n\n", "Going up is no use.\n\n**Answer:**\n"});
    const std::size_t length = 2 + random() % 30;
    while (moves.size() < length) {
      const Move move = kMoves[random() % kMoves.size()];
      const std::optional<Board> next = end.after(letter_of(move));
      if (!next) continue;
      text += moves.empty() ? "" : separator;
      moves += letter_of(move);
      text += fmt::format(fmt::runtime(number), moves.size());
      text += fmt::format(fmt::runtime(form), letter_of(move), words[index_of(move)], end.tiles()[next->blank()],
                          words[index_of(opposite(move))]);
      end = *next;
    }
    text += pick({"", ".", "\n\nThat solves the puzzle."});
  }

  Board end;
  std::string moves;
  std::string text;
};

TEST(WrittenMoves, RandomWalksInRandomFormsAreReadBack) {
  std::mt19937 random(25);
  for (std::uint64_t index = 0; index < 3000; ++index) {
    const Size size{3 + static_cast<int>(index % 3), 3 + static_cast<int>(index % 2)};
    const Board start = random_board(Goal::last().board(size), 1, index);
    const WrittenWalk walk(start, random);
    const Replay replay = replay_written(start, WrittenMoves::parse(walk.text, size), Notation::kBlank);
    ASSERT_EQ(replay.fault, "") << walk.text;
    ASSERT_EQ(replay.moves, walk.moves) << walk.text;
    ASSERT_EQ(replay.end, walk.end);
  }
}

}  // namespace
}  // namespace slidestar
