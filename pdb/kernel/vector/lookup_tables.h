// What the vector code for 15-puzzles looks up, whatever its width.
#pragma once

#include <array>
#include <cstdint>

#include "pdb/kernel/node_layouts.h"
#include "pdb/kernel/vector/lane_numbers.h"

namespace slidestar {

struct LookupTables {
  static constexpr Size kSize{4, 4};

  static constexpr auto kZeroToThree = ByteTable::of([](int byte) { return byte % 4; });
  static constexpr auto kOffset = ByteTable::of([](int move) { return offset_of(kSize, kMoves[move % 4]); });
  static constexpr auto kIsHorizontal = ByteTable::of([](int move) { return is_vertical(kMoves[move % 4]) ? 0 : -1; });
  static constexpr auto kTransposed = ByteTable::of([](int cell) { return cell % 4 * 4 + cell / 4; });
  static constexpr auto kBitInLowByte = ByteTable::of([](int cell) { return cell_bit(cell) % 256; });
  static constexpr auto kFactorialLow = ByteTable::of([](int code) { return kFactorial[code % 8] % 256; });
  static constexpr auto kFactorialHigh = ByteTable::of([](int code) { return kFactorial[code % 8] / 256; });

  /// Codes from here on belong to a partition's second look-up.
  static constexpr std::int8_t kCodesInLookup = 8;

  /// It needs two partitions of two groups, and the second must be looked up on the transposed board.
  static bool suits(const PdbHeuristic& heuristic);

  LookupTables(const PdbHeuristic& heuristic, const CohortIndexes& cohorts);

  struct OfPartition {
    // By tile.
    ByteTable codes;  ///< Its number in its pattern, plus kCodesInLookup in the second look-up. The blank's is greater.
    ByteTable flips;  ///< Maps a cell, transposed in the second partition, to the tile's database, by exclusive or.
    // By look-up.
    std::array<std::uint32_t, 2> row_words;
    std::array<const void*, 2> payloads;
  };

  std::array<OfPartition, 2> partitions{};
  ByteTable swaps;  ///< By tile: what exchanges it with the blank by exclusive or, in both halves of a byte.
  const std::uint32_t* set_halves;  ///< Those of CompactCohorts::Set.
};

inline bool LookupTables::suits(const PdbHeuristic& heuristic) {
  if (!CompactLayout::suits(heuristic) || heuristic.partitions()[0].size() != 2) return false;
  for (int lookup = 0; lookup < 4; ++lookup) {
    if (heuristic.lookups()[lookup].symmetry.transpose != (lookup >= 2)) return false;
  }
  return true;
}

inline LookupTables::LookupTables(const PdbHeuristic& heuristic, const CohortIndexes& cohorts)
    : swaps(ByteTable::of([&](int tile) { return 0x11 * (tile ^ heuristic.puzzle().blank_home); })),
      set_halves(cohorts.compact().sets()->halves.data()) {
  for (int partition = 0; partition < 2; ++partition) {
    OfPartition& own = partitions[partition];
    const auto lookup_of = [&](int tile) -> const Lookup& {
      return heuristic.lookups()[heuristic.lookup_of(partition, tile)];
    };
    own.codes = ByteTable::of([&](int tile) {
      if (tile == heuristic.puzzle().blank_home) return kCodesInLookup * 2;
      return kCodesInLookup * (heuristic.lookup_of(partition, tile) % 2) + lookup_of(tile).number[tile];
    });
    own.flips = ByteTable::of([&](int tile) { return lookup_of(tile).pdb_cell[0]; });
    for (int lookup = 0; lookup < 2; ++lookup) {
      const PatternDatabase& database = *heuristic.lookups()[2 * partition + lookup].database;
      own.row_words[lookup] = database.header().row_bits() / 32;
      own.payloads[lookup] = database.payload().data();
    }
  }
}

}  // namespace slidestar
