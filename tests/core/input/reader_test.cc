// The reader's rules, one example each.
#include <fmt/format.h>
#include <gmock/gmock.h>

#include <algorithm>

#include "support/reading.h"

namespace slidestar::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

void expect_all_read_as(const Texts& inputs, const Texts& expected) {
  for (const std::string& input : inputs) EXPECT_EQ(read_texts(input), expected) << input;
}

TEST(Reader, ReadsOneLineForms) {
  expect_all_read_as({"8 1 2 0 4 3 7 6 5",
                      "8,1,2,,4,3,7,6,5",
                      "8|1|2||4|3|7|6|5",
                      "8/1/2//4/3/7/6/5",
                      "8 1 2 9 4 3 7 6 5",
                      "8 1 2, X 4 3, 7 6 5",
                      "812043765",
                      "812_43765",
                      "812/043/765",
                      "812 x43 765",
                      "8 1 2 | * 4 3 | 7 6 5",
                      "8.0 1.0 2.0 0.0 4.0 3.0 7.0 6.0 5.0",
                      "8.000e+00 1e0 2 0 4 3 7 6 5",
                      "- 8 1 2 0 4 3 7 6 5",
                      "easy: 8 1 2 0 4 3 7 6 5 (five moves)",
                      "8 1 2 0 4 3 7 6 5 // 1 2 3",
                      "Puzzle #4: 8 1 2 0 4 3 7 6 5",
                      "7 easy 8 1 2 0 4 3 7 6 5 22",
                      "3\t8 1 2/0 4 3/7 6 5\t21\tdepth 21",
                      "3 8 1 2/0 4 3/7 6 5 21",
                      R"("8","1","2","","4","3","7","6","5")",
                      "4,\"8,1,2,0,4,3,7,6,5\",5",
                      "1,812043765,5",
                      "8 1 2 0 4 3 7 6 5,1,2,3,4,5,6,7,8,30,40,50,60",
                      "8\t1 2 0\t\t4 3 7 6  5",
                      "8,1,2,0,4,3,7,6,5,,,"},
                     {kEight});
  expect_all_read_as({"0xfe169b4c0a73d852", "FE169B4C0A73D852", "F E 1 6 9 B 4 C 0 A 7 3 D 8 5 2",
                      "fe16/9b4c/0a73/d852", "15 14 01 06 09 11 04 12 00 10 07 03 13 08 05 02"},
                     {kFifteen});
  expect_all_read_as({"1,2,3,4,5,6,7,8,", "1,2,3;4,5,6;7,8,", "1\t2\t3\t4\t5\t6\t7\t8\t", "1,2,3,4,5,6,7,8,9,"},
                     {kOtherEight});
}

TEST(Reader, ReadsGrids) {
  expect_all_read_as(
      {"8 1 2\n0 4 3\n7 6 5", "3\n8 1 2\n0 4 3\n7 6 5", "3 3\n8 1 2\n0 4 3\n7 6 5", "3 3 1\n8 1 2\n0 4 3\n7 6 5",
       "8,1,2\n,4,3\n7,6,5", "8,1,2,\n0,4,3,\n7,6,5", "812\n043\n765", "8\n1\n2\n0\n4\n3\n7\n6\n5",
       "+--+\n| 8 | 1 | 2 |\n+--+\n|   | 4 | 3 |\n+--+\n| 7 | 6 | 5 |\n+--+", "Board: 8 1 2\n0 4 3\n7 6 5",
       "┌─┬─┬─┐\n│8│1│2│\n│ │4│3│\n│7│6│5│\n└─┴─┴─┘", "8 1 2\n0 4 3\n\n7 6 5\nLengths: 20 19 33",
       "Set 12 of 40\n8 1 2\n0 4 3\n7 6 5\n\n12/25/2024", "[8, 1, 2]\n[0, 4, 3]\n[7, 6, 5]",
       "c1,c2,c3\n8,1,2\n0,4,3\n7,6,5", "row 1: 8 1 2\nrow 2: 0 4 3\nrow 3: 7 6 5", "3,,,\n8,1,2,\n,4,3,\n7,6,5,"},
      {kEight});
}

