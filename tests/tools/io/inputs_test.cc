// Inputs spares the reader the regular lines of a file. These tests compare it with the reader alone.
#include "tools/io/inputs.h"

#include <gmock/gmock.h>
#include <unistd.h>

#include <fstream>
#include <set>
#include <thread>

#include "core/system/files.h"
#include "support/effort.h"
#include "support/scratch_folder.h"
#include "tools/arguments/names.h"
#include "tools/io/decoding.h"
#include "tools/io/large_files.h"

namespace slidestar {
namespace {

using test::kSanitized;
using test::LargeFiles;

struct Reading {
  std::vector<std::string> queries;  ///< And last the fault, if any.
  std::string notices;
  std::size_t unparsed = 0;  ///< How many boards were in chunks of lines.
};

std::string described(const Query& query) {
  std::string text =
      fmt::format("{} {} goal {} {} {}", query.index, query.located(query.board ? query.board->to_string() : ""),
                  query.goal.to_string(), name_of(query.metric), query.error);
  for (const auto& kept : query.kept) text += kept ? " <" + *kept + '>' : " none";
  return text;
}

Reading read_every_line(const std::string& text, const Settings& settings, bool is_live) {
  Reading reading;
  const auto notice = [&](const std::string& message) { reading.notices += printable(message) + '\n'; };
  const std::string& name = settings.files[0];
  Reader reader(decoded(text_source(text), name), name,
                {.size = settings.size,
                 .goal = settings.goal,
                 .column = settings.column,
                 .keep = settings.keep,
                 .pairs = settings.pairs,
                 .is_live = is_live,
                 .on_notice = notice});
  std::set<std::string> missed;
  try {
    for (std::uint64_t index = 1; auto entry = reader.next(); ++index) {
      if (!settings.shard.holds(index)) continue;
      const Goal goal = settings.goal.value_or(entry->goal.value_or(Goal::last()));
      Query query{index, entry->board, goal, entry->error, {}, entry->kept, name, entry->line, entry->metric};
      query.kept.resize(settings.keep.size());
      for (std::size_t i = 0; query.board && i < query.kept.size(); ++i) {
        if (query.kept[i] || !missed.insert(settings.keep[i]).second) continue;
        notice(query.located("this board has no column or key " + quote(settings.keep[i]) + " for --keep"));
      }
      if (query.board && !goal.fits(query.board->size())) {
        query.error = query.located(fmt::format("the board is {}, which the goal {} is not",
                                                query.board->size().to_string(), goal.to_string()));
        query.board.reset();
      }
      reading.queries.push_back(described(query));
    }
  } catch (const InputError& error) {
    reading.queries.emplace_back(error.what());
  }
  return reading;
}

QueryChunk sent_and_received(const QueryChunk& chunk) {
  std::string bytes;
  chunk.serialize(bytes);
  std::string_view unread = bytes;
  QueryChunk received = QueryChunk::deserialize(unread);
  EXPECT_EQ(unread, "");
  return received;
}

void add_chunk(const QueryChunk& chunk, Reading& reading) {
  for (std::size_t i = 0; i < chunk.size(); ++i) {
    const Query query = chunk.query(i);
    EXPECT_EQ(chunk.index(i), query.index);
    reading.queries.push_back(described(query));
  }
  if (chunk.holds_lines()) reading.unparsed += chunk.size();
}

/// Takes the boards in every way that there is, as `choices` has it.
Reading read_in_chunks(const Settings& settings, LargeFiles& choices) {
  Reading reading;
  testing::internal::CaptureStderr();
  try {
    Inputs inputs(settings, {});
    while (true) {
      if (choices.one_in(8)) inputs.has_only_one();
      if (choices.one_in(8) && inputs.peek() != nullptr) reading.queries.push_back(described(inputs.next().value()));
      const std::size_t most = 1 + choices.below(200);
      const std::optional<QueryChunk> chunk = inputs.next_chunk(most);
      if (!chunk) break;
      EXPECT_THAT(chunk->size(), testing::AllOf(testing::Ge(1), testing::Le(most)));
      const std::size_t cut = choices.below(chunk->size());
      if (cut > 0) add_chunk(chunk->part(0, cut), reading);
      add_chunk(sent_and_received(chunk->part(cut, chunk->size() - cut)), reading);
    }
  } catch (const InputError& error) {
    reading.queries.emplace_back(error.what());
  }
  reading.notices = testing::internal::GetCapturedStderr();
  return reading;
}

class Pipe {
 public:
  Pipe() { EXPECT_EQ(pipe(ends_.data()), 0); }
  Pipe(const Pipe&) = delete;
  Pipe& operator=(const Pipe&) = delete;
  ~Pipe() { end(), close(ends_[0]); }

