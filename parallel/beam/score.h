// The score by which a beam search ranks the boards of one depth; lower is better. It is no lower bound. It sums costs
// for each tile's place, for pairs of tiles that must pass each other, for linear conflicts and for blocked ways.
#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "core/problem.h"
#include "core/search/heuristics.h"
#include "core/search/operators.h"

namespace slidestar {

class BeamScore {
 public:
  /// About what a good move gains.
  static constexpr int kMove = 100;

  /// Only `tiles` count. Each `variation` other than 0 weighs them a little differently, and so finds other solutions.
  BeamScore(const Puzzle& puzzle, const CellBits& tiles, std::uint64_t variation);

  /// What the move adds to the score of the board `tiles`. Along any path back to that board, these sum to 0.
  [[nodiscard]] int change(const std::uint8_t* tiles, Operator op) const {
    const unsigned tile = tiles[op.to];
    const Placement* const placements = &placements_[tile * cells_];
    const std::size_t number = op.from * kMoves.size() + index_of(op.move);
    NoState state;
    int sum = placements[op.from].cost - placements[op.to].cost;
    sum += conflict_weight_ * linear_conflict_.after(0, state, tiles, op);
    for (const Bystander& other : std::span(&passed_[number * most_passed_], most_passed_)) {
      sum += pair_changes_[std::size_t{other.first} + placements[tiles[other.cell]].relation];
    }
    const std::size_t back = op.to * kMoves.size() + index_of(opposite(op.move));
    return sum + blocking(tiles, placements[op.from], neighbours_[number]) -
           blocking(tiles, placements[op.to], neighbours_[back]);
  }

  static constexpr int kNeighbourCostsPerHeading = 64;

 private:
  /// Of a tile and a cell.
  struct Placement {
    std::int16_t cost;
    std::uint8_t heading;   ///< In which of nine directions, or none, the tile's home lies from the cell.
    std::uint8_t relation;  ///< How the cell lies to that home, as does the home of the tile of that number.
  };

  /// A cell whose tile matters to a move, and where the costs for its tiles begin in a table. Those at 0 are all 0.
  struct Bystander {
    std::uint16_t cell = 0;
    std::uint16_t first = 0;
  };
  using Neighbours = std::array<Bystander, 3>;

  [[nodiscard]] int blocking(const std::uint8_t* tiles, Placement tile, const Neighbours& neighbours) const {
    const std::int16_t* const costs = neighbour_costs_ + std::size_t{tile.heading} * kNeighbourCostsPerHeading;
    int sum = 0;
    for (const Bystander& other : neighbours) {
      sum += costs[std::size_t{other.first} + placements_[tiles[other.cell] * cells_ + other.cell].heading];
    }
    return sum;
  }
  void place_tiles(const Puzzle& puzzle, const CellBits& tiles, std::uint64_t variation);
  void list_bystanders(Size size);

  const std::size_t cells_;
  const std::size_t most_passed_;
  const LinearConflict linear_conflict_;
  const int conflict_weight_;
  const std::int16_t* const pair_changes_;
  const std::int16_t* const neighbour_costs_;
  std::vector<Placement> placements_;   ///< By tile, then by cell.
  std::vector<Bystander> passed_;       ///< By the blank's cell and its move: those whose pairs with the tile change.
  std::vector<Neighbours> neighbours_;  ///< By a cell and a direction: its neighbours in the other directions.
};

}  // namespace slidestar
