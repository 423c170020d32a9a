// The quick test of a usual board's tiles, which every board of a large file passes.
#pragma once

#include <bit>
#include <cstdint>
#include <span>
#include <utility>

namespace slidestar {

/// Whether there are at most 64 tiles, and they are the numbers from 0 up, each once.
inline bool is_short_permutation(std::span<const int> tiles) {
  constexpr unsigned kBitsInWord = 64;
  std::uint64_t present = 0;
  for (const int tile : tiles) present |= static_cast<unsigned>(tile) < kBitsInWord ? std::uint64_t{1} << tile : 0;
  return std::cmp_equal(std::countr_one(present), tiles.size());
}

}  // namespace slidestar
