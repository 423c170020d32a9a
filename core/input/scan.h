// The tokenizer: cuts text into cells, which are numbers, blanks and words, and makes a Row of them.
#pragma once

#include <charconv>

#include "core/input/row.h"

namespace slidestar::input {

struct Cell {
  std::string_view text;  ///< Empty for an empty cell.
  int value = 0;
  Separator before = kSpace;

  [[nodiscard]] bool is_value() const { return !text.empty() && value != kWord; }
};
using Cells = boost::container::small_vector<Cell, 32>;

inline constexpr auto kSeparatorOf = [] {
  constexpr std::array kCharacters = {"", " #\f\v\x1a", "\t", ",&", "\"'`", "\n", ";", "|", "/", ":=", "()[]{}"};
  std::array<Separator, 256> table{};
  for (std::size_t kind = 0; kind < kCharacters.size(); ++kind) {
    for (const char character : std::string_view(kCharacters[kind])) table[character] = static_cast<Separator>(kind);
  }
  return table;
}();

/// "Puzzle #4" is a label, "#REF!" is a spreadsheet's damaged tile, and "//" between digits is an empty cell.
inline bool starts_comment(std::string_view text, std::size_t place) {
  const std::string_view rest = text.substr(place);
  if (rest[0] != '#') return rest.starts_with("//") && (place == 0 || !absl::ascii_isalnum(text[place - 1]));
  const bool after_word = place >= 3 && absl::ascii_isalpha(text[place - 3]) && absl::ascii_isalpha(text[place - 2]);
  if (after_word && rest.size() > 1 && absl::ascii_isdigit(rest[1])) return false;
  constexpr std::array kErrors = {"#N/A", "#DIV/0!", "#REF!", "#VALUE!", "#NUM!", "#NAME?", "#NULL!"};
  return none_of(kErrors, [&](const char* error) { return rest.starts_with(error); });
}

/// Numbers may be written as floats: NumPy prints "7." and saves "7.000e+00".
inline int value_of(std::string_view text) {
  if (int tile = 0; text.size() < 4 && std::from_chars(text.begin(), text.end(), tile).ptr == text.end()) return tile;
  double number = 0;
  const auto [end, error] = std::from_chars(text.data() + (text.starts_with('+') ? 1 : 0), text.end(), number);
  const bool is_integer = error == std::errc() && end == text.end() && number == std::floor(number);
  if (is_integer && number > -1e6 && number < 2e9) return static_cast<int>(number);
  const std::string word = absl::AsciiStrToLower(std::string(text.substr(0, 6)));
  if (word.size() == 1 && word[0] >= 'a' && word[0] <= 'f') return word[0] == 'b' ? kLetterB : word[0] - 'a' + 10;
  return word.empty() || is_listed(word, " x xx _ __ - -- * ** . none null nil nan blank ") ? 0 : kWord;
}

/// In "1-3-5" or "1.2.3", the character that joins three or more short cells is a separator. Returns it, or a space.
inline char joiner_in(std::string_view word) {
  const std::size_t first = word.size() < 5 ? kNowhere : word.find_first_not_of("0123456789", 1);
  if (first > 3 || !absl::ascii_ispunct(word[first]) || value_of(word.substr(0, first)) == kWord) return ' ';
  return std::ranges::count(word, word[first]) >= 2 && has_digit(word) ? word[first] : ' ';
}

/// Stops at a comment, and after many more cells than a board has.
inline Cells split_cells(std::string_view text) {
  Cells cells;
  Separator gap = kSpace;      // The strongest since the last cell.
  Separator awaited = kSpace;  // The one among them after which a cell is due.
  const auto add = [&](std::string_view cell) { cells.push_back({cell, value_of(cell), gap}), gap = awaited = kSpace; };
  const auto separator_at = [&](std::size_t place) { return kSeparatorOf[static_cast<std::uint8_t>(text[place])]; };
  bool quoted = false;
  for (std::size_t place = 0, end = 0; place < text.size() && std::ssize(cells) < 4 * kMostTiles; place = end) {
    if (const Separator next = separator_at(end++); next == kJoined) {
      while (end < text.size() && separator_at(end) == kJoined) ++end;
      const char joiner = joiner_in(text.substr(place, end - place));
      for (std::size_t joint = 0; joiner != ' ' && (joint = text.find(joiner, place + 1)) < end - 1; place = joint + 1)
        add(text.substr(place, joint - place));
      add(text.substr(place, end - place));
    } else if (text[place] != ' ') {
      if (!quoted && starts_comment(text, place)) break;
      quoted ^= text[place] == '"';
      const bool ends_cell = next == kTab || next == kComma || (next >= kSemicolon && next <= kSlash);
      // Tabs beside other separators only align.
      const bool is_due = awaited != kSpace ? (next == kTab) == (awaited == kTab) : cells.empty() && gap != kBracket;
      if (ends_cell && is_due) add({});
      gap = std::max(gap, next);
      awaited = next == kBracket ? kSpace : std::max(awaited, ends_cell ? next : kSpace);
    }
  }
  if (awaited != kSpace && gap != kBracket) add({});
  return cells;
}

/// Splits "812043765", "0xfe169b4c0a73d852", "812/043/765" and the lone row "812" into digits.
inline void split_digits(Cells& cells) {
  const auto filled = std::count_if(cells.begin(), cells.end(), [](const Cell& cell) { return !cell.text.empty(); });
  for (int first = 0; first < std::ssize(cells); ++first) {
    std::string_view& text = cells[first].text;
    if (text.size() == 18 && (text.starts_with("0x") || text.starts_with("0X"))) text.remove_prefix(2);
    const int length = static_cast<int>(std::min<std::size_t>(text.size(), 18));
    const int end = first + (length <= 4 && filled > 1 ? length : 1);
    if (length < (filled > 6 ? 5 : 3) || length == 18 || end > std::ssize(cells) || text[1] == '.') continue;
    Cells digits;
    Values values;
    for (int i = first; i < end && std::ssize(cells[i].text) == length; ++i) {
      for (int j = 0; j < length; ++j) {
        values.push_back(value_of(cells[i].text.substr(j, 1)));
        digits.push_back({cells[i].text.substr(j, 1), values.back(), j == 0 ? cells[i].before : kJoined});
      }
    }
    const int count = static_cast<int>(values.size());
    const int wrong = count - tiles_in_range(tiles_of(values));
    const bool is_row = length <= 4 && !contains(values, kWord) && std::ranges::max(values) > 0;
    const bool is_alone = filled == 1 && (is_row || (count >= 6 && wrong <= (count >= 8 ? 2 : 0)));
    if (!is_alone && !((count == 9 || count == 16) && wrong <= 1)) continue;
    cells.insert(cells.erase(cells.begin() + first, cells.begin() + end), digits.begin(), digits.end());
  }
}

/// A shortcut for large files: numbers of one or two digits with one separator between each two, or one and a space.
inline bool scan_ordinary_row(std::string_view text, Row& row, Separator before = kSpace) {
  std::array<int, 64> values;
  std::array<char, 64> separators = {before};
  const auto digit_at = [&](std::size_t place) { return place < text.size() ? unsigned(text[place] - '0') : 10; };
  for (std::size_t place = 0, count = 1; digit_at(place) < 10 && count < values.size(); ++count) {
    const unsigned has_two = (std::uint64_t{digit_at(place + 1)} - 10) >> 63;  // 1 or 0, without a branch.
    values[count - 1] = static_cast<int>(digit_at(place) + has_two * (9 * digit_at(place) + digit_at(place + 1)));
    if (place += 1 + has_two; place == text.size()) {
      row.values.assign(values.data(), values.data() + count);
      return !row.separators.assign(separators.data(), count).empty();
    }
    separators[count] = kSeparatorOf[static_cast<std::uint8_t>(text[place])];
    if (separators[count] == kJoined || text[place] == '#') break;
    place += place + 1 < text.size() && text[place + 1] == ' ' ? 2 : 1;
  }
  return false;
}

/// The cells from the first value to the last. With a `column`, those before that one are left out.
inline Row scan_row(std::string_view text, std::uint64_t line = 0, int column = 0) {
  Row row{.line = line};
  if (column == 0 && scan_ordinary_row(trimmed(text, "[]"), row, text.starts_with('[') ? kBracket : kSpace)) return row;
  Cells cells = split_cells(text);
  cells.erase(cells.begin(), cells.begin() + std::clamp<int>(column - 1, 0, static_cast<int>(cells.size())));
  if (count_if(cells, [](const Cell& one) { return one.is_value() && one.text.size() < 3; }) < 8) split_digits(cells);
  // A list's bullet is no blank, and beside decimal numbers a letter is no hexadecimal tile.
  const auto zeros = count_if(cells, [](const Cell& cell) { return cell.is_value() && cell.value == 0; });
  const bool has_bullet = cells.size() > 1 && (cells[0].text == "-" || cells[0].text == "*");
  if (has_bullet && (zeros > 1 || cells[1].before == kBracket)) cells.erase(cells.begin());
  const auto decimals = count_if(cells, [](const Cell& cell) { return cell.text.size() == 2 && cell.value > 9; });
  for (Cell& cell : cells) {
    if (decimals > (cells.size() < 16 ? 0 : 3) && cell.text.size() == 1 && cell.value > 9) cell.value = kWord;
    row.labelled |= cell.value == kWord && !(cell.text.size() == 2 && cell.text[0] <= '9');  // "1O" is a typo.
  }
  const auto first = find_if(cells, &Cell::is_value);
  if (first == cells.end() || (zeros > 1 && !has_digit(text))) return row;  // "- - -" is a ruled line.
  const auto end = std::find_if(cells.rbegin(), cells.rend(), std::mem_fn(&Cell::is_value)).base();
  row.labelled |= first->before != kBracket && !has_digit(text);
  row.column = std::max(column, 1) + static_cast<int>(first - cells.begin());
  // One empty cell is the blank. More, or one beside a blank, are spacing. The outer cells may be an index or a length.
  const int margin = end - first > 9 ? 1 : 0;
  const auto blanks = std::count_if(first + margin, end - margin, [](const Cell& cell) { return cell.value == 0; });
  for (const Cell& cell : std::span(&*first, end - first)) {
    if (cell.text.empty() && blanks > 1) continue;
    row.values.push_back(cell.value);
    row.separators.push_back(cell.before);
    if (cell.value == kWord && row.word.empty()) row.word = cell.text;
    if (cell.value == kWord) row.inner_role = std::max(row.inner_role, role_of(cell.text));
  }
  // An indentation or a closing semicolon is no empty cell: it must be set off as the tiles are.
  const std::string gaps = row.separators.substr(1) + char{kQuote};
  const auto is_like = [&](auto cell) { return row.size() == 1 || is_one_of(cell->before, gaps); };
  for (auto cell = first; cell != cells.begin() && cell[-1].text.empty() && is_like(cell); --cell) ++row.empty_before;
  for (auto cell = end; cell != cells.end() && cell->text.empty() && is_like(cell); ++cell) ++row.empty_after;
  return row;
}

}  // namespace slidestar::input
