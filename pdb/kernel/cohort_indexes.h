// Faster forms of the index in pdb/database/cohorts.h, which all kernels of a collection share.
#pragma once

#include <array>
#include <cstdint>
#include <mutex>
#include <optional>
#include <span>
#include <vector>

#include "core/system/pages.h"
#include "pdb/database/database.h"

namespace slidestar {

/// The index for 4x4 boards. With only 65,536 sets of cells there is room to index them directly, which takes one read
/// and not three.
class CompactCohorts {
 public:
  static constexpr int kCells = 16;
  static constexpr int kMostTiles = 8;

  /// As Cohorts::Set, with a word for each half of the board. Its low 16 bits are the first cohort. From the top down
  /// come four bits for each pair of cells side by side: the region of those that are free, which is the same for both.
  struct Set {
    std::array<std::uint32_t, 2> halves;

    [[nodiscard]] std::uint32_t cohort(unsigned blank) const {
      const std::uint32_t half = halves[blank / 8];
      return half % 0x10000 + (half << 2 * (blank & 6) >> 28);
    }
  };

  /// Leaves out the databases of more than kMostTiles.
  explicit CompactCohorts(const Databases& databases);

  /// By CellSet.
  [[nodiscard]] const Set* sets() const { return sets_.as<Set>(); }

 private:
  Pages sets_{kHugePageBytes};
};

/// The index of several databases, with a set in half the room that it has in Cohorts, so that more stay in the cache.
class PackedCohorts {
 public:
  /// More tiles could enclose more regions than kRegionBits tell apart.
  static constexpr int kMostTiles = 7;
  static constexpr int kRegionBits = 3;
  /// A set has its regions below this bit, and its first cohort from here up.
  static constexpr int kCohortShift = 41;

  /// Where a set has the region of a cell. Two cells side by side on a path that winds through the rows share a place:
  /// if both are free, they are in the same region. No place straddles the set's two words.
  static constexpr int region_shift(Size size, int cell) {
    constexpr int kPlacesInWord = 32 / kRegionBits;
    const int row = cell / size.width;
    const int column = cell % size.width;
    const int place = (row * size.width + (row % 2 == 0 ? column : size.width - 1 - column)) / 2;
    return place / kPlacesInWord * 32 + place % kPlacesInWord * kRegionBits;
  }

  /// What a look-up adds to the high bits of its occupied cells.
  static constexpr std::uint32_t start(int tile_count) { return tile_count << (kMaxPdbCells - Cohorts::kLowBits); }

  /// All that a look-up needs, small enough for registers.
  struct Index {
    const std::uint64_t* sets;
    const std::uint32_t* first_sets;

    /// From the bits of the occupied cells: those from Cohorts::kLowBits up, plus start(), and the others.
    [[nodiscard]] const std::uint64_t* set(std::size_t high, std::size_t low) const {
      return &sets[first_sets[high] + Cohorts::kLowPlaces[low]];
    }
  };

  /// Leaves out the databases of more than kMostTiles.
  explicit PackedCohorts(const Databases& databases);

  [[nodiscard]] Index index() const { return {sets_.as<std::uint64_t>(), first_sets_.data()}; }

 private:
  std::vector<std::uint32_t> first_sets_ = std::vector<std::uint32_t>(start(kMostTiles + 1));
  Pages sets_;
};

/// Builds each on first use. Safe to use from any number of threads.
class CohortIndexes {
 public:
  explicit CohortIndexes(const Databases& databases) : databases_(databases) {}

  /// Only for 4x4 boards.
  [[nodiscard]] const CompactCohorts& compact() const {
    std::call_once(compacting_, [this] { compact_.emplace(databases_); });
    return *compact_;
  }

  [[nodiscard]] const PackedCohorts& packed() const {
    std::call_once(packing_, [this] { packed_.emplace(databases_); });
    return *packed_;
  }

 private:
  const Databases& databases_;
  mutable std::once_flag compacting_;
  mutable std::optional<CompactCohorts> compact_;
  mutable std::once_flag packing_;
  mutable std::optional<PackedCohorts> packed_;
};

}  // namespace slidestar
