// Seeded boards, written in random forms, must read back the same; and damage to one must cost that one alone.
#include <absl/strings/match.h>
#include <gtest/gtest.h>

#include <algorithm>
#include <random>

#include "support/breadth_first.h"
#include "support/effort.h"
#include "support/reading.h"

namespace slidestar {
namespace {

using test::Texts;
using Rows = std::vector<Texts>;

template <class T>
T one_of(std::mt19937& random, std::initializer_list<T> choices) {
  return choices.begin()[random() % choices.size()];
}

std::string joined(const Texts& parts, const std::string& separator) {
  std::string text;
  for (const std::string& part : parts) text += (&part == parts.data() ? "" : separator) + part;
  return text;
}

// Half are a few moves from the goal, because the top rows of those are often a valid board themselves.
Board some_board(Size size, std::mt19937& random) {
  if (random() % 2 == 0) return test::shuffled_board(size, random);
  Board board = one_of(random, {Goal::last(), Goal::first()}).board(size);
  for (int step = static_cast<int>(random() % 30); step > 0; --step)
    board = board.after("ULRD"[random() % 4]).value_or(board);
  return board;
}

// How one file writes its boards.
struct Form {
  enum class Layout { kFlat, kMarkedRows, kGrid, kNested, kRecord, kTable };

  Form(Layout chosen, std::mt19937& random) : layout(chosen) {
    const bool in_brackets = layout == Layout::kNested || layout == Layout::kRecord;
    separator = in_brackets ? one_of(random, {",", ", ", " "})
                : layout == Layout::kFlat || layout == Layout::kGrid
                    ? one_of(random, {" ", "  ", "\t", ",", ", ", ";", " | ", "/"})
                    : one_of(random, {" ", ","});
    blank = one_of(random, {"0", "0", "0", "x", "X", "_", "-", "*", "None", "null", "highest"});
    if (layout == Layout::kGrid && separator.find_first_of(",;|\t") != std::string::npos && random() % 4 == 0)
      blank = "";
    padded = random() % 4 == 0;
    indexed = random() % 3 == 0;
    row_break = layout == Layout::kGrid     ? one_of(random, {"\n", "\n", "\n", "\n\n", "\n-------\n", " # row\n"})
                : layout == Layout::kNested ? one_of(random, {",", ",\n ", "\n "})
                                            : one_of(random, {"/", ";", " | "});
    board_break = one_of(random, {"\n", "\n", "\n\n\n", "\n\n# next\n", "\n\nPuzzle 7:\n"});
    brackets = one_of(random, {"[]", "()", "{}"});
  }

  [[nodiscard]] Rows rows_of(const Board& board) const {
    Rows rows(board.size().height);
    for (int cell = 0; cell < board.size().cells(); ++cell) {
      const int tile = board.tiles()[cell] == 0 && blank == "highest" ? board.size().cells() : board.tiles()[cell];
      rows[cell / board.size().width].push_back(tile == 0 ? blank
                                                          : (padded && tile < 10 ? "0" : "") + std::to_string(tile));
    }
    return rows;
  }

  [[nodiscard]] std::string write(const Rows& rows, int index) const {
    Texts lines;
    for (const Texts& row : rows) lines.push_back(joined(row, separator));
    const std::string number = std::to_string(index);
    switch (layout) {
      case Layout::kFlat:
        return (indexed ? number + ": " : "") + joined(lines, separator);
      case Layout::kMarkedRows:
        return indexed ? number + "\t" + joined(lines, row_break) + "\t57" : joined(lines, row_break);
      case Layout::kGrid:
        return joined(lines, row_break);
      case Layout::kNested:
        return std::string(2, brackets[0]) + joined(lines, brackets[1] + row_break + brackets[0]) +
               std::string(2, brackets[1]);
      case Layout::kRecord:
        return "{\"id\": " + number + ", \"tiles\": [[" + joined(lines, "], [") + R"(]], "note": "1, 2"})";
      case Layout::kTable:
        break;
    }
    return (index == 1 ? "id,State,note\n" : "") + number + ",\"" + joined(lines, row_break) + R"(","a ""b"", 3")";
  }

