// The cohort index for 4x4 boards. With only 65,536 sets of cells there is room to index them directly, which takes
// one read and not three.
#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <span>

#include "core/system/pages.h"
#include "pdb/database.h"

namespace slidestar {

class CompactCohorts {
 public:
  static constexpr int kCells = 16;
  static constexpr int kMostTiles = 8;

  /// As Cohorts::Set, in half the room. Cells in the top two rows have region numbers below 4.
  struct Set {
    std::uint16_t top_regions;  ///< Two bits for each cell.
    std::uint16_t first_cohort;
    std::uint32_t bottom_regions;  ///< Four bits for each cell.

    [[nodiscard]] std::uint32_t cohort(unsigned blank) const {
      static constexpr std::array<std::uint8_t, kCells> kShifts = {0,  2,  4,  6,  8,  10, 12, 14,
                                                                   32, 36, 40, 44, 48, 52, 56, 60};
      static constexpr std::array<std::uint8_t, kCells> kMasks = {3,  3,  3,  3,  3,  3,  3,  3,
                                                                  15, 15, 15, 15, 15, 15, 15, 15};
      return first_cohort + (std::bit_cast<std::uint64_t>(*this) >> kShifts[blank] & kMasks[blank]);
    }
  };

  /// Leaves out the databases of more than kMostTiles.
  explicit CompactCohorts(const Databases& databases);

  /// By CellSet.
  [[nodiscard]] const Set* sets() const { return sets_.as<Set>(); }

 private:
  Pages sets_{kHugePageBytes};
};

}  // namespace slidestar
