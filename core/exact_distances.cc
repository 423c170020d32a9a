#include "core/exact_distances.h"

#include <algorithm>
#include <numeric>
#include <utility>

#include "core/search/breadth_first.h"

namespace slidestar {

ExactDistances::ExactDistances(const Puzzle& puzzle) : cells_(puzzle.size.cells()) {
  SmallBoard tiles{};
  std::iota(tiles.rend() - cells_, tiles.rend(), 0);  // The arrangement of greatest rank.
  distances_.resize(rank(tiles.data()) + 1);
  BreadthFirstSearch<Packed16> search(puzzle.size, Problem::solved(puzzle).tiles.data(), puzzle.blank_home);
  for (std::uint8_t distance = 0; !search.layer().empty(); ++distance, search.advance()) {
    for (const Packed16& board : search.layer()) {
      board.unpack(tiles.data(), cells_);
      distances_[rank(tiles.data())] = distance;
    }
  }
}

int ExactDistances::evaluate(const std::uint8_t* tiles, State& /*state*/) const { return distances_[rank(tiles)]; }

int ExactDistances::after(int /*h*/, State& /*state*/, const std::uint8_t* tiles, Operator op) const {
  SmallBoard child{};
  std::copy_n(tiles, cells_, child.begin());
  std::swap(child[op.from], child[op.to]);
  return distances_[rank(child.data())];
}

// The lexicographic rank. Nibble t of `smaller_left` counts the tiles below t that have not been passed yet.
std::size_t ExactDistances::rank(const std::uint8_t* tiles) const {
  std::uint64_t smaller_left = 0x876543210;
  std::size_t sum = 0;
  for (int cell = 0; cell < cells_; ++cell) {
    const int shift = 4 * tiles[cell];
    sum = sum * (cells_ - cell) + (smaller_left >> shift & 15);
    smaller_left -= std::uint64_t{0x111111110} << shift;
  }
  return sum;
}

}  // namespace slidestar
