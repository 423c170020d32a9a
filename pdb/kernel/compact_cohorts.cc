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
      Set& set = sets[occupied];
      set.first_cohort = cohorts.set(occupied).first_cohort;
      for (CellSet free = occupied ^ (cell_bit(kCells) - 1); free != 0; free &= free - 1) {
        const int cell = std::countr_zero(free);
        const std::uint32_t region = cohorts.index(occupied, cell) - set.first_cohort;
        if (cell < kCells / 2) {
          set.top_regions |= region << (2 * cell);
        } else {
          set.bottom_regions |= region << (4 * (cell - kCells / 2));
        }
      }
    });
  }
}

}  // namespace slidestar
