// Faster forms of the index in pdb/database/cohorts.h, which all kernels of a collection share.
#pragma once

#include <array>
#include <cstdint>
#include <map>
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

/// The index of several databases, in a form that loads into the lanes of a vector. A set takes a third of the room
/// that it has in Cohorts, because few sets differ in how they cut the board into regions: it has two bytes for the
/// number of a map that gives the region of each cell, and three for its first cohort.
class PackedCohorts {
 public:
  static constexpr std::size_t kSetBytes = 5;
  /// In the eight bytes at Index::set(), the map's number ends the first word, and the cohort begins the second.
  static constexpr int kMapShift = 16;
  static constexpr int kCohortBits = 24;
  static constexpr std::uint32_t kMapBytes = 32;
  using RegionMap = std::array<std::uint8_t, kMapBytes>;

  /// Nothing if there are too many region maps.
  static std::optional<PackedCohorts> pack(const Databases& databases);

  /// All that a look-up needs, small enough for registers.
  struct Index {
    const std::uint8_t* sets;
    const std::uint32_t* first_sets;
    const std::uint8_t* region_maps;

    /// `high` is start() plus the set's bits above Cohorts::kLowBits, and `low` is the others.
    [[nodiscard]] const std::uint8_t* set(std::uint32_t high, std::uint32_t low) const {
      return sets + kSetBytes * (first_sets[high] + Cohorts::kLowPlaces[low]);
    }
  };

  [[nodiscard]] Index index() const { return {sets_.as<std::uint8_t>(), first_sets_.data(), region_maps_.data()}; }
  [[nodiscard]] std::uint32_t start(const Cohorts& cohorts) const { return starts_.at(&cohorts); }

 private:
  PackedCohorts() = default;

  std::map<const Cohorts*, std::uint32_t> starts_;
  std::vector<std::uint32_t> first_sets_;
  Pages sets_;
  std::vector<std::uint8_t> region_maps_;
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

  /// Nothing if the databases have too many region maps for it.
  [[nodiscard]] const std::optional<PackedCohorts>& packed() const {
    std::call_once(packing_, [this] { packed_ = PackedCohorts::pack(databases_); });
    return packed_;
  }

 private:
  const Databases& databases_;
  mutable std::once_flag compacting_;
  mutable std::optional<CompactCohorts> compact_;
  mutable std::once_flag packing_;
  mutable std::optional<PackedCohorts> packed_;
};

}  // namespace slidestar
