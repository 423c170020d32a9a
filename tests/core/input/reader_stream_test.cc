// How far the reader reads: its limits, endless input, and writers that wait.
#include <gmock/gmock.h>

#include <algorithm>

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

  std::size_t served = 0;
  Reader endless(
      [&](std::span<char> buffer) {
        std::ranges::fill(buffer, '1');
        served += buffer.size();
        return buffer.size();
      },
      "in");
  EXPECT_THROW(endless.next(), InputError);
  EXPECT_LT(served, 2 * (4U << 20));
}

TEST(ReaderStream, StreamsAListThatFillsOneEndlessLine) {
  const std::string element = "[8,1,2,0,4,3,7,6,5],";
  std::size_t served = 0;
  Reader reader(
      [&](std::span<char> buffer) {
        for (char& byte : buffer) byte = served++ == 0 ? '[' : element[(served - 2) % element.size()];
        return buffer.size();
      },
      "in");
  for (int i = 0; i < 20'000; ++i) ASSERT_EQ(reader.next()->board->to_string(), kEight);
  EXPECT_LT(served, 1'000'000);
}

TEST(ReaderStream, AnswersAWriterThatWaits) {
  const std::vector<Texts> conversations = {
      {"8 1 2 0 4 3 7 6 5\n", "1 2 3 4 5 6 7 9 8\n", "1 2 3 4 5 6 7 7 0\r", "1 2/3 0\n", "17 8 1 2 0 4 3 7 6 5\n"},
      {"1 2 3 4 5 6 7 7 0\n", "15 14 1 6 9 11 4 12 0 10 7 3 13 8 5 2\t52\n"},
      {"# size: 2x2\n1 2 3 0\n", "0 1 2 3\n"},
      {"{\"board\": \"812043765\"}\n", "[[1,2],[3,0]]\n", "[8,1,2,0,4,3,7,6,5]\n", "812043765\n"},
      {"3\n8 1 2\n0 4 3\n7 6 5\n", "1 2 3\n4 5 6\n7 7 0\n\n", "1 2 3 4\n5 6 7 0\n9 10 11 8\n13 14 15 12\n\n"},
  };
  for (const Texts& messages : conversations) {
    std::string unread;
    Reader reader(
        [&](std::span<char> buffer) {
          if (unread.empty()) throw std::logic_error("the reader waits for more");
          const std::size_t count = unread.copy(buffer.data(), unread.find_first_of("\r\n") + 1);
          unread.erase(0, count);
          return count;
        },
        "in", {.is_live = true});
    for (const std::string& message : messages) {
      unread = message;
      ASSERT_NO_THROW(reader.next()) << message;
      EXPECT_EQ(unread, "") << message;
    }
  }
}

}  // namespace
}  // namespace slidestar::test
