#include "core/input/row.h"

#include <absl/strings/ascii.h>

#include <array>

#include "core/text/scanning.h"

namespace slidestar::input {
namespace {

constexpr auto kSeparatorOf = [] {
  // In the order of Separator. Ctrl-Z ends old files of DOS, and "&" separates the cells of LaTeX.
  constexpr std::array kCharacters = {"", " #\f\v\x1a", "\t", ",&", "\"'", "\n", ";", "|", "/", ":=", "()[]{}"};
  std::array<Separator, 256> table{};
  for (std::size_t kind = 0; kind < kCharacters.size(); ++kind) {
    for (const char character : std::string_view(kCharacters[kind])) table[character] = static_cast<Separator>(kind);
  }
  return table;
}();

Separator separator_of(char character) { return kSeparatorOf[static_cast<unsigned char>(character)]; }

struct Cell {
  std::string_view text;  ///< Empty for an empty cell.
  Separator before = kSpace;
  int value = value_of(text);

  [[nodiscard]] bool may_be_tile() const { return !text.empty() && value != kWord && value != kJunk; }
};
using Cells = boost::container::small_vector<Cell, 32>;

/// The length of what a table has for a missing value, or of empty brackets, at the front of the text. They are one
/// cell, though they hold separators.
std::size_t special_cell_at(std::string_view text, bool follows_word) {
  if (!is_one_of(text.front(), "#nN[(")) return 0;
  for (const std::string_view cell :
       {"n/a", "N/A", "#N/A", "#DIV/0!", "#REF!", "#VALUE!", "#NUM!", "#NAME?", "#NULL!"}) {
    if (text.starts_with(cell)) return cell.size();
  }
  const std::size_t close = text.find_first_not_of(' ', 1);
  const bool is_empty_pair = is_one_of(text.front(), "[(") && close != kNowhere && is_one_of(text[close], "])");
  return is_empty_pair && !follows_word ? close + 1 : 0;
}

/// In "1-3-5" and "236_15x_478", the character that joins three or more short cells is a separator.
std::optional<char> joiner_in(std::string_view word) {
  constexpr std::size_t kLongestCell = 4;  // A year, or a row of hexadecimal tiles.
  const auto after_first_cell = std::find_if(word.begin() + 1, word.end(), absl::ascii_ispunct);
  if (after_first_cell == word.end() || !has_digit(word)) return std::nullopt;
  const std::string_view first_cell = word.substr(0, after_first_cell - word.begin());
  const bool is_short = first_cell.size() <= kLongestCell && value_of(first_cell) != kWord;
  const bool joins_three = std::count(after_first_cell, word.end() - 1, *after_first_cell) >= 2;
  return is_short && joins_three && *after_first_cell != '?' ? std::optional(*after_first_cell) : std::nullopt;
}

class CellSplitter {
 public:
  /// Stops at a comment, and after many more cells than two boards have.
  explicit CellSplitter(std::string_view text) : text_(text) {
    while (place_ < text.size() && std::ssize(cells) < 4 * kMostTiles) {
      const bool follows_word = place_ > 0 && absl::ascii_isalnum(text[place_ - 1]);
      if (const std::size_t length = special_cell_at(text.substr(place_), follows_word)) {
        add(is_one_of(text[place_], "[(") ? "_" : text.substr(place_, length));
        place_ += length;
      } else if (const std::size_t quotes = empty_quotes_at(place_)) {
        add("_");
        place_ += quotes;
      } else if (separator_at(place_) == kJoined) {
        take_word();
      } else if (!is_quoted_ && starts_comment(text, place_)) {
        break;
      } else {
        take_separator();
      }
    }
    if (cell_due_after_ != kSpace && gap_ != kBracket) add({});
  }

  Cells cells;

 private:
  [[nodiscard]] Separator separator_at(std::size_t place) const {
    const bool joins_numbers = text_[place] == '!' && place > 0 && absl::ascii_isdigit(text_[place - 1]);
    return joins_numbers ? kBar : separator_of(text_[place]);
  }

  /// The length of a cell such as '' or " ", or 0.
  [[nodiscard]] std::size_t empty_quotes_at(std::size_t place) const {
    if (!is_one_of(text_[place], "'\"") || is_quoted_ || (place > 0 && !is_one_of(text_[place - 1], " \t"))) return 0;
    const std::size_t close = text_.find_first_not_of(' ', place + 1);
    return close != kNowhere && text_[close] == text_[place] ? close + 1 - place : 0;
  }

  void add(std::string_view cell) {
    cells.push_back({cell, gap_});
    gap_ = kSpace;
    cell_due_after_ = kSpace;
  }

