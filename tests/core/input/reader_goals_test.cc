// Names of starts and goals in every form, --pairs and partial goals.
#include <absl/strings/str_replace.h>
#include <fmt/format.h>
#include <gmock/gmock.h>

#include "support/reading.h"

namespace slidestar::test {
namespace {

using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;

constexpr const char* kQuestion = "8 1 2/0 4 3/7 6 5 > 1 2 3/8 0 4/7 6 5";

void expect_question(const std::string& form, bool pairs = false, std::size_t times = 1) {
  for (const Origin origin : {Origin::kFile, Origin::kPipe}) {
    EXPECT_EQ(questions(form, {.origin = origin, .pairs = pairs}), Texts(times, kQuestion))
        << filled(form) << (origin == Origin::kPipe ? " in a pipe" : "");
  }
}

TEST(ReaderGoals, ANameIsANameInEveryFormAndOrder) {
  const std::vector<std::pair<std::string, std::string>> names = {{"start", "goal"},
                                                                  {"initial_state", "goal_state"},
                                                                  {"startState", "solutionState"},
                                                                  {"PUZZLE", "END"},
                                                                  {"board", "target"},
                                                                  {"Initial", "FinalState"},
                                                                  {"initialstate", "goalstate"},
                                                                  {"start1", "goal1"},
                                                                  {"scrambled", "solved_board"},
                                                                  {"source", "destination"}};
  const Texts statements = {"{}: <x>\n",
                            "{} = <x[]>\n",
                            "{}=[<x,>];\n",
                            "{}:\n<x#>\n",
                            "{}:\n3\n<x#>",
                            "{} <x>\n",
                            "{}([<x,>]).\n",
                            "(defvar *{}* '(<x>))\n",
                            "(define {}\n  '(<x>))\n",
                            "{},<x,>\n",
                            "const int {}[3][3] = <x[]>;\n",
                            "final int[] {} = {{<x,>}};\n",
                            "{} = np.array(<x[]>)\n",
                            "self.{}: list[int] = [\n  <x,>\n]\n",
                            "{}:\n  - <x>\n",
                            "{} = \"<x>\"\n",
                            "== {}: ==\n<x#>"};
  for (const auto& [start, goal] : names) {
    for (const std::string& statement : statements) {
      const auto written = [&](const std::string& name, const char* which) {
        return absl::StrReplaceAll(fmt::format(fmt::runtime(statement), name), {{"<x", which}});
      };
      expect_question(written(start, "<s") + written(goal, "<g"));
      expect_question(written(goal, "<g") + written(start, "<s"));
      expect_question(written(start, "<s") + written(goal, "<g") + written(start, "<s") + written(goal, "<g"), false,
                      2);
    }
    for (const char* form :
         {R"({{"{0}": <s[]>, "{1}": [<g,>]}})", R"({{"{1}": "<g>", "{0}": "<s>"}})",
          R"({{"a": {{"b": {{"{1}": <g[]>}}}}, "c": [{{"{0}": [<s,>]}}]}})",
          R"({{"{0}": {{"tiles": [<s,>]}}, "{1}": {{"tiles": [<g,>]}}}})", "{0},{1}\n<s>,<g>", "#;{1};{0}\n1;<g,>;<s,>",
          "{0}: <s> {1}: <g>", "{1}=[<g,>], {0}=[<s,>]", "solve({1}=[<g,>], {0}=[<s,>])", "{0} = <s[]>; {1} = <g[]>"}) {
      expect_question(fmt::format(fmt::runtime(form), start, goal));
    }
  }
}

TEST(ReaderGoals, ReadsHeadingsAndOtherSpellings) {
  for (const char* form :
       {"Start state\n<s#>Final state:\n<g#>",
        "# start\n<s#># goal\n<g#>",
        "The initial board is\n<s#>\nThe goal is\n<g#>",
        "Initial State 1\n-----\n<s#>\nGoal State 1\n-----\n<g#>",
        "start: <s>\nsolution: <g>",
        "start: <s>\ngoal: snail",
        "Our goal is a spiral\n<s>",
        "Goal:\nsnail\n<s>",
        "\uFEFFgoal,start\n<g>,<s>",
        "cfg['start'] = [<s,>]\ncfg[\"goal\"] = [<g,>]",
        "Node start = new Node(new int[]{<s,>});\nNode goal = new Node(new int[]{<g,>});",
        "#define START {<s,>}\n#define GOAL {<g,>}",
        "; start\n<s#>\n; goal\n<g#>",
        "# goal: 123804765 (blank in the middle)\n# That is the goal of the book.\n<s>",
        "start, goal = [<s,>], [<g,>]",
        "start([<s,>]).\ngoal(snail).",
        "goal = 'snail'\n<s>",
        "start,,\n8,1,2\n0,4,3\n7,6,5\ngoal,,\n1,2,3\n8,0,4\n7,6,5",
        "start:\n  - [8, 1, 2]\n  - [0, 4, 3]\n  - [7, 6, 5]\ngoal:\n  - [1, 2, 3]\n  - [8, 0, 4]\n  - [7, 6, 5]",
        "{\"start\": [<s,>]}\n{\"goal\": [<g,>]}",
        "{\"goal\": \"snail\"}\n{\"board\": [<s,>]}",
        R"({"from": "<s>", "to": "<g>"})",
        R"({"puzzle": [<s,>], "solution": [<g,>]})",
        R"({"board": [<s,>], "goal": [<g,>], "goal_distance": 5, "end_time": "9:30"})",
        "s0,s1,s2,s3,s4,s5,s6,s7,s8,goal0,goal1,goal2,goal3,goal4,goal5,goal6,goal7,goal8\n<s,>,<g,>",
        "# board,goal\n<s>,snail",
        "start 812b43765\ngoal 1238b4765",
        "start: 812 043 765\ngoal: 123 804 765",
        "puzzle = [<s,>]\nsolution = [<g,>]",
        "Solved:\n<g#>Scrambled:\n<s#>",
        "Start (3x3):\n<s#>Goal tiles (0 is blank):\n<g#>",
        "goal, start = [<g,>], [<s,>]",
        "start: List[List[int]] = <s[]>\ngoal: List[List[int]] = <g[]>",
        "start <- c(<s,>)\ngoal <- c(<g,>)",
        "std::vector<int> start{<s,>};\nstd::array<int, 9> goal = {<g,>};",
        "let start: [u8; 9] = [<s,>];\nlet goal: [u8; 9] = [<g,>];",
        "start = np.array([<s,>]).reshape(3, 3)\ngoal = np.array([<g,>]).reshape(3, 3)",
        "(setq start '((8 1 2) (0 4 3) (7 6 5)) goal '(<g>))"}) {
    expect_question(form);
  }
  EXPECT_THAT(questions("<s#>\nGoal:\n<g#>"), ElementsAre(kQuestion));
}

TEST(ReaderGoals, MatchesColumnsOfBoardsAndGoals) {
  for (const char* form : {R"({"board": {"0": "<s>", "1": "<g>"}, "goal": {"1": "first", "0": "snail"}})",
                           R"({"goals": ["snail", "first"], "boards": [[<s,>], [<g,>]]})",
                           R"({"start1": "<s>", "start2": "<g>", "goal2": "first", "goal1": "<g>"})"}) {
    EXPECT_THAT(questions(form), ElementsAre(kQuestion, "1 2 3/8 0 4/7 6 5 > 0 1 2/3 4 5/6 7 8")) << form;
  }
}

TEST(ReaderGoals, AMissingGoalInAColumnIsNotTakenFromAnotherRow) {
  for (const char* form : {R"({"start": ["<g>", "<s>"], "goal": [null, "<g>"]})",
                           R"({"start": {"a": "<g>", "b": "<s>"}, "goal": {"a": null, "b": "<g>"}})"}) {
    EXPECT_THAT(questions(form), ElementsAre(HasSubstr("refused: in:1: none of the goals"))) << form;
  }
}

TEST(ReaderGoals, AGoalBeforeAVeryLongListIsForAllOfIt) {
  std::string boards = R"({"start": [1, 0, 2, 3]})";
  for (int i = 0; i < 15; ++i) boards += ", " + boards;
  const std::vector<Entry> entries = read_entries(text_source(R"({"goal": "first", "cases": [)" + boards + "]}"));
  EXPECT_EQ(std::ranges::count(entries, Goal::first(), &Entry::goal), 1 << 15);
  EXPECT_THAT(read_texts(R"({"cases": [)" + boards + R"(], "goal": "first"})").back(),
              HasSubstr("refused: in:1: \"goal\" comes after too many boards"));
}

TEST(ReaderGoals, TakesNoOtherWordForAGoal) {
  for (const char* form : {"Final exam puzzles\n<s#>", "Solved boards\n<s>", "# final test\n<s>", "goal_in_5: <s>",
                           R"({"tiles": [<s,>], "expanded": 31204})", R"({"state": [<s,>], "solution": [3, 1, 2, 0]})",
                           "near_goal = [<s,>]", "solved: <s>", "<s#>END", R"({"unsolved_state": [<s,>]})",
                           R"({"legend": [<s,>], "goalkeeper": 1})", R"({"one_move": [<s,>]})"}) {
    EXPECT_EQ(read_texts(filled(form)), Texts{kEight}) << form;
    EXPECT_FALSE(read_entries(text_source(filled(form)))[0].goal) << form;
  }
}

TEST(ReaderGoals, ADamagedOrDoubtfulGoalMakesItsBoardInvalid) {
  const std::vector<std::pair<const char*, const char*>> cases = {
      {"<s> <g>", "--pairs"},
      {"<s> -> <g>", "--pairs"},
      {"8 1 2  1 2 3\n0 4 3  8 0 4\n7 6 5  7 6 5", "--pairs"},
      {"start,end\n<s>,#N/A", "in:2: in the goal"},
      {"board,target\n<s>,frist", "\"frist\" is not last"},
      {"board,n,goal\n<s>,1", "the row is cut short"},
      {R"({"board": "<s>", "target": [1, 4, 2]})", "--goal"},
      {"id,start\n1,TBD", "in:2: there is no board"},
      {R"({"start": null, "goal": "<g>"})", "there is no board"},
      {R"({"board": "<s>", "goal": "first", "target": "<g>"})", "two different goals"},
      {R"({"board": "<s>", "goal_state": "frist"})", "\"frist\" is not last"},
      {"start: <s>\ngoal: 1 2 3 8 0 4 7 6 0", "in the goal, the blank is doubled"},
      {"start: <s>\ngoal: 1 2 3 8 0 4 7 6 6", "the goal has tile 6 twice, but the board has it once"}};
  for (const auto& [form, text] : cases) {
    EXPECT_THAT(questions(form), ElementsAre(testing::AllOf(testing::StartsWith("in:"), HasSubstr(text)))) << form;
  }
  EXPECT_THAT(Reading(text_source(filled("# goal: snail\n<s>")), {.goal = Goal::first()}).notices,
              ElementsAre(HasSubstr("--goal takes the place")));
}

TEST(ReaderPairs, TakesEverySecondBoardAsAGoal) {
  for (const std::string form :
       {"<s>\n<g>\n", "<s#><g#>", "3\n<s#>\n<g#>\n", "<s> <g>\n", "3 <s> <g>\n", "7 <s> <g>\n",
        "{'initial': [<s,>], 'board': [<g,>]}\n", "<s,>;<g,>\n", "<s> -> <g>\n", "812043765 123804765\n",
        "7\t<s>\t<g>\t22\n", "<s[]>\n<g[]>\n", "[<s[]>, <g[]>]\n", "1.5\n\n<s#>\n<g#>",
        "{\"a\": \"<s>\", \"b\": \"<g>\"}\n", "start: <s>\ngoal: <g>\n", "Board 1:\n<s#>Board 2:\n<g#>"}) {
    expect_question(form, true);
    expect_question(form + form, true, 2);
  }
  expect_question("a,b\n<s>,<g>\n<s>,<g>", true, 2);
  expect_question("start,via\n<s>,<g>\n<s>,<g>", true, 2);
}

TEST(ReaderPairs, DamageCostsOnePair) {
  for (const char* form :
       {"<s>\n1 2 3 8 0 4 7 6 6\n<s>\n<g>", "8 1 2 0 4 3 7 6\n<g>\n<s>\n<g>", "<s> 1 2 3 8 0 4 7 6 6\n<s> <g>",
        "<s#>\n1 2 3\n8 0 4\n\n<s#>\n<g#>", "a,b\n<s>,1 2 3 8 0 4 7 6 6\n<s>,<g>"}) {
    EXPECT_THAT(questions(form, {.pairs = true}), ElementsAre(HasSubstr("in:"), kQuestion)) << form;
  }
  EXPECT_THAT(questions("a,b\n<s>,<g>\n<s>,\n,<g>\n<s>,<g>", {.pairs = true}),
              ElementsAre(kQuestion, HasSubstr("in:3:"), HasSubstr("in:4:"), kQuestion));
  EXPECT_THAT(questions("<s>\n<g>\n<s>", {.pairs = true}), ElementsAre(HasSubstr("refused: in:3: no goal follows")));
}

TEST(ReaderGoals, AMissingValueShiftsNoListOfBoardsOrGoals) {
  for (const std::string gap : {"null", "None", "NaN", "0", "-1", R"("")", R"("n/a")", "[]"}) {
    const auto read = [&](const char* form) { return questions(absl::StrReplaceAll(form, {{"<gap>", gap}})); };
    EXPECT_THAT(read(R"({"boards": [<gap>, "<s>"], "goals": ["<s>", "<g>"]})"), Contains(kQuestion)) << gap;
    for (const char* const goals : {R"([<gap>, "<g>"])", R"(["<g>", <gap>])"}) {
      const Texts texts = read(fmt::format(R"({{"boards": ["<s>", "<s>"], "goals": {}}})", goals).c_str());
      EXPECT_THAT(texts, testing::Each(testing::AnyOf(kQuestion, HasSubstr("in:1: ")))) << gap << " in " << goals;
      EXPECT_THAT(texts, Contains(HasSubstr("in:1: "))) << gap << " in " << goals;
    }
  }
}

/// In `form`, <p>, <p/>, <p,>, <p[]> and <p#> stand for the partial goal, which is given with slashes.
std::string with_partial(const std::string& form, const std::string& goal) {
  const auto spelled = [&](const char* space, const char* slash, const char* mark) {
    return absl::StrReplaceAll(goal, {{" ", space}, {"/", slash}, {"?", mark}});
  };
  return absl::StrReplaceAll(form, {{"<p>", spelled(" ", " ", "?")},
                                    {"<p/>", goal},
                                    {"<p,>", spelled(",", ",", "?")},
                                    {"<p[]>", "[[" + spelled(", ", "], [", "\"?\"") + "]]"},
                                    {"<p#>", spelled(" ", "\n", "?") + '\n'}});
}

TEST(PartialGoals, AreReadInEveryFormOfAGoal) {
  const Texts named = {"# goal: <p/>\n<s>",
                       "# Goal <p>\n<s#>",
                       "Goal: <p/>\n<s>",
                       "Goal 2: <p>\n\n<s#>",
                       "Start: <s>\nTarget: <p,>",
                       "Start:\n<s#>Goal:\n<p#>",
                       "Goal:\n<p#>\nStart:\n<s#>",
                       "Goal state\n\n<p#>\n<s#>",
                       "start = <s[]>\ngoal = <p[]>",
                       "start = [<s,>]\ngoal = [<p,>]",
                       R"({"board": "<s>", "goal": "<p/>"})",
                       R"({"goal": <p[]>, "boards": [<s[]>]})",
                       "board,goal\n<s>,<p/>",
                       "goal;start\n<p>;<s>",
                       "board,goal0,goal1,goal2,goal3,goal4,goal5,goal6,goal7,goal8\n<s>,<p,>"};
  const Texts paired = {"<s>\n<p/>", "<s>\n<p>", "<s#>\n<p#>", "a,b\n<s>,<p/>", "[<s[]>, <p[]>]"};
  for (const std::string goal : {"1 2 3/? ? ?/? ? ?", "? ? ?/? ? ?/7 8 0", "1 2 3/4 ? ?/7 ? ?", "? 2 3/4 5 6/7 8 ?"}) {
    for (const bool pairs : {false, true}) {
      for (const std::string& form : pairs ? paired : named) {
        for (const Origin origin : {Origin::kFile, Origin::kPipe}) {
          EXPECT_THAT(questions(with_partial(form, goal), {.origin = origin, .pairs = pairs}),
                      ElementsAre(kEight + (" > " + goal)))
              << with_partial(form, goal) << (origin == Origin::kPipe ? " in a pipe" : "");
        }
      }
    }
    for (const char* form : {"<p/>", "<p>", "<p,>", "<p[]>", "<p#>"}) {
      EXPECT_EQ(Goal::parse(with_partial(form, goal)).to_string(), goal) << form;
    }
  }
  EXPECT_THAT(questions("# goal: 1 ? ?/? ? ?\n1 0 2 3 4 5"), ElementsAre("1 0 2/3 4 5 > 1 ? ?/? ? ?"));
  EXPECT_EQ(Goal::parse("1 2 3/4 5 6/7 ? 0").to_string(), "1 2 3/4 5 6/7 8 0");
  EXPECT_THAT(questions("Goal:\n1 2 3 4\n5 6 7 8\n? ? ? ?\n? ? ? ?\n\n" + std::string(kFifteen)),
              ElementsAre(kFifteen + std::string(" > 1 2 3 4/5 6 7 8/? ? ? ?/? ? ? ?")));
}

TEST(PartialGoals, NameTheirFaults) {
  const std::vector<std::pair<std::string, std::string>> faults = {{"1 0 0/? ? ?/? ? ?", "the blank is doubled"},
                                                                   {"1 2 9/? ? ?/? ? ?", "tile 9 is out of range"},
                                                                   {"1 2 3/? ?/? ? ?", "row 2 has 2 tiles"},
                                                                   {"1 2 3/? ? ?/? ? y", "\"y\" is not a tile"},
                                                                   {"1 2 3/? ?? ?/? ? ?", "each ? needs a space"}};
  for (const auto& [goal, cause] : faults) {
    for (const char* form : {"# goal: <p/>\n<s>", "Goal: <p/>\n<s>", "board,goal\n<s>,<p/>"}) {
      EXPECT_THAT(questions(with_partial(form, goal)), ElementsAre(HasSubstr(cause))) << form;
    }
    EXPECT_THAT([&goal = goal] { Goal::parse(goal); }, testing::ThrowsMessage<std::invalid_argument>(HasSubstr(cause)));
  }
  EXPECT_THAT(questions("<s> 1 2 3 ? ? ? ? ? ?\n<s>", {.pairs = true}), ElementsAre(HasSubstr("a line of its own")));
  EXPECT_THAT(questions("start: <s> goal: 1 2 3/? ? ?/? ? ?"), ElementsAre(HasSubstr("a line of its own")));
}

TEST(PartialGoals, AreNoStarts) {
  for (const char* form : {"<p/>", "<p#>", "<p[]>", "board\tid\n<p/>\t1", R"({"board": "<p/>"})"}) {
    EXPECT_THAT(questions(with_partial(form, "1 2 3 4/5 6 7 8/? ? ? ?/? ? ? ?")),
                ElementsAre(HasSubstr("\"?\" is not a tile")))
        << form;
  }
  EXPECT_THROW(Board::parse("1 2 3 4 ? ? ? ? ?"), std::invalid_argument);
  EXPECT_THAT(questions("<s> ? ?\n"), ElementsAre(kEight));  // Unknown values in further columns.
  EXPECT_THAT(questions("Is it hard ? ?\n<s>"), Contains(kEight));
}

}  // namespace
}  // namespace slidestar::test
