#include "pdb/kernel/cohort_indexes.h"

#include <absl/container/flat_hash_map.h>

#include <algorithm>
#include <cstring>
#include <set>

namespace slidestar {
namespace {

// Occupied cells are never looked up. Giving them the region of most cells makes more sets share a map.
PackedCohorts::RegionMap region_map(const Cohorts::Set& set, CellSet free) {
  std::array<int, 16> cells_in{};
  for (CellSet left = free; left != 0; left &= left - 1)
    ++cells_in[set.cohort(std::countr_zero(left)) - set.first_cohort];
  PackedCohorts::RegionMap map;
  map.fill(std::ranges::max_element(cells_in) - cells_in.begin());
  for (; free != 0; free &= free - 1)
    map[std::countr_zero(free)] = set.cohort(std::countr_zero(free)) - set.first_cohort;
  return map;
}

}  // namespace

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

std::optional<PackedCohorts> PackedCohorts::pack(const Databases& databases) {
  const Size size = databases.front()->header().pattern.size;
  PackedCohorts packed;
  std::vector<std::uint64_t> sets;
  absl::flat_hash_map<RegionMap, std::uint32_t> map_numbers;
  for (const auto& database : databases) {
    const Cohorts& cohorts = database->cohorts();
    const std::size_t start = packed.first_sets_.size();
    if (!packed.starts_.emplace(&cohorts, start).second) continue;
    packed.first_sets_.resize(start + (all_cells(size) >> Cohorts::kLowBits) + 1);
    cohorts.for_each_set([&](CellSet occupied) {
      const Cohorts::Set& set = cohorts.set(occupied);
      const auto [map, is_new] =
          map_numbers.try_emplace(region_map(set, all_cells(size) ^ occupied), map_numbers.size());
      if (is_new) packed.region_maps_.insert(packed.region_maps_.end(), map->first.begin(), map->first.end());
      packed.first_sets_[start + (occupied >> Cohorts::kLowBits)] =
          sets.size() - Cohorts::kLowPlaces[occupied % cell_bit(Cohorts::kLowBits)];
      sets.push_back(std::uint64_t{set.first_cohort} << 16 | map->second);
    });
  }
  if (map_numbers.size() > cell_bit(32 - kMapShift)) return std::nullopt;
  packed.sets_ = Pages(std::max(kHugePageBytes, sets.size() * kSetBytes + sizeof(std::uint64_t)));
  for (std::size_t set = 0; set < sets.size(); ++set) {
    std::memcpy(packed.sets_.as<std::uint8_t>() + set * kSetBytes + kMapShift / 8, &sets[set], kSetBytes);
  }
  return packed;
}

}  // namespace slidestar
