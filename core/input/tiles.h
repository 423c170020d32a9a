// What the cells of a board stand for: which is the blank, and how the tiles are numbered.
#pragma once

#include <boost/container/small_vector.hpp>
#include <span>
#include <string_view>

#include "slidestar/board.h"

namespace slidestar::input {

inline constexpr int kMostTiles = kMaxSide * kMaxSide;
inline constexpr int kFewestTiles = 4;  ///< Of a board that is found among other things: the 2x2.
inline constexpr int kUsualTiles = 9;   ///< From the 3x3 on, numbers seldom make a board by chance.

/// The value of a cell is its number, or else one of these.
enum : int {
  kJunk = -1'000'000'000,  ///< Neither a number nor a mark, such as "5.5" or "n/a".
  kWord,                   ///< Several letters.
  kSymbol,                 ///< Any one character.
  kBlankMark,              ///< One of the usual marks for the blank, such as "_", "null" and -1.
  kOpenCell,               ///< A "?" of a partial goal.
  kLetterA,                ///< From here to kLetterF: a hexadecimal tile, or else a symbol.
  kLetterF = kLetterA + 5,
};

inline bool is_number(int value) { return value > kLetterF; }
inline bool is_blank(int value) { return value == 0 || value == kBlankMark; }

/// Numbers may be written as floats: NumPy prints "7." and saves "7.000e+00". An empty cell is a mark for the blank.
int value_of(std::string_view cell);

using Values = boost::container::small_vector<int, 20>;
using ValueSpan = std::span<const int>;
inline ValueSpan span_of(const Values& values) { return {values.data(), values.size()}; }

enum class Numbering : std::uint8_t {
  kFromOne,         ///< The blank is 0, or any one mark.
  kHighestIsBlank,  ///< There is neither.
  kFromZero,        ///< 0 is a tile, and a usual mark is the blank.
};

struct Tiles {
  Values values;  ///< As Board takes them. What stands for no tile stays as it was.
  Numbering numbering = Numbering::kFromOne;
};

Tiles tiles_for(ValueSpan values);

/// Whether the values stand for each tile of a board once.
bool is_whole(ValueSpan values);
/// Whether they would be a board or a goal but for some damage: most are different tiles.
bool resembles_board(ValueSpan values);
/// Whether they could be a board or a goal with identical tiles: some repeat, and there is one blank.
bool has_identical_tiles(ValueSpan values);
/// Whether most of `next` is new. The rows of one board share no tile, while two boards share nearly all.
bool is_continued_by(ValueSpan values, ValueSpan next);
bool repeats_a_number(ValueSpan values);
/// Whether they are 0, 1, 2, ... or 1, 2, 3, ...
bool counts_up(ValueSpan values);

/// The side of a square of so many cells, or 0.
int square_side(int cells);

}  // namespace slidestar::input
