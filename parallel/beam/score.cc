#include "parallel/beam/score.h"

#include <algorithm>
#include <cmath>

#include "core/search/packing.h"
#include "parallel/beam/weights.h"

namespace slidestar {
namespace {

int first_order_change(Move move, Offset other) {
  return (index_of(move) * Side::kCount + Side::of(other)) * Relation::kCount;
}

int placement_cost(const Puzzle& puzzle, int tile, int cell) {
  float cost = 0;
  for (const auto [term, amount] : ScoreTerms::all().placement(puzzle, tile, cell)) {
    cost += amount * static_cast<float>(kTermWeights.at(term));
  }
  constexpr float kNudge = 0.01F;  // So that a half rounds the same way on every processor.
  return static_cast<int>(std::lround(cost + kNudge));
}

/// What a cell at that offset from another adds to the sums of the other's four blocks.
std::uint64_t shares_around(Offset offset, int heading) {
  std::uint64_t shares = 0;
  for (const Offset own_corner : kCorners) {
    const auto corner = std::ranges::find(kCorners, own_corner + offset) - kCorners.begin();
    shares = shares << 16 | (corner < 4 ? ScoreTerms::block_share(static_cast<int>(corner), heading) : 0);
  }
  return shares;
}

}  // namespace

BeamScore::Costs::Costs() {
  const ScoreTerms& terms = ScoreTerms::all();
  const auto difference = [](int term, int other) {
    return static_cast<std::int16_t>(kTermWeights.at(term) - kTermWeights.at(other));
  };
  for (const Move move : kMoves) {
    for (int side = 0; side < Side::kCount; ++side) {
      const Offset before = Side::offset(side);
      for (int relation = 0; relation < Relation::kCount; ++relation) {
        order_changes[first_order_change(move, before) + relation] =
            difference(terms.order(before - Offset::of(opposite(move)), relation), terms.order(before, relation));
      }
    }
  }
  for (int heading = 0; heading < kHeadings; ++heading) {
    for (int step = 0; step < std::ssize(kNeighbourSteps); ++step) {
      for (int other = 0; other < kHeadings; ++other) {
        neighbours[heading][step][other] =
            difference(terms.neighbours(step, heading, other), terms.neighbours(step, kBlankHeading, other));
      }
    }
    for (std::size_t step = 0; step < kNeighboursInBlocks; ++step) {
      block_shares[step][heading] = shares_around(kNeighbourSteps[step], heading);
    }
    block_shares.back()[heading] = shares_around({}, heading);
  }
  for (int sum = 0; sum < ScoreTerms::kBlockSums; ++sum) blocks[sum] = kTermWeights.at(terms.block(sum));
}

const BeamScore::Costs& BeamScore::shared_costs() {
  static const Costs kCosts;
  return kCosts;
}

// Linear conflict knows no partial goal.
BeamScore::BeamScore(const Puzzle& puzzle, const CellBits& tiles, std::uint64_t variation)
    : cells_(puzzle.size.cells()),
      most_passed_(std::size_t{2} * (std::max(puzzle.size.width, puzzle.size.height) - 1)),
      linear_conflict_(puzzle),
      conflict_weight_(tiles.count() + 1 == cells_ ? kTermWeights[ScoreTerms::kConflict] / 2 : 0) {
  place_tiles(puzzle, tiles, variation);
  list_bystanders(puzzle.size);
}

// The cost of a placement takes out that of the blank on the same cell, and the Manhattan distance that linear conflict
// brings. With few tiles that count, few pairs pull a tile home, so its distance must.
void BeamScore::place_tiles(const Puzzle& puzzle, const CellBits& tiles, std::uint64_t variation) {
  const Size size = puzzle.size;
  const int pull = kMove * (size.cells() - 1 - static_cast<int>(tiles.count())) / size.cells();
  placements_.resize(cells_ * cells_);
  relations_.assign(cells_ * cells_, Relation::kZero);
  headings_.assign((cells_ + 2) * cells_, kNoHeading);
  std::fill_n(&headings_[cells_ * cells_], cells_, kBlankHeading);
  for (int cell = 0; cell < size.cells(); ++cell) {
    const int cost_of_blank = placement_cost(puzzle, puzzle.blank_home, cell);
    for (int tile = 0; tile < size.cells(); ++tile) {
      const int jitter = variation == 0 ? 0 : static_cast<int>(mix_bits(variation << 8 | tile) % 21) - 10;
      const int per_move = pull + jitter - conflict_weight_;
      const int cost =
          tiles[tile] ? placement_cost(puzzle, tile, cell) + per_move * cell_distance(size, tile, cell) : 0;
      placements_[tile * cells_ + cell] = static_cast<std::int16_t>(cost - cost_of_blank);
      if (tiles[tile] || tile == puzzle.blank_home) headings_[cell * cells_ + tile] = heading_of(puzzle, tile, cell);
      if (tiles[tile] && tiles[cell])
        relations_[tile * cells_ + cell] = Relation::of(Offset::between(size, tile, cell));
    }
  }
}

// The order changes with the tiles of the line that a tile leaves and the line that it enters. Its own cell pads their
// list, since a tile has no relation to itself.
void BeamScore::list_bystanders(Size size) {
  const auto bystander = [](std::size_t cell, std::size_t first) {
    return Bystander{static_cast<std::uint32_t>(cell), static_cast<std::uint32_t>(first)};
  };
  for (int cell = 0; cell < size.cells(); ++cell) {
    for (const Move move : kMoves) {
      const int tiles_cell = neighbour(size, cell, move);
      Neighbours& neighbours = neighbours_.emplace_back();
      for (std::size_t step = 0; step < neighbours.size(); ++step) {
        const int other = cell_at(size, cell, kNeighbourSteps[step]);
        const std::size_t seen_as = other == kNoCell ? cells_ + 1 : other == tiles_cell ? cells_ : other;
        neighbours[step] = bystander(std::max(other, 0), seen_as * cells_);
      }
      for (int other = 0; other < size.cells() && tiles_cell != kNoCell; ++other) {
        const Offset offset = Offset::between(size, tiles_cell, other);
        const int ahead = offset.along(Offset::of(opposite(move)));
        if ((ahead == 0 || ahead == 1) && offset.length() > ahead) {
          passed_.push_back(bystander(other, first_order_change(move, offset)));
        }
      }
      passed_.resize(neighbours_.size() * most_passed_, bystander(std::max(tiles_cell, 0), 0));
    }
  }
}

}  // namespace slidestar
