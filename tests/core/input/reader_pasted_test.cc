// What people paste: markup, any mark as the blank, other numberings, and boards side by side.
#include <gmock/gmock.h>

#include "support/reading.h"

namespace slidestar::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

void expect_the_eight(const Texts& inputs) {
  for (const std::string& input : inputs) EXPECT_THAT(read_texts(input), ElementsAre(kEight)) << input;
}

TEST(ReaderPasted, MarkupIsNoContent) {
  expect_the_eight({
      "| **8** | **1** | **2** |\n|---|---|---|\n|   | __4__ | *3* |\n| `7` | _6_ | 5 |",
      "| A | B | C |\n|:-:|:-:|:-:|\n| 8 | 1 | 2 |\n| \\_ | 4 | 3 |\n| 7 | 6 | 5 |",
      "```text\n8 1 2\n0 4 3\n7 6 5\n```",
      "> **8 1 2**\n> **0 4 3**\n> **7 6 5**",
      "8 1 2<br>\n0 4 3<BR />\n7 6 5<br/>",
      "8 1 2<br>0 4 3<br>7 6 5",
      "| 8 | 1 | 2 |<br>|&nbsp;| 4 | 3 |<br>| 7 | 6 | 5 |",
      "<table><tr><td>8</td><td><b>1</b></td><td>2</td></tr>\n<tr><td></td><td>4</td><td>3</td></tr>\n7|6|5</table>",
      R"(<tr><td>8</td><td>1</td><td>2</td></tr><tr><td>0</td><td align="center">4</td><td>3</td></tr><p>7 6 5</p>)",
      R"(8 1 2\n0 4 3\n7 6 5)",
      R"($\begin{pmatrix} 8 & 1 & 2 \\ 0 & 4 & 3 \\ 7 & 6 & 5 \end{pmatrix}$)",
      R"($$
         \left[\begin{array}{|c|c|c|}\hline
         8 & 1 & 2\\ \hline
           & 4 & 3\\
         \hline
         7 & 6 & 5\\
         \end{array}\right]
         $$)",
      R"(\[ S = \begin{bmatrix}8&\mathbf{1}&2\\\square&4&3\\7&6&\text{5}\end{bmatrix} \])",
      "board\n\"8 1 2<br>0 4 3<br>7 6 5\"",
  });
}

TEST(ReaderPasted, AnyOneMarkOrAGapIsTheBlank) {
  for (const std::string mark : {"e", "E", "B",  "o", "O",  "@",  "+",   "~",   "#",     "%",   "$",
                                 "·", "█", "⬜", "□", "空", "[]", "[ ]", "gap", "Empty", "\\#", " "}) {
    for (const std::string board :
         {"8 1 2\nM 4 3\n7 6 5", "M 1 2\n8 4 3\n7 6 5", "8 1 2\n4 M 3\n7 6 5", "8 1 2\n4 5 3\n7 6 M"}) {
      const std::string expected = absl::StrReplaceAll(board, {{"M", "0"}, {"\n", "/"}});
      EXPECT_THAT(read_texts(absl::StrReplaceAll(board, {{"M", mark}})), ElementsAre(expected)) << board << mark;
    }
  }
  expect_the_eight({"8 1 2 hueco 4 3 7 6 5", "8 1 2/o 4 3/7 6 5", "812e43765", "812_x43_765",
                    "8_1_2_0_4_3_7_6_5!40!0.02", R"([8, 1, 2, "vide", 4, 3, 7, 6, 5])", "8 1 2 # 4 3 7 6 5",
                    "8 1 2 '' 4 3 7 6 5", "[8][1][2]\n[ ][4][3]\n[7][6][5]"});
  EXPECT_THAT(read_texts(" 1  2  3  4\n 5  6     8\n 9 10  7 11\n13 14 15 12"),
              ElementsAre("1 2 3 4/5 6 0 8/9 10 7 11/13 14 15 12"));
}

TEST(ReaderPasted, AMarkIsNoBlankWhereItWouldHideDamage) {
  for (const char* text : {"8 1 2\n4 3\n7 6 5", "1 2 3\n4 5 6\n7 8", "8 1 2\n0 y 3\n7 6 5", "y 1 2\n0 4 3\n7 6 5",
                           "8 1 2\n0   3\n7 6 5", "8 1 2 ? 4 3 7 6 5"}) {
    EXPECT_THAT(read_texts(text), ElementsAre(testing::StartsWith("in:"))) << text;
  }
  for (const char* text :
       {"8 1 2 0 n/a 3 7 6 5", R"({"board": [8, 1, 2, 0, "n/a", 3, 7, 6, 5]})", R"(["n/a", 1, 2, 0, 4, 3, 7, 6, 5])"}) {
    EXPECT_THAT(read_texts(text), ElementsAre("in:1: \"n/a\" is not a tile")) << text;
  }
  expect_the_eight({"# 3 3\n8 1 2\n0 4 3\n7 6 5", "8 1 2 # 1\n0 4 3 # 2\n7 6 5 # 3\n# 9 10"});
}

