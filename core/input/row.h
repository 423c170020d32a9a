// The values that were found in a line, a field or a list, and how much they look like the tiles of a board.
#pragma once

#include <boost/container/small_vector.hpp>
#include <cmath>

#include "core/input/names.h"

namespace slidestar::input {

inline constexpr int kMostTiles = kMaxSide * kMaxSide;
inline constexpr int kWord = -1'000'000'000;  ///< The value of a word among the tiles.
inline constexpr int kLetterB = kWord + 1;    ///< Tile 11 in hexadecimal, or else the blank.
inline constexpr int kOpenCell = kWord + 2;   ///< A "?" of a partial goal.

using Values = boost::container::small_vector<int, 20>;
using Widths = boost::container::small_vector<int, 4>;
using Tiles = std::span<const int>;
inline Tiles tiles_of(const Values& values) { return {values.data(), values.size()}; }
inline bool is_regular(const Widths& widths) { return std::equal(widths.begin() + 1, widths.end(), widths.begin()); }

/// The tile that `value` stands for among `values`. -1 is a blank too.
inline int tile_for(int value, Tiles values) {
  if (value != kLetterB) return value == -1 ? 0 : value;
  return values.size() > 11 && !contains(values, 11) ? 11 : 0;
}

/// How many different tiles of a board with as many cells are among the values. The highest number may be the blank.
inline int tiles_in_range(Tiles values) {
  std::array<bool, kMostTiles + kMaxSide> seen;
  const std::size_t end = std::min(values.size() + 1, seen.size());
  std::fill_n(seen.begin(), end, false);
  int distinct = 0;
  for (const int value : values) {
    const unsigned tile = value < 0 ? tile_for(value, values) : value;
    distinct += tile < end && !std::exchange(seen[tile], true) ? 1 : 0;
  }
  return distinct - (seen[0] && seen[end - 1] ? 1 : 0);
}

inline bool is_whole(Tiles values) { return !values.empty() && tiles_in_range(values) == std::ssize(values); }

/// Whether most of `next` is new. The rows of one board share no tile, while two boards share nearly all.
inline bool is_continued_by(Tiles values, Tiles next) {
  const auto repeats = count_if(next, [&](int value) { return value != kOpenCell && contains(values, value); });
  return 2 * repeats < std::min(std::ssize(values), std::ssize(next));
}

/// The side of a square of so many cells, or 0.
inline int square_side(int cells) {
  const auto side = static_cast<int>(std::sqrt(cells));
  return side * side == cells ? side : 0;
}

/// Where several stand between two values, the later one in this list counts. Those from the semicolon on never mix
/// with others by accident. kJoined is between the digits of one string, and kLabel is ":" or "=".
enum Separator : char { kJoined, kSpace, kTab, kComma, kQuote, kLineEnd, kSemicolon, kBar, kSlash, kLabel, kBracket };

/// A whole board, a row of one, or numbers that turn out to be neither.
struct Row {
  std::uint64_t line = 0;
  Values values{};           ///< A mark for the blank is 0.
  std::string separators{};  ///< The one before each value.
  Widths widths{};           ///< Of each row, if the text marks rows.
  std::string word{};        ///< The first among the values.
  std::string fault{};       ///< If not empty, why this is no board.
  std::string remedy{};      ///< The flags that would settle the fault, if any.
  int fault_offset = 0;      ///< How many lines further down a damaged grid goes wrong.
  int empty_before = 0;      ///< Empty cells, of which one may be the blank.
  int empty_after = 0;
  int column = 1;  ///< Of the first value among the items of its line.
  int gap = 0;     ///< How many lines without tiles come just before.
  Role role = Role::kNone;
  Role inner_role = Role::kNone;  ///< Of a name among the values.
  bool labelled = false;          ///< There are words too, so this may be prose.
  bool is_open = false;           ///< It has "?", so it can only be a partial goal.

  [[nodiscard]] int size() const { return static_cast<int>(values.size()); }
  [[nodiscard]] Tiles tiles() const { return tiles_of(values); }
  [[nodiscard]] bool has_blank() const { return contains(tiles(), 0); }
  [[nodiscard]] bool is_board() const { return has_blank() && is_whole(tiles()); }
  /// Whether it is a board, or would be but for some damage.
  [[nodiscard]] bool resembles_board() const {
    return is_open || (size() >= 4 && 2 * tiles_in_range(tiles()) > size());
  }
  [[nodiscard]] bool is_joined_by(char separator) const {
    return separators.size() > 1 && separators.find_first_not_of(separator, 1) == kNowhere;
  }
  [[nodiscard]] bool is_uniform() const { return word.empty() && (size() < 2 || is_joined_by(separators[1])); }

  /// Takes an empty cell at that end for the blank.
  void fill_edge(bool at_front) {
    values.insert(at_front ? values.begin() : values.end(), 0);
    separators.insert(at_front ? 1 : separators.size(), 1, separators[std::min<std::size_t>(separators.size() - 1, 1)]);
    --(at_front ? empty_before : empty_after);
  }
  /// The same, if that makes it as long as a neighbouring row which has no such cell.
  void fill_edge_like(const Row& other) {
    const bool front = empty_before > other.empty_before;
    if (size() + 1 == other.size() && !has_blank() && (front || empty_after > other.empty_after)) fill_edge(front);
  }
};
using Rows = std::span<const Row>;

/// One row above the other, as one board.
inline Row stacked(Rows rows) {
  Row grid{.line = rows[0].line, .role = rows[0].role};
  for (const Row& row : rows) {
    grid.values.insert(grid.values.end(), row.values.begin(), row.values.end());
    grid.widths.push_back(row.size());
    if (grid.word.empty()) grid.word = row.word;
    grid.is_open |= row.is_open;
  }
  const int width = grid.widths[rows.size() / 2];
  const int cells = std::max(grid.size(), width * width);
  int seen = 0;
  const auto is_bad = [&](int tile) { return tile < 0 || tile > cells || contains(grid.tiles().first(seen++), tile); };
  const auto is_damaged = [&](const Row& row) { return row.size() != width || any_of(row.tiles(), is_bad); };
  const auto damaged = is_whole(grid.tiles()) ? rows.end() : find_if(rows, is_damaged);
  if (damaged != rows.end()) grid.fault_offset = static_cast<int>(damaged->line - grid.line);
  return grid;
}

}  // namespace slidestar::input
