// How far the reader reads: its limits, endless input, and writers that wait.
#include <fmt/format.h>
#include <gmock/gmock.h>

#include <algorithm>

#include "support/effort.h"
#include "support/reading.h"

namespace slidestar::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

TEST(ReaderStream, RefusesWhatIsPastItsLimits) {
  const auto refusal = [](const std::string& cause) { return ElementsAre(HasSubstr("refused: in" + cause)); };
  for (const char* text : {"", "\n\n", "# 1 2/3 0", "Some 15 words, in 2024", "[]", "{\"a\": 1}"}) {
    EXPECT_THAT(read_texts(text), refusal(": there is no board in it")) << text;
  }
  EXPECT_THAT(read_texts(std::string("PK\3\4\0\0", 6)), refusal(":1: this is a zip archive"));
  EXPECT_THAT(read_texts(std::string("\n\1\0\0\2", 5)), refusal(":2: this is a binary file"));
  EXPECT_THAT(read_texts(std::string(65, '[')), refusal(":1: brackets are nested deeper than the limit of 64"));
  EXPECT_THAT(read_texts("# size: 17x4\n"), refusal(":1: a board of 17x4 is not supported"));
  std::string large;
  for (int tile = 0; tile < 17 * 17; ++tile) large += std::to_string(tile) + (tile % 17 == 16 ? "\n" : " ");
  EXPECT_THAT(read_texts(large), ElementsAre("in:1: 289 tiles are too many: the largest board is 16x16"));

  EXPECT_THAT(read_texts("a" + std::string(16'384, ',') + "board\n"), refusal(":1: the line has more than the limit"));
}

TEST(ReaderStream, RefusesAnEndlessLineOrStringAtItsLimit) {
  for (const auto& [start, limit] : {std::pair("1", 4U << 20), std::pair(R"({"note": ")", 64U << 20)}) {
    std::size_t served = 0;
    const auto endless = [&, start = std::string_view(start)](std::span<char> buffer) {
      std::ranges::fill(buffer, '1');
      if (served == 0) start.copy(buffer.data(), buffer.size());
      served += buffer.size();
      return buffer.size();
    };
    if (kSanitized && limit > 4U << 20) continue;
    EXPECT_THAT(Reading(endless, {}).refusal, HasSubstr(fmt::format("limit of {} MiB", limit >> 20)));
    EXPECT_LT(served, limit + (1U << 20));
  }
}

TEST(ReaderStream, ReadsARecordWithALongString) {
  EXPECT_THAT(read_texts(R"({"note": ")" + std::string(5 << 20, 'a') + R"(", "board": "812043765"})"),
              ElementsAre(kEight));
}

struct Enough {};

TEST(ReaderStream, StreamsAListThatFillsOneEndlessLine) {
  const std::string element = "[8,1,2,0,4,3,7,6,5],";
  std::size_t served = 0;
  input::Lines lines([&](std::span<char> buffer) {
    for (char& byte : buffer) byte = served++ == 0 ? '[' : element[(served - 2) % element.size()];
    return buffer.size();
  });
  int count = 0;
  const auto take = [&](Entry&& entry) {
    ASSERT_EQ(entry.board->to_string(), kEight);
    if (++count == 20'000) throw Enough();
  };
  EXPECT_THROW(read_boards(lines, {}, {take}), Enough);
  EXPECT_LT(served, 1'000'000);
}

TEST(ReaderStream, AnswersAWriterThatWaits) {
  const std::vector<Texts> conversations = {
      {"8 1 2 0 4 3 7 6 5\n", "1 2 3 4 5 6 7 9 8\n", "1 2 3 4 5 6 7 7 0\r", "1 2/3 0\n", "17 8 1 2 0 4 3 7 6 5\n"},
      {"1 2 3 4 5 6 7 7 0\n", "15 14 1 6 9 11 4 12 0 10 7 3 13 8 5 2\t52\n"},
      {"# size: 2x2\n1 2 3 0\n", "0 1 2 3\n"},
      {"{\"board\": \"812043765\"}\n", "[[1,2],[3,0]]\n", "[8,1,2,0,4,3,7,6,5]\n", "812043765\n"},
      {"3\n8 1 2\n0 4 3\n7 6 5\n", "1 2 3\n4 5 6\n7 7 0\n\n", "1 2 3 4\n5 6 7 0\n9 10 11 8\n13 14 15 12\n\n"},
      {"3 2\n1 2 3\n4 0 5\n"},
      {"8 1 2\n0 4 3\n7 6 5\n\n", "1 2 3\n4 5 6\n7 8 0\n\n"},
      {"id,board\n1,812043765\n", "2,\"1 2\n3 0\"\n"},
      Texts(1100, "8 1 2 0 4 3 7 6 5\n"),
      Texts(1100, "{\"board\": \"812043765\"}\n"),
  };
  for (const Texts& messages : conversations) {
    std::size_t sent = 0;
    std::size_t answered = 0;
    std::string unread;
    input::Lines lines([&](std::span<char> buffer) {
      if (unread.empty()) {
        EXPECT_EQ(answered, sent) << "the reader waits for more after " << messages[sent - 1];
        if (sent < messages.size()) unread = messages[sent++];
      }
      const std::size_t count = unread.copy(buffer.data(), unread.find_first_of("\r\n") + 1);
      unread.erase(0, count);
      return count;
    });
    read_boards(lines, {.origin = Origin::kPipe}, {[&](Entry&& /*entry*/) { ++answered; }});
  }
}

}  // namespace
}  // namespace slidestar::test
