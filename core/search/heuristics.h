// The heuristics that need no stored table. None counts the blank, and a move changes each by at most 1.
//
// IDA* and A* are templates over any admissible, consistent heuristic with this interface:
//   kMostCells                   the largest board that it serves
//   State, state_bytes()         what it keeps with each node to update h, and how many leading bytes of that matter
//   kCheap                       whether to call after() for illegal operators too, which saves a branch
//   evaluate(tiles, state)       h of a whole board; fills in `state`
//   after(h, state, tiles, op)   h once the operator is applied to `tiles`; updates `state`
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <vector>

#include "core/problem.h"
#include "core/search/operators.h"

namespace slidestar {

int misplaced_tiles(const Problem& problem);
int manhattan_distance(const Problem& problem);
/// The Manhattan distance, and 2 for each tile that must leave its home row or column to let others pass.
int linear_conflict(const Problem& problem);

struct NoState {};

/// The heuristic's value before it was rounded up to the whole number h.
double unrounded(int h, const auto& /*state*/) { return h; }

/// A sum over the tiles of a cost that depends only on the tile and its cell.
class TileCosts {
 public:
  using State = NoState;
  static constexpr int kMostCells = kMaxCells;
  static constexpr bool kCheap = true;

  static TileCosts zero(const Puzzle& puzzle);
  static TileCosts misplaced(const Puzzle& puzzle);
  static TileCosts manhattan(const Puzzle& puzzle);

  [[nodiscard]] static std::size_t state_bytes() { return 0; }
  [[nodiscard]] int evaluate(const std::uint8_t* tiles, State& state) const;
  [[nodiscard]] int after(int h, State& /*state*/, const std::uint8_t* tiles, Operator op) const {
    const std::uint8_t* const costs = &costs_[tiles[op.to] * cells_];
    return h + costs[op.from] - costs[op.to];
  }

 private:
  TileCosts(const Puzzle& puzzle, int (*cost)(Size size, int home, int cell));

  std::size_t cells_;
  std::vector<std::uint8_t> costs_;  ///< By tile, then by cell.
};

/// The sum of the tiles' straight-line distances. Lengths are whole, so h is that sum rounded up.
class Euclidean {
 public:
  /// In fixed point, so that a board has the same value by whatever path it is reached.
  struct State {
    std::int64_t sum;

    friend double unrounded(int /*h*/, const State& state) { return static_cast<double>(state.sum) / kOne; }
  };
  static constexpr int kMostCells = kMaxCells;
  static constexpr bool kCheap = true;
  static constexpr std::int64_t kOne = std::int64_t{1} << 40;

  explicit Euclidean(const Puzzle& puzzle);

  [[nodiscard]] static std::size_t state_bytes() { return sizeof(State); }
  [[nodiscard]] int evaluate(const std::uint8_t* tiles, State& state) const;
  [[nodiscard]] int after(int /*h*/, State& state, const std::uint8_t* tiles, Operator op) const {
    const std::int64_t* const distances = &distances_[tiles[op.to] * cells_];
    state.sum += distances[op.from] - distances[op.to];
    return rounded_up(state);
  }

 private:
  static int rounded_up(State state) { return static_cast<int>((state.sum + kOne - 1) / kOne); }

  std::size_t cells_;
  std::vector<std::int64_t> distances_;  ///< By tile, then by cell. Rounded down, which keeps the sum consistent.
};

/// Hansson, Mayer and Yung (1992). Counting pairs of tiles in conflict would overestimate; this counts the fewest tiles
/// whose removal leaves a line in order.
class LinearConflict {
 public:
  using State = NoState;
  static constexpr int kMostCells = kMaxCells;
  static constexpr bool kCheap = false;

  explicit LinearConflict(const Puzzle& puzzle);

  [[nodiscard]] static std::size_t state_bytes() { return 0; }
  [[nodiscard]] int evaluate(const std::uint8_t* tiles, State& state) const;

  // The conflicts change only if the tile enters or leaves its home row, by a vertical move, or its home column.
  [[nodiscard]] int after(int h, State& /*state*/, const std::uint8_t* tiles, Operator op) const {
    const Lines& lines = lines_[is_vertical(op.move) ? 0 : 1];
    const int tile = tiles[op.to];
    const int home = lines.line_of[tile];
    const int before = std::abs(lines.line_of[op.to] - home);
    const int now = std::abs(lines.line_of[op.from] - home);
    if (before != 0 && now != 0) return h + now - before;
    const int added = 2 * lines.removals_due_to(tile, now == 0 ? op.from : op.to, tiles);
    return h + (now - before) * (1 - added);
  }

 private:
  /// Finds the longest increasing subsequence by patience sorting, with a bit for the top of each pile.
  struct Piles {
    unsigned tops = 0;
    int removals = 0;

    void add(unsigned bit) {  // 0 adds nothing.
      const unsigned higher = tops & -bit;
      tops ^= (higher & -higher) | bit;
      removals += static_cast<int>(higher != 0);
    }
  };

  /// The rows, or the columns.
  struct Lines {
    int count = 0;
    int length = 0;
    int line_stride = 0;
    int cell_stride = 0;
    int cells = 0;
    std::vector<std::uint8_t> line_of;     ///< By cell.
    std::vector<std::uint16_t> home_bits;  ///< By line, then by tile: a bit for its place at home there, else 0.

    [[nodiscard]] int removals(const std::uint8_t* tiles) const;

    /// How many more removals the tile's home line needs with the tile on `tile_cell` than without it: 0 or 1.
    [[nodiscard]] int removals_due_to(int tile, int tile_cell, const std::uint8_t* tiles) const {
      const int line = line_of[tile];
      const std::uint16_t* const bits = &home_bits[line * cells];
      Piles with;
      Piles without;
      for (int place = 0, cell = line * line_stride; place < length; ++place, cell += cell_stride) {
        const unsigned is_tile = -static_cast<unsigned>(cell == tile_cell);
        const unsigned other = bits[tiles[cell]] & ~is_tile;
        with.add(other | (bits[tile] & is_tile));
        without.add(other);
      }
      return with.removals - without.removals;
    }
  };

  static Lines make_lines(const Puzzle& puzzle, bool rows);

  int blank_home_;
  std::array<Lines, 2> lines_;  ///< Rows, then columns.
};

/// The perfect heuristic for a tiny puzzle: the true distance of every board, in memory. With it IDA* walks straight to
/// the goal, along the same path that it finds with any other heuristic.
class ExactDistances {
 public:
  using State = NoState;
  static constexpr bool kCheap = false;
  static constexpr int kMostCells = 9;

  /// Runs a breadth-first search, which takes some tens of milliseconds for 3x3.
  explicit ExactDistances(const Puzzle& puzzle);

  [[nodiscard]] static std::size_t state_bytes() { return 0; }
  [[nodiscard]] int evaluate(const std::uint8_t* tiles, State& state) const;
  [[nodiscard]] int after(int h, State& state, const std::uint8_t* tiles, Operator op) const;

 private:
  using SmallBoard = std::array<std::uint8_t, kMostCells>;

  [[nodiscard]] std::size_t rank(const std::uint8_t* tiles) const;

  int cells_;
  std::vector<std::uint8_t> distances_;  ///< By the rank of the board among all arrangements.
};

}  // namespace slidestar
