#include "core/search/heuristics.h"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <utility>

#include "core/search/breadth_first.h"

namespace slidestar {

int misplaced_tiles(const Problem& problem) {
  int count = 0;
  for (int cell = 0; cell < problem.puzzle.size.cells(); ++cell) {
    if (cell != problem.blank && problem.tiles[cell] != cell) ++count;
  }
  return count;
}

int manhattan_distance(const Problem& problem) {
  int sum = 0;
  for (int cell = 0; cell < problem.puzzle.size.cells(); ++cell) {
    if (cell != problem.blank) sum += cell_distance(problem.puzzle.size, cell, problem.tiles[cell]);
  }
  return sum;
}

int linear_conflict(const Problem& problem) {
  NoState state;
  return LinearConflict(problem.puzzle).evaluate(problem.tiles.data(), state);
}

TileCosts::TileCosts(const Puzzle& puzzle, int (*cost)(Size size, int home, int cell))
    : cells_(puzzle.size.cells()), costs_(cells_ * cells_) {
  for (int tile = 0; tile < puzzle.size.cells(); ++tile) {
    if (tile == puzzle.blank_home) continue;
    for (int cell = 0; cell < puzzle.size.cells(); ++cell) costs_[tile * cells_ + cell] = cost(puzzle.size, tile, cell);
  }
}

TileCosts TileCosts::zero(const Puzzle& puzzle) {
  return {puzzle, [](Size /*size*/, int /*home*/, int /*cell*/) { return 0; }};
}

TileCosts TileCosts::misplaced(const Puzzle& puzzle) {
  return {puzzle, [](Size /*size*/, int home, int cell) { return cell == home ? 0 : 1; }};
}

TileCosts TileCosts::manhattan(const Puzzle& puzzle) { return {puzzle, cell_distance}; }

int TileCosts::evaluate(const std::uint8_t* tiles, State& /*state*/) const {
  int sum = 0;
  for (std::size_t cell = 0; cell < cells_; ++cell) sum += costs_[tiles[cell] * cells_ + cell];
  return sum;
}

Euclidean::Euclidean(const Puzzle& puzzle) : cells_(puzzle.size.cells()), distances_(cells_ * cells_) {
  const int width = puzzle.size.width;
  for (int tile = 0; tile < puzzle.size.cells(); ++tile) {
    if (tile == puzzle.blank_home) continue;
    for (int cell = 0; cell < puzzle.size.cells(); ++cell) {
      const int rows = tile / width - cell / width;
      const int columns = tile % width - cell % width;
      distances_[tile * cells_ + cell] = static_cast<std::int64_t>(std::sqrt(rows * rows + columns * columns) * kOne);
    }
  }
}

int Euclidean::evaluate(const std::uint8_t* tiles, State& state) const {
  state.sum = 0;
  for (std::size_t cell = 0; cell < cells_; ++cell) state.sum += distances_[tiles[cell] * cells_ + cell];
  return rounded_up(state);
}

LinearConflict::LinearConflict(const Puzzle& puzzle)
    : blank_home_(puzzle.blank_home), lines_{make_lines(puzzle, true), make_lines(puzzle, false)} {}

LinearConflict::Lines LinearConflict::make_lines(const Puzzle& puzzle, bool rows) {
  const auto [width, height] = puzzle.size;
  Lines lines;
  lines.count = rows ? height : width;
  lines.length = rows ? width : height;
  lines.line_stride = rows ? width : 1;
  lines.cell_stride = rows ? 1 : width;
  lines.cells = width * height;
  lines.line_of.resize(lines.cells);
  lines.home_bits.resize(lines.count * lines.cells);
  for (int line = 0; line < lines.count; ++line) {
    for (int place = 0; place < lines.length; ++place) {
      const int cell = line * lines.line_stride + place * lines.cell_stride;
      lines.line_of[cell] = line;
      if (cell != puzzle.blank_home) lines.home_bits[line * lines.cells + cell] = 1U << place;
    }
  }
  return lines;
}

int LinearConflict::Lines::removals(const std::uint8_t* tiles) const {
  int sum = 0;
  for (int line = 0; line < count; ++line) {
    Piles piles;
    for (int place = 0; place < length; ++place) {
      piles.add(home_bits[line * cells + tiles[line * line_stride + place * cell_stride]]);
    }
    sum += piles.removals;
  }
  return sum;
}

int LinearConflict::evaluate(const std::uint8_t* tiles, State& /*state*/) const {
  int sum = 0;
  for (const Lines& lines : lines_) {
    sum += 2 * lines.removals(tiles);
    for (int cell = 0; cell < lines.cells; ++cell) {
      if (tiles[cell] != blank_home_) sum += std::abs(lines.line_of[cell] - lines.line_of[tiles[cell]]);
    }
  }
  return sum;
}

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
