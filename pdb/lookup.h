// A look-up reads one group's value for a board: it maps the board through the symmetry that turns the group
// into its database's pattern, and finds the entry there. Groups that are rotations or reflections of each
// other share a database.
#pragma once

#include <array>
#include <cstdint>
#include <span>

#include "pdb/database.h"

namespace slidestar {

struct Lookup {
  static constexpr std::uint8_t kOutside = kMaxPatternTiles;

  /// The pattern's tiles on a board, in the database's cells and numbers.
  struct Location {
    CellSet occupied = 0;
    std::int32_t rank = 0;
  };

  /// One of `databases` must serve the group, and must outlive the look-up.
  Lookup(const Puzzle& puzzle, CellSet homes, const Databases& databases);

  [[nodiscard]] Location locate(std::span<const std::uint8_t> tiles) const;
  /// Returns the position of the board's entry in the database, and prefetches it.
  [[nodiscard]] std::uint64_t request(std::span<const std::uint8_t> tiles, int blank) const;

  const PatternDatabase* database;
  CellSet group;
  Symmetry symmetry;
  std::array<std::uint8_t, kMaxPdbCells> pdb_cell{};    ///< By the board's cell.
  std::array<std::uint8_t, kMaxPdbCells> board_cell{};  ///< By the database's cell.
  std::array<std::uint8_t, kMaxPdbCells> number{};      ///< By tile: its number in the pattern, or kOutside.
};

}  // namespace slidestar
