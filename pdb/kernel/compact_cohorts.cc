#include "pdb/kernel/compact_cohorts.h"

#include <set>

namespace slidestar {

CompactCohorts::CompactCohorts(const Databases& databases) {
  Set* const sets = sets_.as<Set>();
  std::set<int> tile_counts;
  for (const auto& database : databases) {
    const int tile_count = database->header().pattern.tile_count();
    if (tile_count > kMostTiles || !tile_counts.insert(tile_count).second) continue;
    const Cohorts& cohorts = database->cohorts();
    cohorts.for_each_set([&](CellSet occupied) {
      const std::uint32_t first = cohorts.set(occupied).first_cohort;
      for (CellSet free = occupied ^ (cell_bit(kCells) - 1); free != 0; free &= free - 1) {
        const int cell = std::countr_zero(free);
        sets[occupied].halves[cell / 8] |= first | (cohorts.index(occupied, cell) - first) << (28 - 2 * (cell & 6));
      }
    });
  }
}

}  // namespace slidestar
