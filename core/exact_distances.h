// The perfect heuristic for a tiny puzzle: the true distance of every board, in memory. With it IDA* walks straight to
// the goal, along the same path that it finds with any other heuristic.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <vector>

#include "core/heuristics.h"

namespace slidestar {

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
