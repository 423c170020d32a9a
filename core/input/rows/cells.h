// Cuts a piece of text into cells: numbers, marks for the blank and words, each with the separator before it.
#pragma once

#include <boost/container/small_vector.hpp>
#include <cstdint>
#include <limits>
#include <span>
#include <string_view>

namespace slidestar::input {

/// The value of a word.
inline constexpr int kNotATile = std::numeric_limits<int>::min();

/// Where several stand between two cells, the later one in this list counts.
enum class Separator : std::uint8_t {
  kSpace,
  kTab,
  kComma,
  kQuote,
  kLineEnd,
  // Unlike those above, these never mix with others by accident.
  kSemicolon,
  kBar,
  kSlash,
  kLabel,  ///< ":" or "=".
  kBracket,
};

struct Cell {
  /// A typo is a short word that starts as a number, such as "1O".
  enum class Kind : std::uint8_t { kNumber, kMark, kEmpty, kHexLetter, kTypo, kWord };

  std::string_view text;
  int value = 0;  ///< 0 for a mark and for an empty cell.
  Kind kind = Kind::kEmpty;
  Separator before = Separator::kSpace;
};

using Cells = boost::container::small_vector<Cell, 32>;
/// Neighbouring cells.
using Run = std::span<const Cell>;

inline bool is_word(const Cell& cell) { return cell.kind == Cell::Kind::kWord; }
inline bool is_empty(const Cell& cell) { return cell.kind == Cell::Kind::kEmpty; }
inline bool is_number(const Cell& cell) { return cell.kind == Cell::Kind::kNumber; }

/// Stops at a comment, and after many more cells than a board has.
Cells split_cells(std::string_view text);

/// The tile that one character of a string such as "1234x6758" stands for, or kNotATile.
int digit_value(char digit);

/// Without spaces, tabs and line ends at either end.
std::string_view trimmed(std::string_view text);

/// Whether "#" or "//" starts a comment at this place.
bool starts_comment(std::string_view text, std::size_t place);

}  // namespace slidestar::input
