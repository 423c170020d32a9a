#include "pdb/kernel/x86/edge_vector_evaluator.h"

namespace slidestar {

bool EdgeVectorEvaluator::suits(const PdbHeuristic& heuristic) {
  if (!Layout::suits(heuristic) || heuristic.partitions()[0].size() != 2) return false;
  for (int lookup = 0; lookup < 4; ++lookup) {
    if (heuristic.lookups()[lookup].symmetry.transpose != (lookup >= 2)) return false;
  }
  return true;
}

EdgeVectorEvaluator::EdgeVectorEvaluator(const PdbHeuristic& heuristic, const Transitions& /*transitions*/,
                                         const CohortIndexes& cohorts)
    : layout_(heuristic, cohorts), sets_(cohorts.compact().sets()) {
  for (int partition = 0; partition < 2; ++partition) {
    const auto lookup_of = [&](int tile) -> const Lookup& {
      return heuristic.lookups()[heuristic.lookup_of(partition, tile)];
    };
    tiles_[partition].code = ByteTable::of([&](int tile) {
      if (tile == heuristic.puzzle().blank_home) return kCodesInLookup * 4;
      return kCodesInLookup * heuristic.lookup_of(partition, tile) + lookup_of(tile).number[tile];
    });
    tiles_[partition].flips = ByteTable::of([&](int tile) { return lookup_of(tile).pdb_cell[0]; });
  }
  for (int number = 0; number < 4; ++number) {
    const PatternDatabase& database = *heuristic.lookups()[number].database;
    row_words_[number] = database.header().row_bits() / 32;
    for (int lane = 0; lane < 4; ++lane)
      payloads_[number][lane] = reinterpret_cast<std::uintptr_t>(database.payload().data());
  }
}

}  // namespace slidestar