  [[nodiscard]] std::string path() const { return fmt::format("/dev/fd/{}", ends_[0]); }
  void send(std::string_view text) const { EXPECT_EQ(write(ends_[1], text.data(), text.size()), std::ssize(text)); }
  void end() { close(std::exchange(ends_[1], -1)); }
  /// Until the writer has ended.
  void drain() const {
    for (std::array<char, 4096> unread; read(ends_[0], unread.data(), unread.size()) > 0;) continue;
  }

 private:
  std::array<int, 2> ends_{};
};

/// Expects the same of both ways of reading, and returns what came in chunks.
Reading compare_readings(const std::string& text, Settings settings, bool is_piped, LargeFiles& choices) {
  const test::ScratchFolder folder;
  Pipe pipe;
  settings.files = {is_piped ? pipe.path() : (folder.path() / "boards").string()};
  if (!is_piped) std::ofstream(settings.files[0]) << text;
  const std::jthread writer([&, piece = 1 + choices.below(5000)] {
    for (std::size_t start = 0; is_piped && start < text.size(); start += piece) pipe.send(text.substr(start, piece));
    pipe.end();
  });
  Reading chunked = read_in_chunks(settings, choices);
  pipe.drain();
  const Reading plain = read_every_line(text, settings, is_piped);
  const auto [got, expected] = std::ranges::mismatch(chunked.queries, plain.queries);
  EXPECT_EQ(got == chunked.queries.end() ? "the end" : *got, expected == plain.queries.end() ? "the end" : *expected);
  EXPECT_EQ(chunked.notices, plain.notices);
  return chunked;
}

Settings any_settings(LargeFiles& choices) {
  Settings settings;
  if (choices.one_in(2)) settings.shard.count = choices.any_of<std::uint64_t>({2, 3, 7, 100});
  settings.shard.first = 1 + choices.below(settings.shard.count);
  while (choices.one_in(3)) settings.keep.push_back(choices.any_key());
  if (choices.one_in(8)) settings.column = choices.any_of({"board", "start", "x", "1", "2", choices.any_key()});
  if (choices.one_in(6)) settings.size = choices.size();
  if (choices.one_in(8)) settings.goal = choices.one_in(2) ? Goal::first() : Goal(Goal::snail().board(choices.size()));
  settings.pairs = choices.one_in(12);
  return settings;
}

void compare_on_seeded_files(std::uint64_t first_seed, std::uint64_t count) {
  std::size_t boards = 0;
  std::size_t unparsed = 0;
  for (std::uint64_t seed = first_seed; seed < first_seed + count && !testing::Test::HasFailure(); ++seed) {
    SCOPED_TRACE(seed);
    LargeFiles files(seed);
    const std::string text = files.next();
    const Settings settings = any_settings(files);
    const Reading reading = compare_readings(text, settings, files.one_in(3), files);
    boards += reading.queries.size();
    unparsed += reading.unparsed;
  }
  EXPECT_GT(unparsed, boards / 10) << "too few lines took the shortcut for the test to mean much";
}

TEST(Chunks, AgreeWithTheReaderOnSeededFiles) { compare_on_seeded_files(0, kSanitized ? 30 : 150); }
TEST(SlowChunks, AgreeWithTheReaderOnManySeededFiles) { compare_on_seeded_files(150, 4000); }

TEST(Chunks, HoldTheLinesOfTheUsualFormsUnparsed) {
  // A header, and a line in which # is its number and @ a board.
  const std::vector<std::array<std::string, 4>> forms = {
      // Then what joins tiles, and rows.
      {"", "@", " ", " "},
      {"", "@\r", " ", "/"},
      {"# goal: first\n", "# @ 52", " ", " "},
      {"", "#\t@", ",", ","},
      {"", "[[@]]", ", ", "], ["},
      {"id,board,length\n", "p#,\"[@]\",#", ", ", ", "},
      {"board\tid\tgoal\n", "@\t#\tsnail", " ", " "},
      {"t0,t1,t2,t3,t4,t5,t6,t7,t8,t9,t10,t11,t12,t13,t14,t15,id\n", "@,#", ",", ","},
      {"", R"({"id": #, "start": [@], "seed": #.5})", ", ", ", "},
      {"index,board,status,length,moves,optimal,lower_bound,expanded,generated,ms,error\n",
       "#,@,solved,4,ULDR,true,4,#,#,0.#,", " ", "/"},
      {"",
       R"({"index":#,"board":"@","status":"solved","length":4,"moves":"ULDR","optimal":true,"lower_bound":4,)"
       R"("expanded":#,"generated":#,"ms":0.#,"error":null})",
       " ", "/"}};
  constexpr std::size_t kBoards = 3000;
  LargeFiles choices(1);
  for (const auto& [header, line, in_row, between_rows] : forms) {
    SCOPED_TRACE(line);
    std::string text = header;
    Board board = Goal::last().board({4, 4});
    for (std::size_t i = 1; i <= kBoards; ++i) {
      board = board.after("UDLR"[choices.below(4)]).value_or(board);
      const std::string tiles = absl::StrReplaceAll(board.to_string(), {{" ", in_row}, {"/", between_rows}});
      text += absl::StrReplaceAll(line, {{"#", std::to_string(i)}, {"@", tiles}}) + '\n';
    }
    Settings settings;
    settings.keep = {"id"};
    settings.shard = {2, 3};
    const Reading reading = compare_readings(text, settings, /*is_piped=*/false, choices);
    EXPECT_EQ(reading.queries.size(), kBoards / 3);
    EXPECT_GT(reading.unparsed, kBoards / 3 * 3 / 4);  // The first 600 bare lines might be the rows of a grid.
  }
}

TEST(Chunks, LeaveLookAlikeLinesToTheReader) {
  struct Case {
    std::string header, line;
    std::vector<std::string> intruders;
  };
  // @ is a board, and # the number of the line.
  const std::vector<Case> cases = {
      {"", "@", {"8 1 2 0 4 3 7 6 6", "8 1 2 9 4 3 7 6 5", "17 10 11 12 13 14 15 16 9", "81 2 0 4 3 7 6 5"}},
      {"", "# @", {"# 1 2 3 4 5 6 7 0", "# @ 9", "123456789012 @"}},
      {"", "@ 52", {"@ 123456789012", "8 1 2 0 4 3 7 6 52"}},
      {"id,0,1,2,3,4,5,6,7,8\n", "#,8,1,2,0,4,3,7,6,5", {"id,0,1,2,3,4,5,6,7,8"}},
      {"id,x,puzzle\n", "#,@,7", {"null,@,7", "#,@,12345670", "#,@,1-2-3-0", "#,@,1.2.3", "#,@,first"}},
      {"board,a,b\n", "@,3,3", {"board,w,h\n@,3,3\n@,3,3\n@,3,3\n@,9,1"}},
      {"", R"({"board":"@","w":3,"h":3})", {R"({"board":"@","w":9,"h":1})"}},
      {"", R"({"board":"@","id":"#"})", {R"({"board":"@","id":"\u0041"})", R"({"board":"@","id":"#})"}}};
  LargeFiles choices(1);
  Settings settings;
  settings.keep = {"id"};
  for (const auto& [header, line, intruders] : cases) {
    for (const std::string& intruder : intruders) {
      SCOPED_TRACE(intruder);
      std::string text = header;
      for (int i = 1; i <= 650; ++i) {
        text += absl::StrReplaceAll(i == 630 ? intruder : line, {{"#", std::to_string(i)}, {"@", "8 1 2 0 4 3 7 6 5"}});
        text += '\n';
      }
      EXPECT_GT(compare_readings(text, settings, /*is_piped=*/false, choices).unparsed, 0);
    }
  }
}

TEST(Chunks, AgreeWithTheReaderOnTheSharedFormatsRepeated) {
  const std::filesystem::path formats = std::filesystem::path(SLIDESTAR_SOURCE_DIR) / "../shared/formats";
  if (!std::filesystem::exists(formats)) GTEST_SKIP() << formats << " is absent";
  LargeFiles choices(1);
  for (const auto& file : std::filesystem::recursive_directory_iterator(formats)) {
    if (!file.is_regular_file()) continue;
    SCOPED_TRACE(file.path());
    const std::string once = read_file(file.path());
    std::string text;
    while (!once.empty() && text.size() < (kSanitized ? 6000U : 30'000U)) text += once;
    compare_readings(text, {}, choices.one_in(2), choices);
  }
}

TEST(Chunks, NeverWaitForMoreInputOnceTheyHaveABoard) {
  const Pipe pipe;
  Settings settings;
  settings.files = {pipe.path()};
  Inputs inputs(settings, {});
  std::uint64_t index = 0;
  for (const std::size_t lines : {1, 1, 50, 1, 50}) {
    std::string text;
    for (std::size_t i = 0; i < lines; ++i) text += "7: 8 1 2/0 4 3/7 6 5\n";
    pipe.send(text);
    for (const std::uint64_t last = index + lines; index < last;) {
      const QueryChunk chunk = inputs.next_chunk(1000).value();
      EXPECT_EQ(chunk.index(0), index + 1);
      index += chunk.size();
    }
  }
  EXPECT_EQ(index, 103);
}

TEST(Chunks, KeepTheSourceAndTheShapeOfTheGoalWhenSent) {
  Settings settings;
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
