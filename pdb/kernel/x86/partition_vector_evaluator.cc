#include "pdb/kernel/x86/partition_vector_evaluator.h"

#include <algorithm>

namespace slidestar::avx2 {

bool PartitionVectorEvaluator::suits(const PdbHeuristic& heuristic, const CohortIndexes& cohorts) {
  return std::ranges::all_of(heuristic.lookups(),
                             [](const Lookup& lookup) { return std::popcount(lookup.group) <= 8; }) &&
         cohorts.packed();
}

PartitionVectorEvaluator::PartitionVectorEvaluator(const PdbHeuristic& heuristic, const Transitions& transitions,
                                                   const CohortIndexes& cohorts)
    : layout_(heuristic, cohorts),
      transitions_(transitions),
      cohorts_(cohorts.packed()->index()),
      f_bytes_(~std::uint64_t{0} >> (8 * (kMaxPartitions - layout_.partitions()))) {
  const Puzzle& puzzle = heuristic.puzzle();
  for (const Lookup& lookup : heuristic.lookups()) add_operators(puzzle.size, lookup);
  for (const int tile : cells_of(all_tiles(puzzle))) add_tile(heuristic, *cohorts.packed(), tile);
}

void PartitionVectorEvaluator::add_tile(const PdbHeuristic& heuristic, const PackedCohorts& cohorts, int tile) {
  TileInfo& info = tiles_[tile];
  for (int lane = 0; lane < kMaxPartitions; ++lane) {
    info.lookups[lane] = heuristic.lookup_of(lane < layout_.partitions() ? lane : 0, tile);
    const Lookup& lookup = heuristic.lookups()[info.lookups[lane]];
    info.symmetries[lane] = index_of(lookup.symmetry);
    info.starts[lane] = cohorts.start(lookup.database->cohorts());
    info.databases.row_words[lane] = lookup.database->header().row_bits() / 32;
    info.databases.payloads.set(lane, lookup.database->payload().data());
    for (const int passed : cells_of(lookup.group)) {
      info.rank_gains[passed][lane] = static_cast<std::int16_t>(rank_gain(lookup.number[tile], lookup.number[passed]));
    }
  }
  const Size size = heuristic.puzzle().size;
  for (int op = 0; op < 4 * size.cells(); ++op) {
    if (cell_distance(size, op / 4, tile) <= cell_distance(size, transitions_.tile_cell[op], tile)) continue;
    for (int lane = 0; lane < kMaxPartitions; ++lane) {
      if (operators_[op].signs[info.symmetries[lane]] == 0) info.accusers[op] |= 1U << lane;
    }
  }
}

void PartitionVectorEvaluator::add_operators(Size size, const Lookup& lookup) {
  const PdbOperators seen = pdb_operators(size, lookup);
  const Symmetry symmetry = lookup.symmetry;
  const int lane = index_of(symmetry);
  // A half turn reverses the order of the cells and so keeps the run; a single flip gives the other run.
  const int run = symmetry.flip_columns != symmetry.flip_rows ? 1 : 0;
  for (int op = 0; op < kMaxOperators; ++op) {
    OperatorLanes& mapped = operators_[op];
    mapped.cells_and_blank[lane] = seen[op].moved_cells | seen[op].blank << kBlankShift;
    mapped.signs[lane] = static_cast<std::uint32_t>(static_cast<std::uint16_t>(seen[op].sign)) << (16 * run);
    if (seen[op].sign != 0) mapped.runs[run] = seen[op].passed;
  }
}

}  // namespace slidestar::avx2
