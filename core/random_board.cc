#include "core/random_board.h"

#include <algorithm>
#include <cstddef>
#include <utility>
#include <vector>

namespace slidestar {
namespace {

constexpr std::uint64_t split_mix(std::uint64_t bits) {
  bits = (bits ^ (bits >> 30)) * 0xBF58476D1CE4E5B9;
  bits = (bits ^ (bits >> 27)) * 0x94D049BB133111EB;
  return bits ^ (bits >> 31);
}

}  // namespace

Random::Random(std::uint64_t seed, std::uint64_t stream) : state_(seed) { state_ = split_mix(next() + stream); }

std::uint64_t Random::next() { return split_mix(state_ += 0x9E3779B97F4A7C15); }

std::uint64_t Random::below(std::uint64_t bound) {
  const std::uint64_t surplus = -bound % bound;  // 2^64 mod bound: these draws would favour the small results
  std::uint64_t draw = next();
  while (draw < surplus) draw = next();
  return draw % bound;
}

Board random_board(const Board& goal, std::uint64_t seed, std::uint64_t index) {
  Random random(seed, index);
  const Size size = goal.size();
  std::vector<int> tiles(goal.tiles().begin(), goal.tiles().end());

  if (size.width == 1 || size.height == 1) {  // tiles cannot pass each other: only the blank is free
    std::erase(tiles, 0);
    tiles.insert(tiles.begin() + static_cast<std::ptrdiff_t>(random.below(size.cells())), 0);
    return Board::with_identical_tiles(size, tiles);
  }

  for (std::size_t last = tiles.size() - 1; last > 0; --last) std::swap(tiles[last], tiles[random.below(last + 1)]);
  if (!is_solvable(Board::with_identical_tiles(size, tiles), Goal(goal))) {
    // Exchanging tiles 1 and 2 pairs each unsolvable board with a solvable one of its own. With identical tiles
    // there is none.
    std::iter_swap(std::ranges::find(tiles, 1), std::ranges::find(tiles, 2));
  }
  return Board::with_identical_tiles(size, tiles);
}

}  // namespace slidestar