  void take_word() {
    const std::size_t start = place_;
    while (place_ < text_.size() && separator_at(place_) == kJoined) ++place_;
    std::string_view word = text_.substr(start, place_ - start);
    if (const std::optional<char> joiner = joiner_in(word)) {
      // A cell has at least one character, which may be the joiner itself: "8-2--".
      for (std::size_t joint = 0; (joint = word.find(*joiner, 1)) < word.size() - 1; word.remove_prefix(joint + 1)) {
        add(word.substr(0, joint));
      }
    }
    add(word);
  }

  void take_separator() {
    const Separator next = separator_at(place_);
    if (text_[place_++] == '"') is_quoted_ = !is_quoted_;
    const bool ends_cell = next == kTab || next == kComma || next == kSemicolon || next == kBar || next == kSlash;
    if (ends_cell && is_cell_due(next)) add({});
    gap_ = std::max(gap_, next);
    if (ends_cell) cell_due_after_ = std::max(cell_due_after_, next);
    if (next == kBracket) cell_due_after_ = kSpace;
  }

  [[nodiscard]] bool is_cell_due(Separator next) const {
    if (cell_due_after_ == kSpace) return cells.empty() && gap_ != kBracket;
    return (next == kTab) == (cell_due_after_ == kTab);  // Tabs beside other separators only align.
  }

