// Numbers the cohorts of a board. A cohort (Clausecker's term) is a set of cells that a pattern's tiles
// occupy, with the connected region of the other cells that holds the blank. A database has an entry for each
// cohort and arrangement.
//
// The order is part of the file format: sets by their number of cells in each row (first row most significant), then by
// value; within a set, regions by their first cell. A move along a row thus stays close, mostly within a cache line.
#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "pdb/database/pattern.h"

namespace slidestar {

class Cohorts {
 public:
  /// The cohorts of one set of occupied cells.
  struct Set {
    std::array<std::uint8_t, 13> regions;  ///< For each cell, in four bits: which of the set's regions holds it.
    std::uint32_t first_cohort : 24;

    [[nodiscard]] std::uint32_t cohort(unsigned blank) const {
      return first_cohort + ((regions[blank / 2] >> (blank % 2 * 4)) & 15);
    }
  };
  static_assert(sizeof(Set) == 16);

  /// A set's bits are split at kLowBits. kLowPlaces ranks the low part among those with the same popcount.
  static constexpr int kLowBits = 12;
  static constexpr auto kLowPlaces = [] {
    std::array<std::uint16_t, cell_bit(kLowBits)> places{};
    std::array<std::uint16_t, kLowBits + 1> seen_with_count{};
    for (CellSet low = 0; low < places.size(); ++low) places[low] = seen_with_count[std::popcount(low)]++;
    return places;
  }();

  Cohorts(Size size, int tile_count);

  [[nodiscard]] std::uint32_t count() const { return count_; }

  /// `occupied` must have tile_count cells.
  [[nodiscard]] const Set& set(CellSet occupied) const { return sets_[set_number(occupied)]; }
  [[nodiscard]] std::uint32_t index(CellSet occupied, unsigned blank) const { return set(occupied).cohort(blank); }

  /// Calls visit(occupied) for each set of tile_count cells, in ascending order.
  template <class Visit>
  void for_each_set(Visit visit) const {
    for (CellSet set = cell_bit(tile_count_) - 1; set <= all_cells(size_);) {
      visit(set);
      const CellSet carried = set + (set & -set);
      set = carried | ((set ^ carried) >> (2 + std::countr_zero(set)));
    }
  }

 private:
  /// The set's place among those of tile_count cells, in ascending order.
  [[nodiscard]] std::uint32_t set_number(CellSet set) const {
    return first_with_high_bits_[set >> kLowBits] + kLowPlaces[set % cell_bit(kLowBits)];
  }

  int label_regions(CellSet occupied, Set& set) const;

  Size size_;
  int tile_count_;
  CellShifter shifter_;
  std::uint32_t count_ = 0;
  std::vector<std::uint32_t> first_with_high_bits_;
  std::vector<Set> sets_;
};

}  // namespace slidestar
