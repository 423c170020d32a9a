#include "core/input/rows/cells.h"

#include <absl/strings/ascii.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <string>

namespace slidestar::input {
namespace {

constexpr std::size_t kMaxCellsInText = 4096;
constexpr auto kNoSeparator = static_cast<Separator>(0xFF);

constexpr auto kSeparatorOf = [] {
  std::array<Separator, 256> table{};
  table.fill(kNoSeparator);
  const auto assign = [&](std::string_view characters, Separator separator) {
    for (const char character : characters) table[character] = separator;
  };
  assign(" #", Separator::kSpace);
  assign("\t", Separator::kTab);
  assign(",&", Separator::kComma);
  assign("\"'`", Separator::kQuote);
  assign("\n", Separator::kLineEnd);
  assign(";", Separator::kSemicolon);
  assign("|", Separator::kBar);
  assign("/", Separator::kSlash);
  assign(":=", Separator::kLabel);
  assign("()[]{}", Separator::kBracket);
  return table;
}();

Separator separator_of(char character) { return kSeparatorOf[static_cast<std::uint8_t>(character)]; }

bool is_blank_mark(std::string_view text) {
  if (text.size() > 5) return false;
  constexpr std::array<std::string_view, 14> kMarks = {"x",  "xx", "_",    "__",   "-",   "--",  "*",
                                                       "**", ".",  "none", "null", "nil", "nan", "blank"};
  return std::ranges::find(kMarks, absl::AsciiStrToLower(std::string(text))) != kMarks.end();
}

// Numbers may be written as floats: NumPy prints "7." and saves "7.000e+00".
void classify(Cell& cell) {
  std::string_view text = cell.text;
  if (text.size() > 1 && text[0] == '+') text.remove_prefix(1);
  double number = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
  if (error == std::errc() && end == text.data() + text.size() && number == std::floor(number) &&
      std::abs(number) <= std::numeric_limits<int>::max()) {
    cell.kind = Cell::Kind::kNumber;
    cell.value = static_cast<int>(number);
  } else if (is_blank_mark(text)) {
    cell.kind = Cell::Kind::kMark;
    cell.value = 0;
  } else if (text.size() == 2 && absl::ascii_isdigit(text[0])) {
    cell.kind = Cell::Kind::kTypo;
    cell.value = kNotATile;
  } else {
    cell.value = text.size() == 1 ? digit_value(text[0]) : kNotATile;
    cell.kind = cell.value == kNotATile ? Cell::Kind::kWord : Cell::Kind::kHexLetter;
  }
}

// Spreadsheets' words for a missing value that have a slash in them, which ends no row. 0 for any other text.
std::size_t missing_value_length(std::string_view text) {
  for (const std::string_view word : {"N/A", "n/a", "DIV/0!"}) {
    if (text.starts_with(word)) return word.size();
  }
  return 0;
}

Cell read_cell(std::string_view text, std::size_t start, Separator before) {
  std::size_t end = start;
  int value = 0;
  for (; end < text.size() && end < start + 9 && text[end] >= '0' && text[end] <= '9'; ++end) {
    value = value * 10 + (text[end] - '0');
  }
  const std::size_t digits_end = end;
  while (end < text.size() && separator_of(text[end]) == kNoSeparator) ++end;
  if (end != digits_end) end = start + std::max(end - start, missing_value_length(text.substr(start)));
  Cell cell{text.substr(start, end - start), value, Cell::Kind::kNumber, before};
  if (end != digits_end) classify(cell);
  return cell;
}

// What has been seen since the last cell.
class Gap {
 public:
  [[nodiscard]] Separator separator() const { return separator_; }
  /// Whether a cell is due, so that another explicit separator or the end leaves it empty.
  [[nodiscard]] bool awaits_cell() const { return opened_by_ != Separator::kSpace; }

  /// Whether `next` ends an empty cell. Tabs beside other explicit separators only align.
  [[nodiscard]] bool is_ended_by(Separator next, bool at_start) const {
    if (!is_explicit(next)) return false;
    if (at_start && separator_ != Separator::kBracket && !awaits_cell()) return true;
    return awaits_cell() && (next == Separator::kTab) == (opened_by_ == Separator::kTab);
  }

  void add(Separator next) {
    separator_ = std::max(separator_, next);
    if (next == Separator::kBracket) opened_by_ = Separator::kSpace;
    if (is_explicit(next)) opened_by_ = std::max(opened_by_, next);
  }

 private:
  static bool is_explicit(Separator separator) {
    return separator == Separator::kTab || separator == Separator::kComma ||
           (separator >= Separator::kSemicolon && separator <= Separator::kSlash);
  }

  Separator separator_ = Separator::kSpace;
  Separator opened_by_ = Separator::kSpace;
};

}  // namespace

int digit_value(char digit) {
  if (digit >= '0' && digit <= '9') return digit - '0';
  const char letter = absl::ascii_tolower(digit);
  if (letter >= 'a' && letter <= 'f') return letter - 'a' + 10;
  return letter == 'x' || letter == '_' || letter == '-' || letter == '*' ? 0 : kNotATile;
}

std::string_view trimmed(std::string_view text) {
  const std::size_t first = text.find_first_not_of(" \t\n");
  return first == std::string_view::npos ? "" : text.substr(first, text.find_last_not_of(" \t\n") + 1 - first);
}

// "Puzzle #4" is a label, a spreadsheet's error value is a damaged tile, and "//" between digits is an empty cell.
bool starts_comment(std::string_view text, std::size_t place) {
  if (text[place] == '#') {
    const bool after_word = place >= 3 && absl::ascii_isalpha(text[place - 3]) && absl::ascii_isalpha(text[place - 2]);
    if (after_word && place + 1 < text.size() && absl::ascii_isdigit(text[place + 1])) return false;
    constexpr std::array<std::string_view, 7> kErrors = {"#N/A",  "#DIV/0!", "#REF!", "#VALUE!",
                                                         "#NUM!", "#NAME?",  "#NULL!"};
    return std::ranges::none_of(kErrors, [&](std::string_view error) { return text.substr(place).starts_with(error); });
  }
  return text[place] == '/' && text.substr(place, 2) == "//" && (place == 0 || !absl::ascii_isalnum(text[place - 1]));
}

Cells split_cells(std::string_view text) {
  Cells cells;
  Gap gap;
  bool quoted = false;
  for (std::size_t place = 0; place < text.size() && cells.size() < kMaxCellsInText;) {
    const Separator separator = separator_of(text[place]);
    if (separator == kNoSeparator) {
      cells.push_back(read_cell(text, place, gap.separator()));
      place += cells.back().text.size();
      gap = {};
      continue;
    }
    if (text[place] != ' ') {
      if (!quoted && starts_comment(text, place)) break;
      quoted ^= text[place] == '"';
      if (gap.is_ended_by(separator, cells.empty())) {
        cells.push_back({.text = {}, .before = gap.separator()});
        gap = {};
      }
      gap.add(separator);
    }
    ++place;
  }
  if (gap.awaits_cell() && gap.separator() != Separator::kBracket)
    cells.push_back({.text = {}, .before = gap.separator()});
  return cells;
}

}  // namespace slidestar::input
