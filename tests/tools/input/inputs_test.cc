// Large files leave the reading thread as unparsed lines. The truth here is the boards that the tests wrote.
#include "tools/input/inputs.h"

#include <absl/strings/str_replace.h>
#include <fmt/format.h>
#include <gmock/gmock.h>
#include <unistd.h>

#include <fstream>
#include <random>

#include "support/breadth_first.h"
#include "support/effort.h"
#include "support/scratch_folder.h"

namespace slidestar {
namespace {

QueryChunk sent_and_received(const QueryChunk& chunk) {
  std::string bytes;
  chunk.serialize(bytes);
  std::string_view unread = bytes;
  QueryChunk received = QueryChunk::deserialize(unread);
  EXPECT_EQ(unread, "");
  return received;
}

struct Reading {
  std::vector<std::string> queries;
  std::size_t unparsed = 0;  ///< How many boards were in chunks of lines.

  void add(const Query& query) {
    const std::string question = query.board ? query.board->to_string() + " > " + query.goal.to_string() : "invalid";
    queries.push_back(fmt::format("{} line {}: {}", query.index, query.line, question));
    if (query.board && !query.kept.empty()) queries.back() += " + " + query.kept[0].value_or("nothing");
  }

  void add(const QueryChunk& chunk) {
    for (std::size_t i = 0; i < chunk.size(); ++i) {
      EXPECT_EQ(chunk.index(i), chunk.query(i).index);
      add(chunk.query(i));
    }
    if (chunk.holds_lines()) unparsed += chunk.size();
  }
};

/// Takes the boards in every way that there is.
Reading read_in_chunks(const std::string& text, InputSettings settings, std::mt19937& random) {
  const test::ScratchFolder folder;
  settings.files = {(folder.path() / "boards").string()};
  std::ofstream(settings.files[0]) << text;
  Inputs inputs(settings, {});
  Reading reading;
  while (true) {
    if (random() % 8 == 0) inputs.has_only_one();
    if (random() % 8 == 0 && inputs.peek() != nullptr) reading.add(inputs.next().value());
    const std::size_t most = 1 + random() % 200;
    const std::optional<QueryChunk> chunk = inputs.next_chunk(most);
    if (!chunk) return reading;
    EXPECT_THAT(chunk->size(), testing::AllOf(testing::Ge(1), testing::Le(most)));
    const std::size_t cut = random() % chunk->size();
    if (cut > 0) reading.add(chunk->part(0, cut));
    reading.add(sent_and_received(chunk->part(cut, chunk->size() - cut)));
  }
}

/// In a line, # is its number, $ a word that differs from line to line, @ a board and & its goal.
struct LineForm {
  const char* header;
  const char* line;
  const char* in_row = " ";
  const char* between_rows = " ";
  const char* goal = "last";  ///< Unless the line has its own.
  bool has_id = false;
};

const std::vector<LineForm> kLineForms = {
    {"", "@"},
    {"", "@\r", " ", "/"},
    {"# goal: first\n", "# @ 52", " ", " ", "first"},
    {"", "p#:\t@", ",", ","},
    {"", "[[@]]", ", ", "], ["},
    {"id,board,length\n", "$,\"[@]\",#", ", ", ", ", "last", true},
    {"puzzle\tid\tgoal\n", "@\t$\t&", " ", "/", "", true},
    {"t0,t1,t2,t3,t4,t5,t6,t7,t8,t9,t10,t11,t12,t13,t14,t15,id\n", "@,$", ",", ",", "last", true},
    {"", R"({"id": "$", "start": [@], "seed": #.5})", ", ", ", ", "last", true},
    {"# goal: snail\n", R"({'id': '$', 'p': (@), 'ok': True})", ", ", ", ", "snail", true},
    {"", R"({"id":"$","board":"@","status":"solved","moves":"$","ms":NaN,"goal":"&"})", " ", "/", "", true}};

/// One line in 200 has a doubled or a lost tile, and as many follow a comment.
void expect_boards_as_written(const LineForm& form, std::uint32_t seed) {
  SCOPED_TRACE(fmt::format("seed {}: {}", seed, form.line));
  std::mt19937 random(seed);
  InputSettings settings;
  settings.shard.count = 1 + seed % 3;
  settings.shard.first = 1 + random() % settings.shard.count;
  if (form.has_id) settings.keep = {"id"};
  std::string text = form.header;
  std::vector<std::string> expected;
  std::uint64_t line = std::ranges::count(text, '\n');
  for (std::uint64_t index = 1; index <= 3000; ++index) {
    const Board board = test::shuffled_board({4, 4}, random);
    const std::string goal = *form.goal != 0 ? form.goal : test::shuffled_board({4, 4}, random).to_string();
    const std::string word = {"UDLR"[random() % 4], "UDLR"[random() % 4]};
    std::string tiles = board.to_string();
    const bool is_damaged = index > 1 && random() % 200 == 0;
    if (is_damaged && tiles.find("15") > 0 && random() % 2 == 0) tiles.erase(tiles.find("15") - 1, 3);
    if (is_damaged) absl::StrReplaceAll({{"15", "14"}}, &tiles);
    absl::StrReplaceAll({{" ", form.in_row}, {"/", form.between_rows}}, &tiles);
    if (random() % 200 == 0) {
      text += "# a remark\n";
      ++line;
    }
    text +=
        absl::StrReplaceAll(form.line, {{"#", std::to_string(index)}, {"$", word}, {"@", tiles}, {"&", goal}}) + '\n';
    const std::string question = board.to_string() + " > " + goal + (form.has_id ? " + " + word : "");
    ++line;
    if (settings.shard.holds(index))
      expected.push_back(fmt::format("{} line {}: {}", index, line, is_damaged ? "invalid" : question));
  }
  const Reading reading = read_in_chunks(text, settings, random);
  const auto [got, wanted] = std::ranges::mismatch(reading.queries, expected);
  EXPECT_EQ(got == reading.queries.end() ? "the end" : *got, wanted == expected.end() ? "the end" : *wanted);
  EXPECT_GT(reading.unparsed, expected.size() / 2);  // The first thousand are read one by one.
}

TEST(Chunks, HoldTheLinesOfTheUsualFormsUnparsedAndGiveTheirBoards) {
  for (std::uint32_t seed = 0; seed < kLineForms.size() * (test::kSanitized ? 1 : 3); ++seed) {
    expect_boards_as_written(kLineForms[seed % kLineForms.size()], seed);
  }
}

TEST(SlowChunks, GiveTheBoardsOfManySeededFiles) {
  for (std::uint32_t seed = 100; seed < 600 && !HasFailure(); ++seed) {
    expect_boards_as_written(kLineForms[seed % kLineForms.size()], seed);
  }
}

TEST(Chunks, AnOddLineFarDownIsNeverTakenForAnotherQuestion) {
  struct Case {
    std::string header, line, intruder, outcome;
  };
  // The outcome is that of the board after the 1,200th. @ is a board.
  const std::string board = "8 1 2/0 4 3/7 6 5";
  const std::vector<Case> cases = {
      {"", "@", "# goal: first\n@", board + " > first"},
      {"", "@", "1 2\n3 0\n", "1 2/3 0 > last"},
      {"", "@", "8 1 8 2 0 4 3 7 6 5", "invalid"},
      {"", "7 @", "2 8 1 0 4 3 7 6 5", "invalid"},
      {"id,board,goal\n", "1,@,last", "1,@,frist", "invalid"},
      {"id,board,goal\n", "1,@,last", "1,@", "invalid"},
      {"id,board,goal\n", "1,@,last", "1,@,first,hard, long, odd", "invalid"},
      {"", "812043765", "812\n043\n765\n", board + " > last"},
      {"3 3\n", "@", "@", board + " > last"},
      {"id,board,goal\n", "1,@,last", "Total,,1200\nid,board,goal\n1,@,snail", board + " > snail"},
      {"start,via\n", "@,", "@,1 2 3 4 5 6 7 0 8", "invalid"},
      {"", R"({"board":"@"})", R"({"board":"@","target":"first"})", board + " > first"},
      {"", R"({"board":"@"})",
       R"({"goal":"first"})"
       "\n"
       R"({"board":"@"})",
       "refused"},
      {"", R"({"board":"@"})", R"({"board":"@"} {"board":"@"})", "invalid"}};
  std::mt19937 random(1);
  for (const auto& [header, line, intruder, outcome] : cases) {
    std::string text = header;
    for (int i = 0; i < 1210; ++i) text += (i == 1200 ? intruder : line) + '\n';
    absl::StrReplaceAll({{"@", "8 1 2 0 4 3 7 6 5"}}, &text);
    if (outcome == "refused") {
      EXPECT_THROW(read_in_chunks(text, {}, random), InputError) << intruder;
      continue;
    }
    const Reading reading = read_in_chunks(text, {}, random);
    EXPECT_GT(reading.unparsed, 0) << intruder;
    EXPECT_THAT(reading.queries.at(1200), testing::EndsWith(": " + outcome)) << intruder;
  }
}

TEST(Chunks, NeverWaitForMoreInputOnceTheyHaveABoard) {
  std::array<int, 2> ends{};
  ASSERT_EQ(pipe(ends.data()), 0);
  InputSettings settings;
  settings.files = {fmt::format("/dev/fd/{}", ends[0])};
  Inputs inputs(settings, {});
  std::uint64_t index = 0;
  for (const std::size_t lines : {1, 1, 50, 1, 1100, 1, 50}) {
    std::string text;
    for (std::size_t i = 0; i < lines; ++i) text += "7: 8 1 2/0 4 3/7 6 5\n";
    ASSERT_EQ(write(ends[1], text.data(), text.size()), std::ssize(text));
    for (const std::uint64_t last = index + lines; index < last;) {
      const QueryChunk chunk = inputs.next_chunk(1000).value();
      EXPECT_EQ(chunk.index(0), index + 1);
      index += chunk.size();
    }
  }
  EXPECT_EQ(index, 1204);
  close(ends[0]);
  close(ends[1]);
}

TEST(Chunks, KeepTheSourceAndTheShapeOfTheGoalWhenSent) {
  InputSettings settings;
  settings.boards = {"1 0 2 3"};
  settings.size = {4, 1};
  settings.goal = Goal(Goal::first().board({4, 1}));
  const QueryChunk chunk = [&] {
    Inputs inputs(settings, {});
    return sent_and_received(inputs.next_chunk(9).value());
  }();
  EXPECT_EQ(chunk.query(0).goal, settings.goal);
  EXPECT_EQ(chunk.query(0).source, "--board");
}

}  // namespace
}  // namespace slidestar