TEST(Reader, DoesNotTakeTheTopOfAGridForABoard) {
  for (const char* board :
       {"1 2 3 0/5 6 7 4/9 10 11 8/13 14 15 12", "1 2 3 4/5 6 7 0/9 10 11 8/13 14 15 12", "1 2/3 0/5 4/7 6"}) {
    std::string grid = board;
    std::ranges::replace(grid, '/', '\n');
    EXPECT_THAT(read_texts(fmt::format("1 2 3 0\n{0}\n{0}", grid)), ElementsAre("1 2/3 0", board, board));
  }
}

TEST(Reader, ReadsBrackets) {
  expect_all_read_as(
      {"[[8,1,2],[0,4,3],[7,6,5]]", "(8, 1, 2, None, 4, 3, 7, 6, 5)", "[[8 1 2]\n [0 4 3]\n [7 6 5]]",
       "array([[8., 1., 2.],\n       [0., 4., 3.],\n       [7., 6., 5.]], dtype=float32)", "[8 1 2; 0 4 3; 7 6 5]",
       "int a[3][3] = {\n  {8, 1, 2}, // top\n  {0, 4, 3}, /* 9 */\n  {7, 6, 5},\n};", "[8, 1, 2, 0, 4,\n 3, 7, 6, 5]",
       "[['8', '1', '2'], [' ', '4', '3'], ['7', '6', '5']]", R"(["8 1 2", "0 4 3", "7 6 5"])", "[\"812043765\"]",
       R"({"id": 7, "moves": [1, 2, 3, 4], "tiles": [8, 1, 2, null, 4, 3, 7, 6, 5], "cost": [30, 40]})",
       R"({"name": "a [b", "data": {"items": [{"state": "8 1 2/0 4 3/7 6 5"}]}})", "([8,1,2,0,4,3,7,6,5], 21)",
       R"({"start": [8,1,2,0,4,3,7,6,5], "path": [[8,1,2,0,4,3,7,6,5], [0,1,2,8,4,3,7,6,5]]})",
       "[np.int64(8), np.int64(1), 2, 0, 4, 3, 7, 6, np.int64(5)]", "Boards (see\n8 1 2 0 4 3 7 6 5"},
      {kEight});
  expect_all_read_as(
      {"[[8,1,2,0,4,3,7,6,5],[1,2,3,4,5,6,7,0,8]]", "[[[8,1,2],[0,4,3],[7,6,5]],\n[[1,2,3],[4,5,6],[7,0,8]]]",
       R"({"count": 2, "boards": ["812043765", "123456708"]})", R"({"p1": "812043765", "p2": "123456708"})"},
      {kEight, "1 2 3/4 5 6/7 0 8"});
  EXPECT_THAT(read_texts(R"({"tiles": [1,2,3,4,5,0], "width": 2, "height": 3})"), ElementsAre("1 2/3 4/5 0"));
}

TEST(Reader, SkipsBoardsInBlockComments) {
  expect_all_read_as(
      {"/* 1 2 3 0\n3 2 1 0 */\n8 1 2 0 4 3 7 6 5", "/* 1 2 3 0 */ /**/ 8 1 2 0 4 3 7 6 5",
       "int boards[][9] = { /* was\n {1,2,3,4,5,6,7,8,0},\n*/ {8,1,2,0,4,3,7,6,5},\n};", "8 1 2/* 4 3/7 6 5"},
      {kEight});
  EXPECT_THAT(read_texts("8 1 2 0 4 3 7 6 5\n/* old\n1 2/3 0"),
              ElementsAre("refused: in:2: the comment /* is never closed"));
}

TEST(Reader, ReadsCsv) {
  expect_all_read_as({"id,whatever,n\n1,8 1 2 0 4 3 7 6 5,2\n2,123456780,3",
                      "t9,t8,t7,t6,t5,t4,t3,t2,t1\n5,6,7,3,4,0,2,1,8\n0,8,7,6,5,4,3,2,1",
                      "Board;Note\n812043765;\"a\nb\"\n123456780;c",
                      "id,t1,t2,t3,t4,t5,t6,t7,t8,t9,n\n5,8,1,2,,4,3,7,6,5,8\n0,1,2,3,4,5,6,7,8,,1",
                      "puzzle,grid\na,\"[[8 1 2]\n [0 4 3]\n [7 6 5]]\"\nb,\"[[1 2 3]\n [4 5 6]\n [7 8 0]]\"",
                      ",0,1,2,3,4,5,6,7,8\n0,8,1,2,0,4,3,7,6,5\n1,1,2,3,4,5,6,7,8,0",
                      "| n | board |\n|---|---|\n| 1 | 812043765 |\n| 2 | 123456780 |",
                      "A title, too\n\nid,board\n1,812043765\n,\nid,board\n2,123456780\nTotal,"},
                     {kEight, kOtherEight});
}

TEST(Reader, ReadsItsOwnResultsBack) {
  const std::string columns = "index,board,status,length,moves,optimal,lower_bound,expanded,generated,ms,error\n";
  const std::string csv = columns + "1,,invalid,,,,,,,,\"a:1: no, never\"\n2,1 2 0 3,solved,1,R,true,1,1,1,0.1,\n";
  const std::string jsonl =
      R"({"index":1,"status":"invalid","error":"a:1: no, never"})"
      "\n"
      R"({"index":2,"board":"1 2 0 3","status":"solved","length":1,"moves":"R","optimal":true,"lower_bound":1})";
  for (const std::string& text : {csv, jsonl}) {
    const std::vector<Entry> entries = read_entries(text_source(text));
    ASSERT_EQ(entries.size(), 2) << text;
    EXPECT_THAT(entries[0].error, HasSubstr("there is no board (a:1: no, never)"));
    EXPECT_EQ(entries[1].board->size(), (Size{4, 1}));
  }
}

TEST(Reader, TakesGoalsFromTheInput) {
  const auto goals = [](const std::string& text) {
    Texts names;
    for (const Entry& entry : read_entries(text_source(text)))
      names.push_back(entry.goal ? entry.goal->to_string() : "none");
    return names;
  };
  EXPECT_THAT(goals("1 2\n3 0\n# Goal: Blank-First,,\n1 2/3 0\n#goal=3 2/1 0\n1 2/3 0"),
              ElementsAre("none", "first", "3 2/1 0"));
  EXPECT_THAT(goals(R"({"boards": ["1 2/3 0", "1 2/0 3"], "goal": "snail"})"), ElementsAre("snail", "snail"));
  EXPECT_THAT(goals("start,target\n1 2 3/4 5 0,0 1 2 3 4 5"), ElementsAre("0 1 2/3 4 5"));
  EXPECT_THAT(read_texts("# goal: frist\n1 2/3 0"),
              ElementsAre(HasSubstr("refused: in:1: in the goal, \"frist\" is not")));
}

TEST(Reader, ReadsPositionsOfTiles) {
  const std::string board =
      "3 2\nstarting positions for each tile:\n4\n0\n1\n2\n3\n5\ngoal positions:\n5\n0\n1\n2\n3\n4\n";
  const std::vector<Entry> entries = read_entries(text_source(board + board));
  ASSERT_EQ(entries.size(), 2);
  EXPECT_EQ(entries[1].board->to_string(), "1 2 3/4 0 5");
  EXPECT_EQ(entries[1].goal->to_string(), "1 2 3/4 5 0");
  EXPECT_THAT(read_texts(board.substr(0, board.size() - 2) + board),
              ElementsAre("in:2: in the goal, the 5 goal positions do not fill the board", "1 2 3/4 0 5"));
}

TEST(Reader, NamesTheFlagThatSettlesADoubt) {
  EXPECT_THAT(read_texts("1 2 3 4 5 0"), ElementsAre(HasSubstr("a 3x2 or a 2x3 board: say which with --size")));
  EXPECT_THAT(read_texts("1 2 3 4 5 0", with_size({2, 3})), ElementsAre("1 2/3 4/5 0"));
  EXPECT_THAT(read_texts("1 2 3 4 5 6 7 8 0 9"), ElementsAre(HasSubstr("--size")));
  EXPECT_THAT(read_texts("1 2 3 4 5 6 7 8 0 9", with_size({3, 3})), ElementsAre(kOtherEight));

  EXPECT_THAT(read_texts("5 8 1 2 0 4 3 7 6 5"), ElementsAre(HasSubstr("--column 1 or --column 2")));
  EXPECT_THAT(read_texts("5 8 1 2 0 4 3 7 6 5", with_column("2")), ElementsAre(kEight));
  EXPECT_THAT(read_texts("5 8 1 2 0 4 3 7 6 5\n6 8 1 2 0 4 3 7 6 5"), ElementsAre(kEight, kEight));

  const std::string pair = "8 1 2 0 4 3 7 6 5;1 2 3 4 5 6 7 8 0";
  EXPECT_THAT(read_texts(pair), ElementsAre(HasSubstr("--column 1 or --column 10")));
  EXPECT_THAT(read_texts(pair, with_column("1")), ElementsAre(kEight));
  EXPECT_THAT(read_texts(pair, with_column("10")), ElementsAre(kOtherEight));
  EXPECT_THAT(read_texts("one;two\n" + pair), ElementsAre(HasSubstr("choose one with --column")));
  EXPECT_THAT(read_texts("one;two\n" + pair, with_column("Two")), ElementsAre(kOtherEight));
  EXPECT_THAT(read_texts("one;two\n" + pair, with_column("six")), ElementsAre(HasSubstr("has no column \"six\"")));
}

TEST(Reader, TellsOnceOfAnotherNumbering) {
  const auto notices = [](const char* text) { return Reading(text_source(text), {}).notices; };
  EXPECT_THAT(notices("1 2/3 4\n2 1/3 4\n3 8 1 2 0 4 3 7 6 5"), ElementsAre(HasSubstr("in:1: there is no 0")));
  EXPECT_THAT(notices("0 1/2 -1\n1 0/-1 2"), ElementsAre(HasSubstr("in:1: the tiles count from 0")));
}

TEST(BoardParse, TakesExactlyOneBoard) {
  for (const char* text : {"0", "1 0", "1 0 2", "1/0", "2/0/1", "2/0/1/3", "1 2/3 0", "1 2/3 4/5 0"})
    EXPECT_EQ(Board::parse(text).to_string(), text);
  EXPECT_EQ(Board::parse("[[8, 1, 2], [None, 4, 3], [7, 6, 5]]").to_string(), kEight);
  for (const char* text :
       {"", "board", "1 2/3 0\n1 2/3 0", "1 2 3 4 5 6 7 8 0 5", "1 2 3/4 5 6/7 8 0 12", "1 2 3 4 5 0"}) {
    EXPECT_THROW(Board::parse(text), std::invalid_argument) << text;
  }
}

TEST(Printable, EscapesWhatCouldSteerATerminal) {
  const std::string safe = printable("é\t\x1b[2J\xc2\x9b\xff\n");
  EXPECT_EQ(safe, "é\\x09\\x1b[2J\\xc2\\x9b\\xff\\x0a");
  EXPECT_EQ(printable(safe), safe);
}

}  // namespace
}  // namespace slidestar::test
