// Whatever looks like a board, a goal or a piece of one is used, or else stops the reading and names a flag.
#include <fmt/format.h>
#include <gmock/gmock.h>

#include "support/reading.h"

namespace slidestar::test {
namespace {

using testing::AllOf;
using testing::Each;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::Not;
using testing::SizeIs;
using testing::StartsWith;

auto is_refusal(int line, const std::string& flag) {
  return ElementsAre(AllOf(StartsWith(fmt::format("refused: in:{}: ", line)), HasSubstr(flag)));
}
auto has_only_boards() { return Each(Not(HasSubstr("in:"))); }

TEST(ReaderDoubts, AGoalThatWouldGoUnusedIsRefusedUntilTheFlagSettlesIt) {
  const std::vector<std::pair<const char*, int>> cases = {
      {"Goal: blank in the top left\n<s>", 1},
      {"# target = blank at the start\n<s>", 1},
      {"The goal has its blank in the middle\n<s#>", 1},
      {"**Goal state:** see above\n<s#>", 1},
      {"<s>\nAll for the goal that Korf uses", 2},
      {"#solution type = zero first\n<s>", 1},
      {"Goal:\nthe usual one\n<s#>", 1},
      {"# Goal:\n#  1 2 3\n#  8 0 4\n#  7 6 5\n<s>", 2},
      {"Goal: 22\n<s>", 1},
      {"<s>\nGoal:", 2},
      {"Reach this goal: <g>\nstart: <s>", 1},
      {"<s>,snail", 1},
      {"# Solve to goal <g>\n<s>", 1},
      {"Move the tiles to reach the goal:\n<g#>\nPuzzle 1:\n<s#>Puzzle 2:\n<s#>", 1},
      {R"({"columns": ["board", "goal"], "data": [["<s>", "first"]]})", 1},
      {"print(\"Start:\", [<s,>])\nprint(\"Goal:\", [<g,>])", 2},
      {"/* goal: first */\n<s>", 1},
      {"boards = [  # goal: first\n<s[]>]", 1},
      {"# goal: first\n<s>\nNow the goal has the blank in the middle\n<s>", 3},
      {"<s> # goal: snail", 1},
      {"<s>\n<s>\n<s>\n# goal: first", 4},
      {"<s>\n<s>\n<s>\ngoal: <g>", 4},
      {"goal: first\ngoal: snail\n<s>", 2},
      {"goal: first\nstart: <s>\ngoal: frist\n<s>", 3},
      {"start: <s>\ngoal: <g>\nstart: <s>", 3},
      {R"({"board": "<s>", "order": "snail"})", 1},
      {R"({"starts": ["<s>", "<s>", "<s>"], "goals": ["<g>", "<g>"]})", 1},
      {"name,board\nstart,<s>\ngoal,<g>", 3}};
  for (const auto& [form, line] : cases) {
    EXPECT_THAT(questions(form), is_refusal(line, "--goal")) << form;
    EXPECT_THAT(questions(form, {.goal = Goal::first()}), has_only_boards()) << form;
  }
}

TEST(ReaderDoubts, TwoBoardsThatMayBeAStartAndItsGoalAreRefusedUntilAFlagSaysWhich) {
  const std::string other = "1 2 3/8 4 0/7 6 5";
  const std::vector<std::pair<std::string, int>> cases = {
      {"<s#>\n1 2 3\n8 4 0\n7 6 5", 5},
      {"3\n<s#>1 2 3\n8 4 0\n7 6 5", 5},
      {"inicio: <s>\nobjetivo: " + other, 2},
      {"Anfang\n<s>\nZiel\n" + other, 4},
      {"# von\n<s>\n# nach\n" + other, 4},
      {"start = [<s,>]\nwanted = [[1,2,3],[8,4,0],[7,6,5]]", 2},
      {"[[8 1 2]\n [0 4 3]\n [7 6 5]]\n[[1 2 3]\n [8 4 0]\n [7 6 5]]", 4},
      {"<s>\n<g>", 2},
      {"Start: <s>\nZiel: <g>\nStart: <s>\nZiel: <g>", 2},
      {"[<s[]>, <g[]>]", 1},
      {R"({"a": "<s>", "b": "<g>"})", 1},
      {"task(1, s(<s,>), s(<g,>)).", 1},
      {"[[<s[]>, <g[]>], [<s[]>, <g[]>]]", 1}};
  for (const auto& [form, line] : cases) {
    EXPECT_THAT(questions(form), is_refusal(line, "--pairs")) << form;
    const Texts both = questions(form, {.goal = Goal::last()});
    EXPECT_THAT(both, has_only_boards()) << form;
    EXPECT_THAT(questions(form, {.pairs = true}),
                AllOf(SizeIs(both.size() / 2), Each(StartsWith(kEight + std::string(" > ")))))
        << form;
  }
  EXPECT_THAT(questions("[<s[]>, <s[]>]\n[<s[]>, <s[]>]"), is_refusal(2, "--pairs"));
}

TEST(ReaderDoubts, BareLinesACountAGoalOrRecordsShowThatTwoBoardsAreTwo) {
  for (const char* form :
       {"<s>\n<s>", "# made by a script\n<s>\n\n<s>", "<s[]>\n<s[]>", "1 <s> 22\n2 <s> 22", "p1: <s>\np2: <s>",
        "2\n<s#><g#>", "3 3 2\n<s#>\n<g#>", "# goal: last\n<s#>\n<g#>", "id,board\n1,<s>\n2,<g>",
        R"({"boards": [<s[]>, <g[]>]})", "Puzzle 1:\n<s#>Puzzle 2:\n<g#>", "<s#>\n1 2\n3 0"}) {
    EXPECT_THAT(questions(form), AllOf(SizeIs(2), has_only_boards())) << form;
  }
}

TEST(ReaderDoubts, NamesBelowTheirBoardsAreRefused) {
  EXPECT_THAT(questions("<g#>Goal\n\n<s#>Start\n"), is_refusal(9, "above its board"));
}

TEST(ReaderDoubts, ABoardThatWouldGoUnusedIsRefused) {
  for (const char* form : {"start,via\n<s>,<g>", "a,start\n<g>,<s>", "start,via\n<s>,\n<s>,<g>",
                           R"({"board": "<s>", "start": "<s>", "next": <g[]>})",
                           R"({"prompt": "Make <g> out of <s>.", "start": "<s>", "other": "<g>"})"}) {
    EXPECT_THAT(questions(form), ElementsAre(AllOf(StartsWith("refused: "), HasSubstr("--column")))) << form;
    EXPECT_THAT(questions(form, with_column("start")), Each(kEight)) << form;
  }
  for (const char* form : {R"({"board": "<s>", "grid": <s[]>})", R"({"board": "<s>", "path": [<s[]>, <g[]>]})",
                           R"({"board": "<s>", "seed": 123456780, "order": [0, 1, 2, 3]})"}) {
    EXPECT_THAT(questions(form), ElementsAre(kEight)) << form;
  }
}

TEST(ReaderDoubts, ASizeOrAHeaderInDoubtIsRefusedUntilTheSizeIsGiven) {
  const std::vector<std::tuple<const char*, int, Size>> cases = {{"3 2\n1 2 3 4 0 5", 1, {2, 3}},
                                                                 {"0,1,2,3,4,5,6,7,8\n<s,>\n<s,>", 1, {3, 3}},
                                                                 {"\n0\t1\t2\t3\t4\t5\t6\t7\t8\n<s>", 2, {3, 3}}};
  for (const auto& [form, line, size] : cases) {
    EXPECT_THAT(questions(form), is_refusal(line, "--size")) << form;
    EXPECT_THAT(questions(form, with_size(size)), has_only_boards()) << form;
  }
  EXPECT_THAT(questions("<s#>\n1 2 3\n4 5 0\n\n<s#>"), is_refusal(5, "--size"));
  EXPECT_THAT(questions("1 2 3\n4 5 0\n\n<s#>\n<s#>"), is_refusal(1, "--size"));
  EXPECT_THAT(questions("<s#>\n# size: 3x2\n1 2 3\n4 5 0\n# size: 3x3\n<s#>"), AllOf(SizeIs(3), has_only_boards()));
  EXPECT_THAT(questions("board,w,h\n1 2 3 4 5 6 7 8 9 10 11 0 13 14 15 12,2,8"),
              ElementsAre("1 2 3 4/5 6 7 8/9 10 11 0/13 14 15 12"));
}

TEST(ReaderDoubts, APipeIsAnsweredAtOnceAndToldOfALateGoal) {
  EXPECT_THAT(questions("<s>\n<s>\n# goal: first\n", {.origin = Origin::kPipe}),
              ElementsAre(kEight, kEight, HasSubstr("the earlier answers may be for another goal")));
  EXPECT_THAT(questions("Goal: as in the book\n<s>\n", {.origin = Origin::kPipe}), is_refusal(1, "--goal"));
  EXPECT_THAT(read_texts(filled("<s#>\n<g#>\n"), {.origin = Origin::kPipe}).back(), HasSubstr("--pairs"));
}

TEST(ReaderDoubts, AListThatIsReadInPartsKeepsItsOneGoalAndRefusesOtherSettings) {
  const auto many = [](const std::string& element, int count = 40'000) {
    std::string all = absl::StrReplaceAll(element, {{"#", "0"}});
    for (int i = 1; i < count; ++i) all += "," + absl::StrReplaceAll(element, {{"#", std::to_string(i)}});
    return all;
  };
  const std::string boards = R"("boards": [)" + many(R"("1 0/2 3")", 60'000) + "]";
  EXPECT_THAT(questions(R"({"goals": [)" + many(R"("first")", 9000) + "], " + boards + "}"),
              is_refusal(1, "a record for each"));
  EXPECT_THAT(questions("{" + boards + R"(, "metric": "multi"})", {.goal = Goal::last()}), is_refusal(1, "move it up"));
  EXPECT_THAT(questions("[" + many("812043765") + "]"), is_refusal(1, "too long for a board"));
  const Texts keyed =
      questions("{" + many(R"("k#": 1)", 70) + R"(, "goal": "first", )" + many(R"("b#": [1,0,2,3])") + "}");
  EXPECT_EQ(std::ranges::count(keyed, "1 0/2 3 > 0 1/2 3"), 40'000);
}

TEST(ReaderDoubts, AGoalInAFarColumnIsRead) {
  std::string header = "board";
  for (int column = 0; column < 5000; ++column) header += column % 2 == 0 ? ",a" : ",b";
  EXPECT_THAT(questions(header + ",goal\n<s>" + std::string(5000, ',') + ",<g>"),
              ElementsAre(HasSubstr(" > 1 2 3/8 0 4")));
}

}  // namespace
}  // namespace slidestar::test
