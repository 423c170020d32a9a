// The cohort index for 4x4 boards. With only 65,536 sets of cells there is room to index them directly, which takes
// one read and not three.
#pragma once

#include <array>
#include <cstdint>
#include <span>

#include "core/system/pages.h"
#include "pdb/database.h"

namespace slidestar {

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

}  // namespace slidestar
