// Cells, moves and symmetries of a rectangle. Cells are numbered row by row from 0.
#pragma once

#include <array>
#include <bit>
#include <boost/container/small_vector.hpp>
#include <boost/container/static_vector.hpp>
#include <cstdint>
#include <cstdlib>
#include <optional>
#include <span>
#include <string_view>
#include <utility>

#include "slidestar/board.h"

namespace slidestar {

inline constexpr Size kLargestSize{kMaxSide, kMaxSide};
inline constexpr int kMaxCells = kLargestSize.cells();
inline constexpr int kNoCell = -1;

/// Where the blank goes. Opposite moves sum to 3.
enum class Move : std::uint8_t { kUp, kLeft, kRight, kDown };

inline constexpr std::array kMoves = {Move::kUp, Move::kLeft, Move::kRight, Move::kDown};
inline constexpr std::string_view kMoveLetters = "ULRD";

using MoveList = boost::container::static_vector<Move, 4>;
/// Long enough for any optimal 15-puzzle solution without touching the heap.
using Path = boost::container::small_vector<Move, 80>;

constexpr int index_of(Move move) { return static_cast<int>(move); }
constexpr Move opposite(Move move) { return kMoves[3 - index_of(move)]; }
constexpr bool is_vertical(Move move) { return move == Move::kUp || move == Move::kDown; }
constexpr char letter_of(Move move) { return kMoveLetters[index_of(move)]; }

constexpr std::optional<Move> move_named(char letter) {
  for (const Move move : kMoves) {
    if (letter_of(move) == letter) return move;
  }
  return std::nullopt;
}

/// How much `move` adds to a cell's number.
constexpr int offset_of(Size size, Move move) { return std::array{-size.width, -1, 1, size.width}[index_of(move)]; }

/// The cell that `move` leads to, or kNoCell at the board's border.
constexpr int neighbour(Size size, int cell, Move move) {
  switch (move) {
    case Move::kUp:
      return cell >= size.width ? cell - size.width : kNoCell;
    case Move::kLeft:
      return cell % size.width > 0 ? cell - 1 : kNoCell;
    case Move::kRight:
      return cell % size.width < size.width - 1 ? cell + 1 : kNoCell;
    case Move::kDown:
      return cell + size.width < size.cells() ? cell + size.width : kNoCell;
  }
  return kNoCell;
}

inline MoveList legal_moves(Size size, int blank) {
  MoveList moves;
  for (const Move move : kMoves) {
    if (neighbour(size, blank, move) != kNoCell) moves.push_back(move);
  }
  return moves;
}

inline int cell_distance(Size size, int a, int b) {
  return std::abs(a / size.width - b / size.width) + std::abs(a % size.width - b % size.width);
}

/// The moves that take the blank to one cell after another, each in the row or the column of the one before.
inline Path path_through(Size size, int blank, const auto& stops) {
  Path path;
  for (const int stop : stops) {
    const Move forward = stop / size.width == blank / size.width ? Move::kRight : Move::kDown;
    const Move move = stop > blank ? forward : opposite(forward);
    for (; blank != stop; blank += offset_of(size, move)) path.push_back(move);
  }
  return path;
}

/// The length of letters or of a Path.
int length_in(Metric metric, const auto& moves) {
  int length = static_cast<int>(moves.size());
  for (std::size_t i = 1; metric == Metric::kMulti && i < moves.size(); ++i) length -= moves[i] == moves[i - 1] ? 1 : 0;
  return length;
}

/// A rotation or reflection of a board: first the flips, then the transposition.
struct Symmetry {
  bool flip_columns = false;
  bool flip_rows = false;
  bool transpose = false;

  [[nodiscard]] constexpr Size image(Size size) const { return transpose ? Size{size.height, size.width} : size; }

  /// Where `cell` of a board of `size` lands.
  [[nodiscard]] constexpr int image(Size size, int cell) const {
    const int column = flip_columns ? size.width - 1 - cell % size.width : cell % size.width;
    const int row = flip_rows ? size.height - 1 - cell / size.width : cell / size.width;
    return transpose ? column * size.height + row : row * size.width + column;
  }

  [[nodiscard]] constexpr Move image(Move move) const {
    if (is_vertical(move) ? flip_rows : flip_columns) move = opposite(move);
    return transpose ? kMoves[index_of(move) ^ 1] : move;
  }

  [[nodiscard]] constexpr Symmetry inverse() const {
    return transpose ? Symmetry{flip_rows, flip_columns, true} : *this;
  }

  friend bool operator==(Symmetry, Symmetry) = default;
};

constexpr int index_of(Symmetry symmetry) {
  return (symmetry.flip_columns ? 1 : 0) + (symmetry.flip_rows ? 2 : 0) + (symmetry.transpose ? 4 : 0);
}

/// All eight, by index: the identity first and those that transpose last.
inline constexpr std::array<Symmetry, 8> kSymmetries = {{{false, false, false},
                                                         {true, false, false},
                                                         {false, true, false},
                                                         {true, true, false},
                                                         {false, false, true},
                                                         {true, false, true},
                                                         {false, true, true},
                                                         {true, true, true}}};

/// Whether there are at most 64 tiles, and they number the cells, each once. This is the quick test of a usual board,
/// which every board of a large file passes.
inline bool is_short_permutation(std::span<const int> tiles) {
  constexpr unsigned kBitsInWord = 64;
  std::uint64_t present = 0;
  for (const int tile : tiles) present |= static_cast<unsigned>(tile) < kBitsInWord ? std::uint64_t{1} << tile : 0;
  return std::cmp_equal(std::countr_one(present), tiles.size());
}

}  // namespace slidestar
