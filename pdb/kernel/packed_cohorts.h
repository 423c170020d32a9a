// The cohort index of several databases, in 32-bit words that fit the lanes of a vector. A set takes a quarter of the
// room that it has in Cohorts, because few sets differ in how they cut the board into regions: its word holds its first
// cohort and, in the low kMapBits, the number of a map that gives the region of each cell.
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
  static constexpr int kMapBits = 12;
  static constexpr std::uint32_t kMapBytes = 32;
  using RegionMap = std::array<std::uint8_t, kMapBytes>;

  /// Nothing if a word has no room for so many cohorts or region maps.
  static std::optional<PackedCohorts> pack(const Databases& databases);

  /// All that a look-up needs, small enough for registers.
  struct Index {
    const std::uint32_t* sets;
    const std::uint32_t* first_sets;
    const std::uint8_t* region_maps;

    /// `high` is start() plus the set's bits above Cohorts::kLowBits, and `low` is the others.
    [[nodiscard]] const std::uint32_t* set(std::uint32_t high, std::uint32_t low) const {
      return sets + (first_sets[high] + Cohorts::kLowPlaces[low]);
    }
  };

  [[nodiscard]] Index index() const { return {sets_.as<std::uint32_t>(), first_sets_.data(), region_maps_.data()}; }
  [[nodiscard]] std::uint32_t start(const Cohorts& cohorts) const { return starts_.at(&cohorts); }

 private:
  PackedCohorts() = default;

  std::map<const Cohorts*, std::uint32_t> starts_;
  std::vector<std::uint32_t> first_sets_;
  Pages sets_;
  std::vector<std::uint8_t> region_maps_;
};

}  // namespace slidestar
