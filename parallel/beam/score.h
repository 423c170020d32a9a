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

  /// What the move adds to the score of the board `tiles`, apart from conflicts. Along any path back to that board,
  /// these sum to 0.
  [[nodiscard]] int change(const std::uint8_t* tiles, Operator op) const {
    const std::size_t tile = tiles[op.to];
    const std::size_t number = op.from * kMoves.size() + index_of(op.move);
    int sum = placements_[tile * cells_ + op.from] - placements_[tile * cells_ + op.to];
    const std::uint8_t* const relations = &relations_[tile * cells_];
    for (const Bystander& other : std::span(&passed_[number * most_passed_], most_passed_)) {
      sum += costs_.order_changes[other.first + relations[tiles[other.cell]]];
    }
    return sum + change_among(neighbours_[number], costs_.passages[passages_[number * cells_ + tile]], tiles);
  }

  /// The rest of what the move adds. It is slow and mostly 0, so a beam adds it only for the boards that it has kept.
  [[nodiscard]] int change_of_conflicts(const std::uint8_t* tiles, Operator op) const {
    NoState state;
    const int of_distance = distances_[tiles[op.to] * cells_ + op.from] - distances_[tiles[op.to] * cells_ + op.to];
    return conflict_weight_ * (linear_conflict_.after(0, state, tiles, op) - of_distance) / 2;
  }

 private:
  // The terms are the same under rotation and reflection, so each move is seen as one in which the blank goes right,
  // from (0, 0) to (1, 0). These are the neighbours of those two cells. The first ten share a block with one of them.
  // clang-format off
  static constexpr std::array<Offset, 16> kAroundMove = {{
      {-1, -1}, {0, -1}, {1, -1}, {2, -1}, {-1, 0}, {2, 0}, {-1, 1}, {0, 1}, {1, 1}, {2, 1},
      {0, -2}, {1, -2}, {-2, 0}, {3, 0}, {0, 2}, {1, 2}}};
  // clang-format on
  static constexpr std::size_t kNeighboursInBlocks = 10;
  static constexpr int kBlocksOfMove = 6;

  /// A cell whose tile matters to a move, and where the entries for its tiles begin in a table.
  struct Bystander {
    std::uint32_t cell = 0;
    std::uint32_t first = 0;
  };
  using Neighbours = std::array<Bystander, kAroundMove.size()>;

  /// A vector with a lane for each block of a move, which holds the sum of its shares.
  using BlockSums [[gnu::vector_size(16)]] = std::uint16_t;

  /// All that follows from the headings of the moving tile before and after the move.
  struct Passage {
    /// From the tile to its home, before the move. It reaches further than a Heading, to tell that after it too.
    using Code = OffsetCode<3>;
    static constexpr int kOfTileThatDoesNotCount = Code::kCount;

    BlockSums shares_before{};  ///< Of the tile and the blank.
    BlockSums shares_after{};
    int change_with_blank = 0;
    /// Of the pairs with each neighbour, by its heading.
    std::array<std::array<std::int16_t, kHeadings>, kAroundMove.size()> changes{};
  };

  /// The weights in the forms that change() reads. They serve all puzzles.
  struct Costs {
    Costs();

    /// By the blank's move, then by the side on which the other tile was of the one that moves, then by their relation.
    std::array<std::int16_t, kMoves.size() * Side::kCount * Relation::kCount> order_changes{};
    std::array<Passage, Passage::Code::kCount + 1> passages{};
    std::array<std::array<BlockSums, kHeadings>, kNeighboursInBlocks> block_shares{};  ///< By neighbour and heading.
    std::array<std::int16_t, ScoreTerms::kBlockSums> blocks{};
  };
  static const Costs& shared_costs();
  static BlockSums shares_of(Offset cell, int heading);
  static Passage passage_between(int heading_before, int heading_after);

  /// That of the pairs and the blocks which the move's two cells are in.
  [[nodiscard]] int change_among(const Neighbours& neighbours, const Passage& passage,
                                 const std::uint8_t* tiles) const {
    int sum = passage.change_with_blank;
    BlockSums shares{};
#pragma GCC unroll 16
    for (std::size_t i = 0; i < neighbours.size(); ++i) {
      const std::size_t heading = headings_[std::size_t{neighbours[i].first} + tiles[neighbours[i].cell]];
      sum += passage.changes[i][heading];
      if (i < kNeighboursInBlocks) shares += costs_.block_shares[i][heading];
    }
    const BlockSums before = shares + passage.shares_before;
    const BlockSums after = shares + passage.shares_after;
#pragma GCC unroll 6
    for (int block = 0; block < kBlocksOfMove; ++block)
      sum += costs_.blocks[after[block]] - costs_.blocks[before[block]];
    return sum;
  }
  void place_tiles(const Puzzle& puzzle, const CellBits& tiles, std::uint64_t variation);
  void list_headings(Size size, const CellBits& tiles);
  void list_bystanders(Size size);

  const std::size_t cells_;
  const std::size_t most_passed_;
  const LinearConflict linear_conflict_;
  const int conflict_weight_;
  const Costs& costs_ = shared_costs();
  std::vector<std::int16_t> placements_;  ///< By tile, then by cell.
  std::vector<std::uint8_t> distances_;   ///< Likewise.
  std::vector<std::uint8_t> relations_;   ///< By tile, then by the other tile.
  // The others are by a cell, then by the move.
  std::vector<std::uint8_t> headings_;  ///< Then by the tile on that cell. A further cell gives every tile kNoHeading.
  std::vector<std::uint8_t> passages_;  ///< Then by the tile that moves onto that cell.
  std::vector<Bystander> passed_;       ///< Those whose order with that tile changes.
  std::vector<Neighbours> neighbours_;
};

}  // namespace slidestar
