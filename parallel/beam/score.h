// The score by which a beam search ranks the boards of one depth; lower is better. It is no lower bound, but the
// weighted sum of the terms of terms.h. This follows it from move to move.
#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "core/problem.h"
#include "core/search/heuristics.h"
#include "core/search/operators.h"
#include "parallel/beam/terms.h"

namespace slidestar {

class BeamScore {
 public:
  /// About what a good move gains.
  static constexpr int kMove = 100;

  /// Only `tiles` count. Each `variation` other than 0 weighs them a little differently, and so finds other solutions.
  BeamScore(const Puzzle& puzzle, const CellBits& tiles, std::uint64_t variation);

  /// What the move adds to the score of the board `tiles`. Along any path back to that board, these sum to 0.
  [[nodiscard]] int change(const std::uint8_t* tiles, Operator op) const {
    const std::size_t tile = tiles[op.to];
    const std::size_t number = op.from * kMoves.size() + index_of(op.move);
    NoState state;
    int sum = placements_[tile * cells_ + op.from] - placements_[tile * cells_ + op.to];
    sum += conflict_weight_ * linear_conflict_.after(0, state, tiles, op);
    const std::uint8_t* const relations = &relations_[tile * cells_];
    for (const Bystander& other : std::span(&passed_[number * most_passed_], most_passed_)) {
      sum += costs_.order_changes[other.first + relations[tiles[other.cell]]];
    }
    const std::size_t back = op.to * kMoves.size() + index_of(opposite(op.move));
    return sum + cost_among(neighbours_[number], headings_[op.from * cells_ + tile], tiles) -
           cost_among(neighbours_[back], headings_[op.to * cells_ + tile], tiles);
  }

 private:
  /// A cell whose tile matters to a move, and where the entries for its tiles begin in a table.
  struct Bystander {
    std::uint32_t cell = 0;
    std::uint32_t first = 0;
  };
  using Neighbours = std::array<Bystander, kNeighbourSteps.size()>;

  /// The sums of shares of the four blocks around a cell, in 16 bits each.
  using BlockSums = std::uint64_t;
  static constexpr std::size_t kNeighboursInBlocks = 8;

  /// The weights in the forms that change() reads. They serve all puzzles.
  struct Costs {
    Costs();

    /// By the blank's move, then by the side on which the other tile was of the one that moves, then by their relation.
    std::array<std::int16_t, kMoves.size() * Side::kCount * Relation::kCount> order_changes{};
    /// What a tile costs more than the blank: by its heading, then by the step to a neighbour, then by its heading.
    std::array<std::array<std::array<std::int16_t, kHeadings>, kNeighbourSteps.size()>, kHeadings> neighbours{};
    /// By the step, then by the heading. The last is for the cell itself.
    std::array<std::array<BlockSums, kHeadings>, kNeighboursInBlocks + 1> block_shares{};
    std::array<std::int16_t, ScoreTerms::kBlockSums> blocks{};
  };
  static const Costs& shared_costs();

  /// What a tile with that heading costs more than the blank would, in the pairs and the blocks of its cell.
  [[nodiscard]] int cost_among(const Neighbours& neighbours, std::size_t heading, const std::uint8_t* tiles) const {
    int sum = 0;
    BlockSums others = 0;
#pragma GCC unroll 12
    for (std::size_t step = 0; step < neighbours.size(); ++step) {
      const std::size_t other = headings_[std::size_t{neighbours[step].first} + tiles[neighbours[step].cell]];
      sum += costs_.neighbours[heading][step][other];
      if (step < kNeighboursInBlocks) others += costs_.block_shares[step][other];
    }
    const BlockSums with_tile = others + costs_.block_shares.back()[heading];
    const BlockSums with_blank = others + costs_.block_shares.back()[kBlankHeading];
#pragma GCC unroll 4
    for (int shift = 0; shift < 64; shift += 16) {
      sum += costs_.blocks[with_tile >> shift & 0xffff] - costs_.blocks[with_blank >> shift & 0xffff];
    }
    return sum;
  }
  void place_tiles(const Puzzle& puzzle, const CellBits& tiles, std::uint64_t variation);
  void list_bystanders(Size size);

  const std::size_t cells_;
  const std::size_t most_passed_;
  const LinearConflict linear_conflict_;
  const int conflict_weight_;
  const Costs& costs_ = shared_costs();
  std::vector<std::int16_t> placements_;  ///< By tile, then by cell.
  std::vector<std::uint8_t> relations_;   ///< By tile, then by the other tile.
  /// By cell, then by tile. Two further cells give every tile kBlankHeading, and kNoHeading.
  std::vector<std::uint8_t> headings_;
  std::vector<Bystander> passed_;  ///< By the blank's cell and its move: those whose order with the tile changes.
  /// By a cell and a direction: its neighbours, of which the one in that direction passes for the blank.
  std::vector<Neighbours> neighbours_;
};

}  // namespace slidestar