  std::string_view text_;
  std::size_t place_ = 0;
  Separator gap_ = kSpace;             ///< The strongest since the last cell.
  Separator cell_due_after_ = kSpace;  ///< The one among them that promises a cell, if any.
  bool is_quoted_ = false;
};

constexpr std::size_t kTilesIn4x4 = 16;

/// A cell for each character of these.
Cells characters_of(std::span<const Cell> strings) {
  Cells characters;
  for (const Cell& string : strings) {
    std::string_view text = string.text;
    if (text.size() > kTilesIn4x4 && is_among(text.substr(0, 2), {"0x", "0X"})) text.remove_prefix(2);
    for (std::size_t i = 0; i < text.size(); ++i) {
      characters.push_back({text.substr(i, 1), i == 0 ? string.before : kJoined});
    }
  }
  return characters;
}

/// How many of the cells are no tiles of a board of as many.
int count_misfits(const Cells& cells) {
  Values values;
  for (const Cell& cell : cells) values.push_back(cell.value);
  Values tiles = tiles_for(span_of(values)).values;
  std::ranges::sort(tiles);
  const auto open = std::ranges::count(tiles, kOpenCell);
  const auto is_tile = [&](int tile) { return tile >= 0 && tile <= std::ssize(cells); };
  const auto different = std::count_if(tiles.begin(), std::unique(tiles.begin(), tiles.end()), is_tile);
  return static_cast<int>(cells.size() - open - different);
}

/// One character a tile is enough only for the 3x3 and the 4x4.
bool is_side_of_digit_board(std::size_t length) { return length == 3 || length == 4; }

bool is_nearly_a_square(const Cells& characters) {
  return (characters.size() == kUsualTiles || characters.size() == kTilesIn4x4) && count_misfits(characters) <= 1;
}

/// Alone on its line, a string is a row of a grid, such as "812", or a board that may be damaged.
bool is_lone_digit_string(const Cells& characters) {
  if (is_side_of_digit_board(characters.size())) {
    const auto marks = std::ranges::count_if(characters, [](const Cell& cell) { return cell.value < kOpenCell; });
    return marks <= 1 && characters[1].text != ".";  // "1.5" is a number.
  }
  constexpr std::size_t kTilesIn3x2 = 6;
  const int tolerated = characters.size() >= kUsualTiles - 1 ? 2 : 0;  // Shorter numbers fit by chance too often.
  return characters.size() >= kTilesIn3x2 && count_misfits(characters) <= tolerated;
}

/// The strings from the first on that may be one board: as many as each has characters, or else the first alone.
std::span<const Cell> strings_of_one_board(std::span<const Cell> cells, bool may_be_rows) {
  const std::size_t length = cells[0].text.size();
  const auto is_as_long = [&](const Cell& cell) { return cell.text.size() == length; };
  const bool are_rows = may_be_rows && is_side_of_digit_board(length) && cells.size() >= length &&
                        std::ranges::all_of(cells.first(length), is_as_long);
  return cells.first(are_rows ? length : 1);
}

/// Gives each character a cell in "812043765", "0xfe169b4c0a73d852", "812/043/765" and the lone row "812".
void split_digit_strings(Cells& cells) {
  constexpr std::size_t kLongestString = std::string_view("0x").size() + kTilesIn4x4;
  constexpr int kMostBesideRows = 6;  // More are the three-digit tiles of a large grid.
  const auto filled = std::ranges::count_if(cells, [](const Cell& cell) { return !cell.text.empty(); });
  for (auto first = cells.begin(); first != cells.end(); ++first) {
    if (first->text.size() < 3 || first->text.size() > kLongestString) continue;
    const std::span<const Cell> strings =
        strings_of_one_board({&*first, static_cast<std::size_t>(cells.end() - first)}, filled <= kMostBesideRows);
    const Cells characters = characters_of(strings);
    if (!is_nearly_a_square(characters) && !(filled == 1 && is_lone_digit_string(characters))) continue;
    first = cells.insert(cells.erase(first, first + std::ssize(strings)), characters.begin(), characters.end());
  }
}

bool has_separate_tiles(const Cells& cells) {
  const auto is_short = [](const Cell& cell) { return cell.may_be_tile() && cell.text.size() < 3; };
  return std::ranges::count_if(cells, is_short) >= kUsualTiles - 1;
}

int count_blanks(std::span<const Cell> cells) {
  return static_cast<int>(std::ranges::count_if(cells, [](const Cell& cell) { return is_blank(cell.value); }));
}

/// The bullet of a list is no blank if it stands before a bracket, or the row has another mark for that.
void drop_bullet(Cells& cells) {
  if (cells.size() < 2 || !is_among(cells[0].text, {"-", "*"})) return;
  const auto is_own_blank = [&](const Cell& cell) {
    return !cell.text.empty() && cell.text != cells[0].text && is_blank(cell.value);
  };
  if (cells[1].before == kBracket || std::any_of(cells.begin() + 1, cells.end(), is_own_blank)) {
    cells.erase(cells.begin());
  }
}

/// "1O" is a mistyped tile, and "+---+" is a ruled line.
bool is_word(const Cell& cell) {
  return !cell.may_be_tile() && !cell.text.empty() &&
         (is_letter(cell.text[0]) || std::ranges::count_if(cell.text, is_letter) > 1);
}

/// Without a digit, cells are tiles only in a row of hexadecimal or open ones, which words may label.
bool is_ruled_line(const Cells& cells) {
  const auto has_tile = [](const Cell& cell) { return cell.value >= kOpenCell; };
  return std::ranges::none_of(cells, has_tile);
}

/// One empty cell is the blank. More, or one beside a blank, are spacing.
bool are_empty_cells_spacing(std::span<const Cell> cells) {
  const bool may_have_columns = std::ssize(cells) > kUsualTiles;  // An index or a length may be 0 too.
  return count_blanks(may_have_columns ? cells.subspan(1, cells.size() - 2) : cells) > 1;
}

/// Counts the empty cells around the row's own. An indentation or a closing semicolon is none: an empty cell must be
/// set off as the tiles are.
void count_empty_edges(const Cells& cells, std::size_t first, std::size_t end, Row& row) {
  const auto is_like_tiles = [&](Separator separator) {
    return row.size() == 1 || separator == kQuote || row.separators.find(separator, 1) != kNowhere;
  };
  for (std::size_t i = first; i > 0 && cells[i - 1].text.empty() && is_like_tiles(cells[i].before); --i) {
    ++row.empty_before;
  }
  for (std::size_t i = end; i < cells.size() && cells[i].text.empty() && is_like_tiles(cells[i].before); ++i) {
    ++row.empty_after;
  }
}

/// Most of a large file: numbers of one or two digits, with one separator between each two, or one and a space. This
/// gives the row that the general way gives, several times faster; or false, with the row untouched.
bool scan_plain_numbers(std::string_view text, Row& row) {
  constexpr std::size_t kMostValues = 64;
  constexpr unsigned kNoDigit = 10;
  std::array<int, kMostValues> values;
  std::array<char, kMostValues + 1> separators = {kSpace};
  const auto digit_at = [&](std::size_t place) { return place < text.size() ? unsigned(text[place] - '0') : kNoDigit; };
  std::size_t place = 0;
  for (std::size_t count = 1; count <= kMostValues && digit_at(place) < kNoDigit; ++count) {
    // Arithmetic in place of a branch, which would be mispredicted for every other tile.
    const unsigned has_two = digit_at(place + 1) < kNoDigit ? 1 : 0;
    values[count - 1] = static_cast<int>(digit_at(place) + has_two * (9 * digit_at(place) + digit_at(place + 1)));
    place += 1 + has_two;
    if (place == text.size()) {
      row.values.assign(values.data(), values.data() + count);
      row.separators.assign(separators.data(), count);
      return true;
    }
    separators[count] = separator_of(text[place]);
    if (separators[count] == kJoined || text[place] == '#') break;
    place += text.substr(place + 1).starts_with(' ') ? 2 : 1;
  }
  return false;
}

}  // namespace

bool Row::resembles_board() const {
  return input::resembles_board(span()) || (widths.size() > 1 && is_regular(widths) && has_identical_tiles());
}

bool Row::has_blank() const { return std::ranges::any_of(values, is_blank); }

bool Row::has_open_cells() const { return contains(values, kOpenCell); }

bool Row::is_joined_by(char separator) const {
  return separators.size() > 1 && separators.find_first_not_of(separator, 1) == kNowhere;
}

void Row::add(std::string_view cell, Separator before) {
  const int value = value_of(cell);
  values.push_back(value);
  separators.push_back(before);
  if (word.empty() && !is_number(value) && value != kBlankMark && value != kOpenCell) {
    word = cell.substr(0, kLongestRemembered);
  }
}

void Row::insert_blank(int place) {
  values.insert(values.begin() + place, 0);
  const char like_the_others = separators.size() > 1 ? separators[1] : separators[0];
  separators.insert(std::max(place, 1), 1, like_the_others);
}

void Row::stack(const Row& below) {
  if (widths.empty()) line = below.line;
  values.insert(values.end(), below.values.begin(), below.values.end());
  widths.push_back(below.size());
  if (word.empty()) word = below.word;
}

void Row::narrow(int start, int cells) {
  values.erase(values.begin(), values.begin() + start);
  values.resize(cells);
  separators.erase(0, start).resize(cells);
  widths = widths_in(separators);
}

Row scan_row(std::string_view text, std::uint64_t line, int column) {
  Row row{.line = line};
  if (column <= 1 && scan_plain_numbers(trimmed(text, " "), row)) return row;
  Cells cells = CellSplitter(text).cells;
  cells.erase(cells.begin(), cells.begin() + std::clamp<std::ptrdiff_t>(column - 1, 0, std::ssize(cells)));
  if (!has_separate_tiles(cells)) split_digit_strings(cells);
  drop_bullet(cells);
  row.has_words = std::ranges::any_of(cells, is_word);
  if (is_ruled_line(cells)) return row;
  row.has_words |= !has_digit(text) && !is_one_of('?', text);

  const std::size_t first = std::ranges::find_if(cells, &Cell::may_be_tile) - cells.begin();
  const std::size_t end = cells.rend() - std::find_if(cells.rbegin(), cells.rend(), std::mem_fn(&Cell::may_be_tile));
  const std::span<const Cell> own(&cells[first], end - first);
  const bool skips_empty = are_empty_cells_spacing(own);
  for (const Cell& cell : own) {
    if (!cell.text.empty() || !skips_empty) row.add(cell.text, cell.before);
  }
  row.column = std::max(column, 1) + static_cast<int>(first);
  count_empty_edges(cells, first, end, row);
  return row;
}

bool starts_comment(std::string_view text, std::size_t place) {
  const std::string_view before = text.substr(0, place);
  const std::string_view rest = text.substr(place);
  // Between digits, "//" is an empty cell, and after a colon part of an address.
  if (!rest.starts_with('#')) {
    return rest.starts_with("//") && (before.empty() || !(absl::ascii_isalnum(before.back()) || before.back() == ':'));
  }
  if (rest.starts_with("#define ")) return false;
  // "Puzzle #4" is a label. A single letter before the mark may be the blank.
  const std::string_view word = trimmed(before);
  const bool follows_word = word.size() >= 2 && std::ranges::all_of(word.substr(word.size() - 2), absl::ascii_isalpha);
  return !(follows_word && has_digit(rest.substr(1, 1))) && special_cell_at(rest, follows_word) == 0;
}

Widths widths_in(std::string_view separators) {
  if (separators.size() < 3 || separators.find_first_not_of(separators[1], 1) == kNowhere) return {};
  Widths widths{1};
  bool may_be_untidy = true;
  for (const char separator : separators.substr(1)) {
    if (separator == separators[1]) {
      ++widths.back();
    } else {
      widths.push_back(1);
      may_be_untidy &= !is_deliberate(separator);
    }
  }
  // Tabs, commas and line ends may only wrap the tiles, so they mark rows only where nothing else gives a shape.
  if (may_be_untidy && (!is_regular(widths) || square_side(static_cast<int>(separators.size())) != 0)) widths.clear();
  return widths;
}

bool is_regular(const Widths& widths) {
  return std::ranges::adjacent_find(widths, std::not_equal_to()) == widths.end();
}

}  // namespace slidestar::input
