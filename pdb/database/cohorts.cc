#include "pdb/database/cohorts.h"

#include <algorithm>
#include <map>
#include <utility>

namespace slidestar {
namespace {

std::uint64_t row_counts(Size size, CellSet set) {
  std::uint64_t counts = 0;
  for (int row = 0; row < size.height; ++row, set >>= size.width) {
    counts = counts * (size.width + 1) + std::popcount(set % cell_bit(size.width));
  }
  return counts;
}

}  // namespace

Cohorts::Cohorts(Size size, int tile_count)
    : size_(size), tile_count_(tile_count), shifter_(size), first_with_high_bits_((all_cells(size) >> kLowBits) + 1) {
  // Number the cohorts within each group of equal row counts, and then put the groups one after another.
  std::map<std::uint64_t, std::uint32_t> groups;
  std::vector<const std::uint32_t*> group_of_set;
  for_each_set([&](CellSet occupied) {
    first_with_high_bits_[occupied >> kLowBits] = sets_.size() - kLowPlaces[occupied % cell_bit(kLowBits)];
    std::uint32_t& group = groups[row_counts(size, occupied)];
    group_of_set.push_back(&group);
    Set& set = sets_.emplace_back();
    set.first_cohort = group;
    group += label_regions(occupied, set);
  });
  for (auto& [counts, group] : groups) {
    const std::uint32_t members = std::exchange(group, count_);
    count_ += members;
  }
  for (std::size_t set = 0; set < sets_.size(); ++set) sets_[set].first_cohort += *group_of_set[set];
}

int Cohorts::label_regions(CellSet occupied, Set& set) const {
  int regions = 0;
  for (CellSet left = all_cells(size_) & ~occupied; left != 0; ++regions) {
    CellSet region = shifter_.region(occupied, std::countr_zero(left));
    left &= ~region;
    for (; regions > 0 && region != 0; region &= region - 1) {
      const int cell = std::countr_zero(region);
      set.regions[cell / 2] |= regions << (cell % 2 * 4);
    }
  }
  return regions;
}

}  // namespace slidestar
