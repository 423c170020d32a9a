#include "pdb/kernel/cohort_indexes.h"

#include <algorithm>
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

PackedCohorts::PackedCohorts(const Databases& databases) {
  const Size size = databases.front()->header().pattern.size;
  std::array<int, kMaxPdbCells> shifts{};
  for (int cell = 0; cell < size.cells(); ++cell) shifts[cell] = region_shift(size, cell);
  std::vector<std::uint64_t> sets;
  std::set<int> tile_counts;
  for (const auto& database : databases) {
    const int tile_count = database->header().pattern.tile_count();
    if (tile_count > kMostTiles || !tile_counts.insert(tile_count).second) continue;
    database->cohorts().for_each_set([&](CellSet occupied) {
      const Cohorts::Set& set = database->cohorts().set(occupied);
      first_sets_[start(tile_count) + (occupied >> Cohorts::kLowBits)] =
          sets.size() - Cohorts::kLowPlaces[occupied % cell_bit(Cohorts::kLowBits)];
      std::uint64_t& packed = sets.emplace_back(std::uint64_t{set.first_cohort} << kCohortShift);
      for (int cell = 0; cell < size.cells(); ++cell) {  // An occupied cell has region 0.
        packed |= std::uint64_t{set.cohort(cell) - set.first_cohort} << shifts[cell];
      }
    });
  }
  sets_ = Pages(std::max(kHugePageBytes, std::span(sets).size_bytes()));
  std::ranges::copy(sets, sets_.as<std::uint64_t>());
}

}  // namespace slidestar
