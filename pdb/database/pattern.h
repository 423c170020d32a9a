// Patterns: the tiles that one pattern database (PDB) tracks, and the ranking of their arrangements.
#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <optional>
#include <ranges>
#include <span>
#include <string>
#include <vector>

#include "core/problem.h"

namespace slidestar {

/// Bit c stands for cell c, or for the tile whose home that is.
using CellSet = std::uint32_t;
/// Disjoint groups of tiles. Each database counts only the moves of its own group, so their values add up.
using Partition = std::vector<CellSet>;

inline constexpr int kMaxPdbCells = 25;
inline constexpr int kMaxPatternTiles = 9;
inline constexpr std::array<std::int32_t, kMaxPatternTiles + 1> kFactorial = {1,   1,   2,    6,     24,
                                                                              120, 720, 5040, 40320, 362880};

/// The set of that one cell. As a number it is 2 to the power of `cell`, so `x % cell_bit(n)` is the low n bits of x.
constexpr CellSet cell_bit(int cell) { return CellSet{1} << cell; }
constexpr CellSet all_cells(Size size) { return cell_bit(size.cells()) - 1; }
constexpr CellSet all_tiles(const Puzzle& puzzle) { return all_cells(puzzle.size) ^ cell_bit(puzzle.blank_home); }
std::vector<int> cells_of(CellSet set);
CellSet image_of(CellSet set, Size size, Symmetry symmetry);

/// Whether boards of this size can have PDBs: both sides at least 2, and at most kMaxPdbCells cells.
constexpr bool can_have_pdbs(Size size) { return size.width >= 2 && size.height >= 2 && size.cells() <= kMaxPdbCells; }

/// Moves whole sets of cells at once.
class CellShifter {
 public:
  explicit CellShifter(Size size);

  /// The cells that `move` leads to from those of `set`.
  [[nodiscard]] CellSet shift(CellSet set, Move move) const {
    switch (move) {
      case Move::kUp:
        return set >> width_;
      case Move::kLeft:
        return (set & ~first_column_) >> 1;
      case Move::kRight:
        return (set << 1) & ~first_column_ & all_;
      case Move::kDown:
        break;
    }
    return (set << width_) & all_;
  }

  /// The cells that a blank on `cell` can reach without moving a tile on `occupied`.
  [[nodiscard]] CellSet region(CellSet occupied, int cell) const {
    CellSet reached = cell_bit(cell);
    for (CellSet before = 0; before != reached;) {
      before = reached;
      reached |= ~occupied & (shift(before, Move::kUp) | shift(before, Move::kLeft) | shift(before, Move::kRight) |
                              shift(before, Move::kDown));
    }
    return reached;
  }

  /// Changes whenever one cell of the set is moved a step.
  [[nodiscard]] unsigned parity(CellSet set) const { return std::popcount(set & dark_cells_) % 2; }

 private:
  int width_;
  CellSet all_;
  CellSet first_column_ = 0;
  CellSet dark_cells_ = 0;  ///< As on a chessboard.
};

/// All that a database's contents depend on.
struct Pattern {
  Size size;
  CellSet homes = 0;
  int blank_home = 0;  ///< The first cell of the region that holds the blank's home.

  [[nodiscard]] int tile_count() const { return std::popcount(homes); }
  /// Such as "4x4-t00000fe-b0": the size, the homes in hexadecimal and the blank's cell.
  [[nodiscard]] std::string name() const;

  friend bool operator==(const Pattern&, const Pattern&) = default;
};

/// The pattern whose database serves a group, and the symmetry that maps the group onto it. Groups that are rotations
/// or reflections of each other get the same pattern.
struct CanonicalPattern {
  Pattern pattern;
  Symmetry symmetry;
};
CanonicalPattern canonical_pattern(const Puzzle& puzzle, CellSet group);

/// A reflection that keeps the board's shape and the blank's home, and so maps the goal to itself.
std::optional<Symmetry> reflection_of(const Puzzle& puzzle);

// A pattern's tiles are numbered from 0 in the order of their homes. An arrangement is the order in which they are met
// when the board is read row by row. Its rank is the sum, over tiles t, of t! times the number of smaller tiles after
// t; so the goal has rank 0, and a move along a row keeps the rank.

/// What the rank gains when `tile` moves from just before `passed` to just after it.
constexpr std::int32_t rank_gain(int tile, int passed) {
  return passed < tile ? -kFactorial[tile] : kFactorial[passed];
}

inline std::int32_t rank_of(std::span<const std::uint8_t> tiles) {
  constexpr int kBits = 4;
  constexpr std::uint64_t kOnes = 0x1111'1111'1111'1111;
  std::int32_t rank = 0;
  std::uint64_t smaller_after = 0;  // a count for each tile
  for (const std::uint8_t tile : std::views::reverse(tiles)) {
    rank += kFactorial[tile] * static_cast<std::int32_t>((smaller_after >> (kBits * tile)) % (1 << kBits));
    smaller_after += kOnes << (kBits * (tile + 1));
  }
  return rank;
}

}  // namespace slidestar