  Layout layout;
  std::string separator, blank, row_break, board_break, brackets;
  bool padded, indexed;
};

std::string saved_somehow(const std::string& text, std::mt19937& random) {
  const std::u16string line_end = one_of(random, {u"\n", u"\r\n", u"\r"});
  const char16_t space = one_of(random, {u' ', u' ', u'\u00A0', u'\u2009'});
  std::u16string wide = random() % 2 == 0 ? u"\uFEFF" : u"";
  for (const char character : text)
    wide += character == '\n' ? line_end : std::u16string(1, character == ' ' ? space : character);
  std::string bytes;
  for (const char16_t unit : wide) {
    const auto put = [&](int value) { bytes += static_cast<char>(value); };
    if (unit < 0x80) {
      put(unit);
    } else {
      if (unit >= 0x800) put(0xE0 | unit >> 12);
      put(unit >= 0x800 ? 0x80 | (unit >> 6 & 0x3F) : 0xC0 | unit >> 6);
      put(0x80 | (unit & 0x3F));
    }
  }
  return bytes;
}

bool is_refused_for(const Texts& read, std::string_view cause) {
  return read.size() == 1 && read[0].starts_with("refused: ") && read[0].find(cause) != std::string::npos;
}

TEST(ReaderProperty, AnyFormReadsBackTheSame) {
  int failures = 0;
  for (int seed = 0; seed < (test::kSanitized ? 600 : 3000); ++seed) {
    std::mt19937 random(seed);
    const Form form(static_cast<Form::Layout>(seed % 6), random);
    const auto some_size = [&] {
      const auto side = [&] { return static_cast<int>(2 + random() % (random() % 8 == 0 ? 15 : 4)); };
      const int width = side();
      return Size{width, form.layout == Form::Layout::kFlat || random() % 2 == 0 ? width : side()};
    };
    Size size = some_size();
    const bool mixed = random() % 3 == 0;
    std::string text = one_of(random, {"", "", "Boards of 12 May 2024, set 3\n\n", "# comment\n", "\n"});
    Texts expected;
    for (int index = 1; index <= 5; ++index) {
      const Board board = some_board(size, random);
      expected.push_back(board.to_string());
      text += form.write(form.rows_of(board), index) + form.board_break;
      if (mixed) size = some_size();
    }
    const Texts read = test::read_texts(saved_somehow(text, random));
    if (mixed && is_refused_for(read, "a row lower")) continue;
    if (is_refused_for(read, "numbers of the columns") &&
        expected[0].starts_with(form.blank == "0" ? "0 1 2" : "1 2 3"))
      continue;
    EXPECT_EQ(read, expected) << "seed " << seed << ": " << testing::PrintToString(text);
    if (read != expected && ++failures == 10) return;
  }
}

std::string as_one_line(const Rows& rows) {
  Texts lines;
  for (const Texts& row : rows) lines.push_back(joined(row, " "));
  return joined(lines, "/");
}

void damage(Rows& rows, bool may_lose_row, std::mt19937& random) {
  const std::size_t width = rows[0].size();
  const std::size_t row = random() % rows.size();
  const auto cell = rows[row].begin() + static_cast<int>(random() % width);
  const std::string other = rows[(row + 1) % rows.size()][random() % width];
  switch (random() % (may_lose_row ? 6 : 5)) {
    case 0:
      *cell = other;
      break;
    case 1:
      *cell = "99";
      break;
    case 2:
      *cell = "1O";
      break;
    case 3:
      rows[row].erase(cell);
      break;
    case 4:
      rows[row].insert(cell, other);
      break;
    default:
      rows.erase(rows.begin() + static_cast<int>(row));
      // What is left may be a valid board of another size.
      if (!test::read_texts(as_one_line(rows))[0].starts_with("in:")) rows[0][0] = "99";
  }
}

TEST(ReaderProperty, ADamagedBoardIsOneErrorAndShiftsNothing) {
  int failures = 0;
  for (int seed = 0; seed < (test::kSanitized ? 1200 : 6000); ++seed) {
    std::mt19937 random(seed);
    Form form(seed % 2 == 0 ? Form::Layout::kGrid : static_cast<Form::Layout>(seed / 2 % 6), random);
    form.blank = "0";
    const int side = static_cast<int>(3 + random() % 3);
    const int damaged = static_cast<int>(2 + random() % 3);
    // Without a gap, the first row of the next board could stand in for a lost one.
    const bool is_grid = form.layout == Form::Layout::kGrid && form.row_break == "\n";
    const bool set_off = is_grid && form.board_break != "\n";
    std::string text;
    Texts expected;
    for (int index = 1; index <= 4; ++index) {
      const Board board = some_board({side, side}, random);
      Rows rows = form.rows_of(board);
      if (index == damaged) damage(rows, set_off, random);
      expected.push_back(index == damaged ? "invalid" : board.to_string());
      text += form.write(rows, index) + form.board_break;
    }
    Texts read = test::read_texts(text);
    if (is_refused_for(read, "numbers of the columns") && expected[0].starts_with("0 1 2")) continue;
    std::ranges::replace_if(
        read, [](const std::string& entry) { return entry.starts_with("in:"); }, "invalid");
    EXPECT_EQ(read, expected) << "seed " << seed << ": " << testing::PrintToString(text);
    if (read != expected && ++failures == 10) return;
  }
}

TEST(ReaderProperty, ARowLostOrRepeatedAmongGridsWithoutGapsShiftsNoneInSilence) {
  constexpr int kFiles = test::kSanitized ? 600 : 3000;
  for (int seed = 0; seed < kFiles; ++seed) {
    std::mt19937 random(seed);
    Form form(Form::Layout::kGrid, random);
    form.blank = "0";
    form.row_break = "\n";
    const int side = static_cast<int>(3 + random() % 3);
    const int damaged = static_cast<int>(1 + random() % 5);
    std::string text;
    Texts expected;
    for (int index = 0; index < 6; ++index) {
      const Board board = some_board({side, side}, random);
      Rows rows = form.rows_of(board);
      const auto row = rows.begin() + static_cast<int>(random() % side);
      if (index == damaged) seed % 2 == 0 ? rows.erase(row) : rows.insert(row, Texts(*row));
      expected.push_back(board.to_string());
      text += form.write(rows, index) + "\n";
    }
    const Texts read = test::read_texts(text);
    SCOPED_TRACE(testing::PrintToString(text) + " gives " + testing::PrintToString(read));
    for (const std::string& board : read) {
      ASSERT_TRUE(board.starts_with("refused: ") || board.starts_with("in:") || std::ranges::count(expected, board) > 0)
          << board;
    }
  }
}

// How one file says which goal is for which board. S and G are a start and a goal, and N is their number.
struct Pairing {
  const char* header;
  const char* each;
  Form::Layout layout;
  bool needs_pairs = false;
};

const std::vector<Pairing> kPairings = {
    {"", "Start:\n<S>\nGoal:\n<G>\n\n", Form::Layout::kGrid},
    {"", "**Target state <N>**\n\n<G>\n\n**Initial state <N>**\n\n<S>\n\n", Form::Layout::kGrid},
    {"", "<S>\n\n<G>\n\n", Form::Layout::kGrid, true},
    {"", "<S>\n<G>\n", Form::Layout::kMarkedRows, true},
    {"", "<S> -> <G>\n", Form::Layout::kMarkedRows, true},
    {"", "# goal: <G>\n<S>\n", Form::Layout::kMarkedRows},
    {"", "start: <S>\ngoal: <G>\n", Form::Layout::kFlat},
    {"", "start<N> = <S>\ngoal<N> = <G>\n", Form::Layout::kNested},
    {"", "{\"id\": <N>, \"board\": <S>, \"goal\": <G>}\n", Form::Layout::kNested},
    {"", "{\"end\": \"<G>\", \"start\": \"<S>\"}\n", Form::Layout::kMarkedRows},
    {"id,puzzle,target\n", "<N>,\"<S>\",\"<G>\"\n", Form::Layout::kMarkedRows},
    {"a\tb\n", "<S>\t<G>\n", Form::Layout::kMarkedRows, true}};

// A quarter are sound. In the others one board or goal has a wrong, lost or added tile or a lost row, or is lost
// itself.
TEST(ReaderProperty, NoResultIsForABoardOrAGoalThatWasNotWritten) {
  constexpr int kQuestions = 4;
  int failures = 0;
  for (int seed = 0; seed < (test::kSanitized ? 1200 : 12'000) && failures < 10; ++seed) {
    std::mt19937 random(seed);
    const Pairing& pairing = kPairings[seed % kPairings.size()];
    Form form(pairing.layout, random);
    form.indexed = false;
    if (form.layout == Form::Layout::kGrid) form.row_break = "\n";
    const int side = static_cast<int>(3 + random() % 3);
    const int damaged = random() % 4 == 0 ? -1 : static_cast<int>(random() % (2 * kQuestions));
    std::string text = pairing.header;
    Texts written;
    for (int index = 0; index < kQuestions; ++index) {
      const std::array boards = {some_board({side, side}, random), some_board({side, side}, random)};
      const auto write = [&](int which) {
        Rows rows = form.rows_of(boards[which]);
        if (2 * index + which != damaged) return form.write(rows, index);
        // An empty field asks for the default goal, and so it is not damage that can be seen.
        if (random() % 7 == 0 && *pairing.header == 0 && !absl::StrContains(pairing.each, "\"<G>\""))
          return std::string();
        damage(rows, /*may_lose_row=*/true, random);
        return form.write(rows, index);
      };
      text += absl::StrReplaceAll(pairing.each, {{"<S>", write(0)}, {"<G>", write(1)}, {"<N>", std::to_string(index)}});
      written.push_back(boards[0].to_string() + " > " + boards[1].to_string());
    }
    const Texts read = test::questions(text, {.pairs = pairing.needs_pairs});
    const auto is_fault = [](const std::string& entry) {
      return absl::StrContains(entry, "in:") || entry.ends_with("misfit");
    };
    const auto is_right = [&](const std::string& entry) {
      return is_fault(entry) || std::ranges::count(written, entry) > 0;
    };
    const bool is_complete = read == written || (damaged >= 0 && std::ranges::any_of(read, is_fault));
    if (is_complete && std::ranges::all_of(read, is_right)) continue;
    ++failures;
    ADD_FAILURE() << "seed " << seed << ": " << testing::PrintToString(text) << " gives "
                  << testing::PrintToString(read);
  }
}

TEST(ReaderProperty, WhereTheBytesAreCutDoesNotMatter) {
  for (int seed = 0; seed < 300; ++seed) {
    std::mt19937 random(seed);
    Form form(static_cast<Form::Layout>(seed % 6), random);
    form.row_break = form.layout == Form::Layout::kGrid ? "\n" : form.row_break;
    std::string text;
    Texts expected;
    for (int index = 1; index <= 4; ++index) {
      const Board board = some_board({5, 5}, random);
      expected.push_back(board.to_string());
      text += form.write(form.rows_of(board), index) + "\n";
    }
    ByteSource bytes = text_source(saved_somehow(text, random));
    Texts read;
    for (const Entry& entry :
         test::read_entries([&](std::span<char> buffer) { return bytes(buffer.first(1 + random() % 3)); })) {
      read.push_back(entry.board ? entry.board->to_string() : entry.error);
    }
    ASSERT_EQ(read, expected) << "seed " << seed << ": " << testing::PrintToString(text);
  }
}

}  // namespace
}  // namespace slidestar
