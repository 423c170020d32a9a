// The cohort index of several databases, in a form that loads into the lanes of a vector. A set takes a third of the
// room that it has in Cohorts, because few sets differ in how they cut the board into regions: it has two bytes for the
// number of a map that gives the region of each cell, and three for its first cohort.
#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <optional>
#include <span>
#include <vector>

#include "core/system/pages.h"
#include "pdb/database.h"

namespace slidestar {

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

}  // namespace slidestar