TEST(ReaderPasted, TilesMayCountFromZeroButNotInOneBoardAlone) {
  expect_the_eight(
      {"int[] box = {7,0,1,-1,3,2,6,5,4};", "[[7, 0, 1], [None, 3, 2], [6, 5, 4]]", "7 0 1\n_ 3 2\n6 5 4"});
  EXPECT_THAT(questions("start: 7 0 1 _ 3 2 6 5 4\ngoal: 0 1 2 7 _ 3 6 5 4"),
              ElementsAre("8 1 2/0 4 3/7 6 5 > 1 2 3/8 0 4/7 6 5"));
  EXPECT_THAT(questions("<s>\nx 1 2 0 4 3 7 6 5\n<s>"),
              ElementsAre(kEight, HasSubstr("in:2: the blank is doubled"), kEight));
  EXPECT_THAT(questions("x 1 2 0 4 3 7 6 5\n<s>\n<s>"),
              ElementsAre(HasSubstr("in:1: the blank is doubled"), kEight, kEight));
  EXPECT_THAT(questions("x 1 2 0 4 3 7 6 5\nx 1 2 0 4 3 7 6 5\n<s>"),
              ElementsAre(HasSubstr("refused: in:3: 0 is a tile in the board above")));
  EXPECT_THAT(questions("start: <s>\ngoal: 1 2 3 x 0 4 7 6 5"), ElementsAre(HasSubstr("in the goal, 0 must be")));
}

TEST(ReaderPasted, NamesAndNumbersBesideABoardAreNoBoards) {
  expect_the_eight({"p123 = [[8, 1, 2],\n [0, 4, 3],\n [7, 6, 5]]", "A213\n8 1 2\n0 4 3\n7 6 5",
                    "puzzle(111, [8,1,2,0,4,3,7,6,5]).", "http://a.example/c 8 1 2 0 4 3 7 6 5"});
  EXPECT_THAT(read_texts("# 1 3 4 2 5 7 8 6"), ElementsAre("0 1 3/4 2 5/7 8 6"));
  EXPECT_THAT(read_texts("id,board\n1,12380475\n2,812043765"), ElementsAre(HasSubstr("in:2: "), kEight));
}

TEST(ReaderPasted, APipeGivesWhatAFileDoes) {
  for (const char* text : {"1. 5 2 3 4 0 6 7 8 1\n2. <s>\n3. <g>\n",
                           "|4|5|\n|2| |\n|3|1|\n\n|4|5|\n|2| |\n|3|1|\n\n|4|2|\n|5|1|\n|3| |\n"}) {
    EXPECT_EQ(questions(text, {.origin = Origin::kPipe}), questions(text)) << text;
    EXPECT_THAT(questions(text), testing::Each(testing::Not(HasSubstr("in:")))) << text;
  }
}

TEST(ReaderPasted, NumbersOfRowsAndColumnsAreNoTiles) {
  expect_the_eight(
      {"  A B C\n1 8 1 2\n2 0 4 3\n3 7 6 5", "\"\",\"V1\",\"V2\",\"V3\"\n\"1\",8,1,2\n\"2\",0,4,3\n\"3\",7,6,5",
       "| Col 1 | Col 2 | Col 3 |\n|-|-|-|\n| 8 | 1 | 2 |\n| 0 | 4 | 3 |\n| 7 | 6 | 5 |",
       R"({"columns": [0,1,2,3,4,5,6,7,8], "data": [[8,1,2,0,4,3,7,6,5]]})",
       "   0  1  2\n0  8  1  2\n1  0  4  3\n2  7  6  5", "    1 2 3\n  +------\n1 | 8 1 2\n2 | 0 4 3\n3 | 7 6 5"});
  EXPECT_THAT(read_texts("0,1,2,3\n15,14,1,6\n9,11,4,12\n0,10,7,3\n13,8,5,2"), ElementsAre(kFifteen));
}

TEST(ReaderPasted, ReadsHeadingsInAnyDressAndBoardsSideBySide) {
  const std::string rows = "8 1 2    1 2 3\n0 4 3    8 0 4\n7 6 5    7 6 5";
  for (const std::string& form :
       Texts{"**Start:**\n```\n<s#>```\n**Goal:**\n```text\n<g#>```", "[start]\n<s#>[goal]\n<g#>",
             "(Initial state)\n<s#>\n(Goal state)\n<g#>", "### 1. Start\n<s#>### 2. Goal\n<g#>",
             "<start><s></start>\n<goal><g></goal>", "<b>Start</b><br><s><br><i>Goal</i>:<br><g>",
             "\\textbf{Start:} <s>\n\\textbf{Goal:} <g>", "Start    Goal\n" + rows,
             "Start,,,,Goal,,\n8,1,2,,1,2,3\n0,4,3,,8,0,4\n7,6,5,,7,6,5",
             "Start\t\t\t\tGoal\n8\t1\t2\t\t1\t2\t3\n0\t4\t3\t\t8\t0\t4\n7\t6\t5\t\t7\t6\t5",
             "Initial state:\tFinal state:\n8 1 2\t1 2 3\n0 4 3\t8 0 4\n7 6 5\t7 6 5",
             "Goal | Start\n1 2 3 | 8 1 2\n8 0 4 | 0 4 3\n7 6 5 | 7 6 5",
             "Start -> Goal\n8 1 2    1 2 3\n0 4 3 -> 8 0 4\n7 6 5    7 6 5",
             "id,board,goal,\"time\n(s)\"\n1,<s>,snail,3"}) {
    EXPECT_THAT(questions(form), ElementsAre("8 1 2/0 4 3/7 6 5 > 1 2 3/8 0 4/7 6 5")) << form;
  }
  EXPECT_THAT(questions(rows, {.pairs = true}), ElementsAre("8 1 2/0 4 3/7 6 5 > 1 2 3/8 0 4/7 6 5"));
}

}  // namespace
}  // namespace slidestar::test
