// Uniformly random solvable boards. A seed gives the same boards on any machine, so nothing here uses the standard
// library's distributions, whose results differ from one implementation to the next.
#pragma once

#include <cstdint>

#include "slidestar/board.h"

namespace slidestar {

/// SplitMix64 (Steele, Lea and Flood, 2014). Each stream of a seed is independent of the others, so threads can draw
/// side by side and still give the same results in the same order.
class Random {
 public:
  Random(std::uint64_t seed, std::uint64_t stream);

  std::uint64_t next();
  /// From 0 to bound - 1, each equally likely.
  std::uint64_t below(std::uint64_t bound);

 private:
  std::uint64_t state_;
};

/// Board number `index` (from 0) of the seed's endless sequence. Every board that can reach `goal` is equally likely,
/// whatever the others are, so on small sizes boards repeat.
Board random_board(const Board& goal, std::uint64_t seed, std::uint64_t index);

}  // namespace slidestar
