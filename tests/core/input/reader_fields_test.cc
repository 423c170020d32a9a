// The other fields of a record: --keep carries them, and nothing in them disturbs the board.
#include <absl/strings/str_replace.h>
#include <fmt/format.h>
#include <fmt/ranges.h>
#include <gmock/gmock.h>

#include <numeric>

#include "support/reading.h"

namespace slidestar::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

TEST(ReaderKeep, CarriesFieldsAsText) {
  EXPECT_THAT(questions(R"({"id": [11, 12], "board": ["<s>", "<s>"]})", {.keep = {"id"}}),
              ElementsAre(testing::EndsWith(" + 11"), testing::EndsWith(" + 12")));
  const auto kept = [](const char* form) { return questions(form, {.keep = {"ID", "note"}}); };
  const std::string board = kEight;
  EXPECT_THAT(kept("id,board,note\n007,<s>,\"a \"\"b\"\",\n1,c\"\n8,,x"),
              ElementsAre(board + " + 007 + a \"b\",\n1,c", "in:4: there is no board + 8 + x"));
  EXPECT_THAT(kept(R"({"note": "\u00e9\ud83d\ude00\"\\\/ // #", "board": "<s>", "id": 1.50})"),
              ElementsAre(board + " + 1.50 + é😀\"\\/ // #"));
  EXPECT_THAT(kept(R"({"meta": {"id": "a"}, "note": [1, 2], "boards": ["<s>"]})"),
              ElementsAre(board + " + a + [1, 2]"));
  EXPECT_THAT(kept(R"({"id": {"0": "a", "1": "b"}, "note": {"1": "c"}, "board": {"0": "<s>", "1": "<s>"}})"),
              ElementsAre(board + " + a + nothing", board + " + b + c"));
  EXPECT_THAT(kept("id, board, note\n A1 , <s>, x"), ElementsAre(board + " + A1 + x"));
}

TEST(ReaderKeep, RefusesANameThatNoBoardHasAndTextThatIsNotUtf8) {
  const auto kept = [](const char* form) { return questions(form, {.keep = {"idd"}}); };
  EXPECT_THAT(kept("id,board\n1,<s>"), ElementsAre("refused: in:1: the header has no column \"idd\""));
  for (const char* form : {R"({"id": 1, "board": "<s>"})", "<s>"}) {
    EXPECT_THAT(kept(form), ElementsAre(HasSubstr("no board has a column or key \"idd\""))) << form;
  }
  EXPECT_THAT(kept("idd,board\na,<s>\nJos\uFFFD,<s>"),
              ElementsAre(HasSubstr("refused: in:3: the text of \"idd\" is not UTF-8")));
}

TEST(ReaderKeep, NeverGivesABoardTheValueOfAnother) {
  const auto ids = [](const std::string& list) {
    return questions(R"({"id": )" + list + R"(, "boards": ["<s>", "<s>"]})", {.keep = {"id"}});
  };
  const std::string board = kEight;
  EXPECT_THAT(ids(R"(["day 1, am", "day 1, pm"])"), ElementsAre(board + " + day 1, am", board + " + day 1, pm"));
  EXPECT_THAT(ids("[[61, 72], [83, 94]]"), ElementsAre(board + " + [61, 72]", board + " + [83, 94]"));
  EXPECT_THAT(ids(R"(["a", "puzzle 2"])"), ElementsAre(board + " + a", board + " + puzzle 2"));
  EXPECT_THAT(ids(R"(["puzzle 1", "b"])"), ElementsAre(board + " + puzzle 1", board + " + b"));
  for (const char* const misfit : {"[1]", "[1, 2, 3]", R"({"7": "a", "8": "b"})"}) {
    EXPECT_THAT(ids(misfit), ElementsAre(HasSubstr("refused: "))) << misfit;
  }

  // These boards are too many to be held back, so their places in the list are lost.
  constexpr int kCount = 100'000;
  std::vector<int> numbers(kCount);
  std::iota(numbers.begin(), numbers.end(), 0);
  const Texts many = questions(fmt::format(R"({{"id": [{}], "boards": [{}]}})", fmt::join(numbers, ","),
                                           fmt::join(Texts(kCount, "[<s,>]"), ",")),
                               {.keep = {"id"}});
  EXPECT_THAT(many, ElementsAre(HasSubstr("--keep cannot match \"id\" with so many boards")));
}

