#include "pdb/kernel/vector/lookup_tables.h"

namespace slidestar {

bool LookupTables::suits(const PdbHeuristic& heuristic) {
  if (!CompactLayout::suits(heuristic) || heuristic.partitions()[0].size() != 2) return false;
  for (int lookup = 0; lookup < 4; ++lookup) {
    if (heuristic.lookups()[lookup].symmetry.transpose != (lookup >= 2)) return false;
  }
  return true;
}

LookupTables::LookupTables(const PdbHeuristic& heuristic, const CohortIndexes& cohorts)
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
