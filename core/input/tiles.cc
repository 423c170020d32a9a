#include "core/input/tiles.h"

#include <absl/strings/ascii.h>
#include <absl/strings/numbers.h>
#include <unicode/utf8.h>

#include <bitset>
#include <cmath>

#include "core/geometry.h"
#include "core/text/scanning.h"

namespace slidestar::input {
namespace {

constexpr int kTileA = 10;

std::optional<int> whole_number_in(std::string_view cell) {
  constexpr double kLowest = -1e6;  // Above the values that are no numbers.
  constexpr double kHighest = 2e9;  // Within an int.
  double number = 0;
  const bool is_decimal = has_digit(cell) && cell.find_first_of("xX") == kNowhere;
  if (!is_decimal || !absl::SimpleAtod({cell.data(), cell.size()}, &number)) return std::nullopt;
  if (number != std::floor(number) || number < kLowest || number > kHighest) return std::nullopt;
  return static_cast<int>(number);
}

bool is_one_character(std::string_view text) {
  return std::ranges::count_if(text, [](char byte) { return !U8_IS_TRAIL(byte); }) == 1;
}

bool is_letter_value(int value) { return value >= kLetterA && value <= kLetterF; }

/// Letters are tiles on a board that needs more than ten, and does not write them with two digits.
void settle_letters(Values& values) {
  const bool has_two_digits = std::ranges::any_of(values, [](int value) { return value >= kTileA; });
  const bool is_hexadecimal = std::ssize(values) > kTileA && !has_two_digits;
  for (int& value : values) {
    if (is_letter_value(value)) value = is_hexadecimal ? kTileA + value - kLetterA : kSymbol;
  }
}

/// How many different numbers from `lowest` to `highest` are among the values.
int count_distinct(ValueSpan values, int lowest, int highest) {
  std::bitset<2 * kMostTiles> seen;
  for (const int value : values) {
    if (value >= lowest && value <= highest && std::cmp_less(value, seen.size())) seen.set(value);
  }
  return static_cast<int>(seen.count());
}

/// Among a few numbers, a word is more likely prose: "1 2 and 3".
bool may_be_blank(int value, int cells) {
  return value == kBlankMark || value == kSymbol || (value == kWord && cells >= kUsualTiles);
}

}  // namespace

int value_of(std::string_view cell) {
  const bool is_short_number = !cell.empty() && cell.size() <= 3 && std::ranges::all_of(cell, absl::ascii_isdigit);
  if (is_short_number) {
    int number = 0;
    for (const char digit : cell) number = 10 * number + digit - '0';
    return number;
  }
  if (const std::optional<int> number = whole_number_in(cell)) return *number == -1 ? kBlankMark : *number;
  const std::string word = absl::AsciiStrToLower(std::string(cell.substr(0, 8)));
  const bool is_usual_mark =
      is_among(word, {"",   "x",    "xx",   "_",   "__",  "-",     "--",    "*",   "**",   ".",
                      "..", "none", "null", "nil", "nan", "blank", "empty", "gap", "hole", "space"});
  if (is_usual_mark) return kBlankMark;
  if (word == "?") return kOpenCell;
  if (word.size() == 1 && word[0] >= 'a' && word[0] <= 'f') return kLetterA + word[0] - 'a';
  if (is_one_character(cell) && !absl::ascii_iscntrl(cell[0])) return kSymbol;
  return std::ranges::all_of(cell, is_letter) ? kWord : kJunk;
}

Tiles tiles_for(ValueSpan values) {
  Tiles tiles{Values(values.begin(), values.end())};
  if (is_short_permutation(values)) return tiles;
  settle_letters(tiles.values);
  const ValueSpan settled = span_of(tiles.values);
  const int cells = static_cast<int>(values.size());
  const auto mark = std::ranges::find_if_not(tiles.values, is_number);
  if (mark == tiles.values.end()) {
    if (cells == 0 || count_distinct(settled, 1, cells) < cells) return tiles;
    *std::ranges::max_element(tiles.values) = 0;
    tiles.numbering = Numbering::kHighestIsBlank;
  } else if (may_be_blank(*mark, cells) && count_distinct(settled, 1, cells - 1) == cells - 1) {
    *mark = 0;
  } else if (*mark == kBlankMark && count_distinct(settled, 0, cells - 2) == cells - 1) {
    for (int& value : tiles.values) value = is_number(value) ? value + 1 : 0;
    tiles.numbering = Numbering::kFromZero;
  } else {
    std::ranges::replace(tiles.values, kBlankMark, 0);
  }
  return tiles;
}

bool is_whole(ValueSpan values) {
  if (values.empty() || is_short_permutation(values)) return !values.empty();
  const int cells = static_cast<int>(values.size());
  return count_distinct(span_of(tiles_for(values).values), 0, cells - 1) == cells;
}

bool resembles_board(ValueSpan values) {
  const int cells = static_cast<int>(values.size());
  if (cells < kFewestTiles || is_short_permutation(values)) return cells >= kFewestTiles;
  // Headings such as "Col 1 | Col 2 | Col 3" have nearly as many words as numbers.
  if (5 * std::ranges::count(values, kWord) >= 2 * cells) return false;
  const auto open = std::ranges::count(values, kOpenCell);
  return 2 * (open + count_distinct(span_of(tiles_for(values).values), 0, cells)) > cells;
}

bool has_identical_tiles(ValueSpan values) {
  const auto is_cell = [&](int value) {
    return value == kBlankMark || value == kOpenCell || (value >= 0 && value < std::ssize(values));
  };
  const auto blanks = std::ranges::count_if(values, is_blank);
  const bool has_place_for_blank = blanks == 1 || (blanks == 0 && contains(values, kOpenCell));
  return has_place_for_blank && std::ssize(values) <= kMostTiles && std::ranges::all_of(values, is_cell) &&
         repeats_a_number(values);
}

bool is_continued_by(ValueSpan values, ValueSpan next) {
  const auto is_repeat = [&](int value) { return value != kOpenCell && contains(values, value); };
  return 2 * std::ranges::count_if(next, is_repeat) < std::min(std::ssize(values), std::ssize(next));
}

bool repeats_a_number(ValueSpan values) {
  for (std::size_t i = 0; i < values.size(); ++i) {
    if (is_number(values[i]) && contains(values.first(i), values[i])) return true;
  }
  return false;
}

bool counts_up(ValueSpan values) {
  const auto is_no_step = [](int value, int next) { return next != value + 1; };
  return values.size() > 1 && (values[0] == 0 || values[0] == 1) &&
         std::ranges::adjacent_find(values, is_no_step) == values.end();
}

int square_side(int cells) {
  const auto side = static_cast<int>(std::sqrt(cells));
  return side * side == cells ? side : 0;
}

}  // namespace slidestar::input