TEST(ReaderKeep, KeepsEveryValueOfAList) {
  const auto kept = [](const std::string& list) {
    return questions(R"({"board": "<s>", "tags": )" + list + "}", {.keep = {"tags"}});
  };
  const std::string board = kEight;
  EXPECT_THAT(kept(R"(["set 1", "easy"])"), ElementsAre(board + " + [set 1, easy]"));
  EXPECT_THAT(kept(R"(["easy", "set 1"])"), ElementsAre(board + " + [easy, set 1]"));
  EXPECT_THAT(kept("[61, [72, 83], 94, 95]"), ElementsAre(board + " + [61, [72, 83], 94, 95]"));
  EXPECT_THAT(kept("[\n  [72, 83],\n]"), ElementsAre(board + " + [[72, 83]]"));
}

// A search that visited each level twice would not end.
TEST(ReaderKeep, FindsAFieldAtAnyDepth) {
  std::string nested = R"({"id": 7})";
  for (int depth = 0; depth < 60; ++depth) nested = fmt::format(R"({{"a": {}}})", nested);
  EXPECT_THAT(questions(R"({"board": "<s>", "meta": )" + nested + "}", {.keep = {"id"}}),
              ElementsAre(testing::EndsWith(" + 7")));
}

TEST(ReaderStandards, ReadsValidCsvAndJsonWhateverIsInTheirOtherFields) {
  const Texts notes = {"/* draft",
                       "# 1",
                       "// x",
                       "{",
                       "[1, 2",
                       "]",
                       "(define (problem x",
                       "goal: first",
                       R"(a \"b\")",
                       "“a”, b",
                       "'",
                       "size: 2x2",
                       "Total",
                       "1 2 3",
                       "x\\ny",
                       "%",
                       "starting positions for each tile:",
                       "＂",
                       "board",
                       "\u2028"};
  for (const std::string& note : notes) {
    const std::string cell = absl::StrReplaceAll(note, {{"\\\"", "\"\""}, {"\\n", "\n7,1 2 3\n"}});
    const std::string quoted = cell.find_first_of(",\"\n") == std::string::npos ? cell : '"' + cell + '"';
    for (const std::string& form :
         {fmt::format("note,board\n{0},<s>\n{0},<s>\n", quoted), fmt::format("board,note\n<s>,{0}\n<s>,{0}\n", quoted),
          fmt::format("note,p\n{0},<s>\n\"{1}\",<s>\n", quoted, cell),
          fmt::format("{{\"note\": \"{0}\", \"board\": \"<s>\"}}\n{{\"{0}.\": 1, \"tiles\": [<s,>], \"x\": [\"{0}\"]}}",
                      note),
          fmt::format("[\n{{\n\"note\"\n:\n\"{0}\"\n,\n\"p\"\n:\n[\n<s,>\n]\n}}\n,\n{{\"p\":\"<s>\",\"x\":[[],{{}},-1e-"
                      "3,true]}}]",
                      note)}) {
      if (note == "x\\ny" || note == "board" || note == "goal: first") {
        EXPECT_EQ(std::ranges::count(read_texts(filled(form)), kEight), 2) << form;
      } else {
        EXPECT_THAT(read_texts(filled(form)), ElementsAre(kEight, kEight)) << form;
      }
    }
  }
  EXPECT_THAT(read_texts(filled("id,board\n1,<s>\n\"2,<s>\n3,<s>\n\"4\",<s>")),
              ElementsAre(kEight, "in:3: a quote is never closed", kEight, kEight));
}

}  // namespace
}  // namespace slidestar::test
