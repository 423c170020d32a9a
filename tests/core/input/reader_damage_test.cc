// What the reader makes of damaged boards, one example each.
#include <fmt/format.h>
#include <gmock/gmock.h>

#include <algorithm>

#include "support/reading.h"

namespace slidestar::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

std::string repeated(const std::string& text, int times) {
  std::string all;
  while (times-- > 0) all += text;
  return all;
}

TEST(ReaderDamage, NamesTheLineAndTheCauseOfDamage) {
  const std::vector<std::pair<const char*, const char*>> cases = {
      {"1 2 3 4 5 6 7 7 0", "in:1: tile 7 is doubled, and tile 8 is missing"},
      {"1 2 3 4 5 6 7 8 0 10 11 12 13 14 15", "in:1: a 4x4 board needs 16 tiles, not 15: tile 9 is missing"},
      {"1 2 3 4 five 6 7 8 0", "in:1: \"five\" is not a tile"},
      {"1 2 3 4 5 6 7 8 -2", "in:1: tile -2 is out of range (0 to 8), and the blank is missing"},
      {"1 2 3 4 5.5 6 7 8 0", "in:1: \"5.5\" is not a tile"},
      {"1 2 3/4 5/7 8 0", "in:1: row 2 has 2 tiles, not 3: tile 6 is missing"},
      {"#REF!,2,3,4,5,6,7,8,0", "in:1: a 3x3 board needs 9 tiles, not 8: tile 1 is missing"},
      {"1,2,3,NA,5,6,7,8,0", "in:1: \"NA\" is not a tile"},
      {"1,2,3,#DIV/0!,5,6,7,8,0", "in:1: \"#DIV/0!\" is not a tile"},
      {"123456770", "in:1: tile 7 is doubled, and tile 8 is missing"},
      {"\n1 2 3\n4 42 6\n7 8 0",
       "in:3: tile 42 is out of range (0 to 8), and tile 5 is missing (the board starts on line 2)"},
      {"4\n1 2 3 4\n5 6 7 8\n9 10 11 0", "in:2: a 4x4 board needs 16 tiles, not 12: tile 12 is missing"},
      {"[[1,2,3],[4,5,6],[7,8,0]", "in:1: the bracket [ is never closed"},
      {"board,n\n\"1 2 3 4 5 6 7 8 0,3", "in:2: a quote is never closed"},
      {"board,n\nnonsense,3", "in:2: \"nonsense\" is not a board"},
      {"1 2 3 four five 6 7 8 0", "in:1: \"four\" is not a tile"},
      {"1 2 3 4 \x1b\a 6 7 8 0", R"(in:1: "\x1b\x07" is not a tile)"},
  };
  for (const auto& [text, error] : cases) EXPECT_THAT(read_texts(text), ElementsAre(error)) << text;
}

TEST(ReaderDamage, GivesEachDamagedLineOrElementAnEntryOfItsOwn) {
  const Texts damaged = {
      "1 2 3", "1 2 3 4 5 6 7 8", "0 0 0 0 0 0 0 0 0", "99 98 97", "20 21 22 23 24 25 26 27 28", "1 2 3 4 5 6 7 7 0"};
  for (const std::string& line : damaged) {
    const std::string good = "\n8 1 2 0 4 3 7 6 5\n";
    EXPECT_THAT(read_texts(fmt::format("{0}{1}{0}{1}", line, good)),
                ElementsAre(HasSubstr("in:1: "), kEight, HasSubstr("in:3: "), kEight))
        << line;
  }
  EXPECT_EQ(read_texts("8 1 2 0 4 3 7 6 5\n1 2 3\n1 2 3 4 5 6 7 8\n1 2 3 4 5 6 7 8 0 0").size(), 4);
  for (const char* text : {"[[8,1,2,0,4,3,7,6,5], []]", R"([{"board": "812043765"}, {"board": null}])"}) {
    EXPECT_THAT(read_texts(text), ElementsAre(kEight, HasSubstr("there is no board"))) << text;
  }
}

TEST(ReaderDamage, RefusesGridsWithoutGapsThatALostOrRepeatedRowMayHaveShifted) {
  const std::string whole = "1 2 3\n4 5 6\n7 8 0\n";
  for (const char* damage : {"4 0 5\n7 8 6\n", "7 8 0\n"}) {
    EXPECT_THAT(read_texts(whole + damage + repeated(whole, 300)), ElementsAre(HasSubstr("may have shifted")));
    const std::string set_off = whole + "\n" + damage + repeated("\n" + whole, 2);
    EXPECT_THAT(read_texts(set_off), ElementsAre(kOtherEight, HasSubstr("in:5: "), kOtherEight, kOtherEight));
  }
}

TEST(ReaderDamage, NeverMendsABoardWithItsIndex) {
  // Each second line holds all nine tiles only together with its index.
  for (const char* damaged : {"2 8 1 0 4 3 7 6 5", "2 8 1 0 4 3 7 6 5 5"}) {
    EXPECT_THAT(read_texts(std::string("1 1 2 3 4 5 6 7 8 0\n") + damaged),
                ElementsAre(kOtherEight, HasSubstr("in:2: ")));
  }
}

TEST(ReaderDamage, GoesOnAfterATornLine) {
  for (const char* form :
       {R"({"board": [8,1,2,0,4,3,7,6,5], "n": 1})", "[[8,1,2],[0,4,3],[7,6,5]]", "[8,1,2,0,4,3,7,6,5]"}) {
    const std::string line = form;
    for (std::size_t kept = 6; kept < line.size(); ++kept) {
      EXPECT_THAT(read_texts(fmt::format("{0}\n{1}\n{0}", line, line.substr(0, kept))),
                  ElementsAre(kEight, HasSubstr("in:2: "), kEight))
          << line.substr(0, kept);
    }
  }
}

TEST(ReaderDamage, CutsALongQuotationBetweenCharacters) {
  EXPECT_THAT(read_texts("board,n\nz" + repeated("é", 30) + ",3"),
              ElementsAre("in:2: \"z" + repeated("é", 20) + "...\" is not a board"));
}

}  // namespace
}  // namespace slidestar::test
