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

/// Turns and reflects offsets between the board and the view in which a move of the blank goes right.
struct ViewOfMove {
  explicit ViewOfMove(Move move) : ahead(Offset::of(move)), aside{std::abs(ahead.y), std::abs(ahead.x)} {}

  [[nodiscard]] Offset seen(Offset on_board) const { return {on_board.along(ahead), on_board.along(aside)}; }
  [[nodiscard]] Offset on_board(Offset seen) const {
    return {seen.along({ahead.x, aside.x}), seen.along({ahead.y, aside.y})};
  }

  Offset ahead;
  Offset aside;
};

constexpr Offset kCellOfBlank{0, 0};
constexpr Offset kCellOfTile{1, 0};

/// The weight of two cells' headings, which is 0 unless they are neighbours.
int pair_cost(Offset cell, int heading, Offset other_cell, int other_heading) {
  const auto step = std::ranges::find(kNeighbourSteps, other_cell - cell) - kNeighbourSteps.begin();
  if (step == std::ssize(kNeighbourSteps)) return 0;
  return kTermWeights.at(ScoreTerms::all().neighbours(static_cast<int>(step), heading, other_heading));
}

}  // namespace

BeamScore::BlockSums BeamScore::shares_of(Offset cell, int heading) {
  BlockSums shares{};
  for (int block = 0; block < kBlocksOfMove; ++block) {
    const Offset top_left{block % 3 - 1, block / 3 - 1};
    const auto corner = std::ranges::find(kCorners, cell - top_left) - kCorners.begin();
    if (corner < 4) shares[block] = ScoreTerms::block_share(static_cast<int>(corner), heading);
  }
  return shares;
}

BeamScore::Passage BeamScore::passage_between(int heading_before, int heading_after) {
  Passage passage;
  passage.shares_before = shares_of(kCellOfBlank, kBlankHeading) + shares_of(kCellOfTile, heading_before);
  passage.shares_after = shares_of(kCellOfBlank, heading_after) + shares_of(kCellOfTile, kBlankHeading);
  passage.change_with_blank = pair_cost(kCellOfBlank, heading_after, kCellOfTile, kBlankHeading) -
                              pair_cost(kCellOfBlank, kBlankHeading, kCellOfTile, heading_before);
  for (std::size_t i = 0; i < kAroundMove.size(); ++i) {
    for (int other = 0; other < kHeadings; ++other) {
      const auto cost = [&](Offset cell, int heading) { return pair_cost(cell, heading, kAroundMove[i], other); };
      passage.changes[i][other] =
          static_cast<std::int16_t>(cost(kCellOfBlank, heading_after) + cost(kCellOfTile, kBlankHeading) -
                                    cost(kCellOfBlank, kBlankHeading) - cost(kCellOfTile, heading_before));
    }
  }
  return passage;
}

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
  for (int code = 0; code < Passage::Code::kCount; ++code) {
    const Offset home = Passage::Code::offset(code);
    passages[code] = passage_between(Heading::of(home), Heading::of(home + kCellOfTile));
  }
  passages[Passage::kOfTileThatDoesNotCount] = passage_between(kNoHeading, kNoHeading);
  for (std::size_t i = 0; i < kNeighboursInBlocks; ++i) {
    for (int heading = 0; heading < kHeadings; ++heading) block_shares[i][heading] = shares_of(kAroundMove[i], heading);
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
      conflict_weight_(tiles.count() + 1 == cells_ ? kTermWeights[ScoreTerms::kConflict] : 0) {
  place_tiles(puzzle, tiles, variation);
  list_headings(puzzle.size, tiles);
  list_bystanders(puzzle.size);
}

// The cost of a placement takes out that of the blank on the same cell. With few tiles that count, few pairs pull a
// tile home, so its distance must.
void BeamScore::place_tiles(const Puzzle& puzzle, const CellBits& tiles, std::uint64_t variation) {
  const Size size = puzzle.size;
  const int pull = kMove * (size.cells() - 1 - static_cast<int>(tiles.count())) / size.cells();
  placements_.resize(cells_ * cells_);
  relations_.assign(cells_ * cells_, Relation::kZero);
  distances_.resize(cells_ * cells_);
  for (int cell = 0; cell < size.cells(); ++cell) {
    const int cost_of_blank = placement_cost(puzzle, puzzle.blank_home, cell);
    for (int tile = 0; tile < size.cells(); ++tile) {
      const int jitter = variation == 0 ? 0 : static_cast<int>(mix_bits(variation << 8 | tile) % 21) - 10;
      const int per_move = pull + jitter;
      distances_[tile * cells_ + cell] = cell_distance(size, tile, cell);
      const int cost =
          tiles[tile] ? placement_cost(puzzle, tile, cell) + per_move * cell_distance(size, tile, cell) : 0;
      placements_[tile * cells_ + cell] = static_cast<std::int16_t>(cost - cost_of_blank);
      if (tiles[tile] && tiles[cell])
        relations_[tile * cells_ + cell] = Relation::of(Offset::between(size, tile, cell));
    }
  }
}

void BeamScore::list_headings(Size size, const CellBits& tiles) {
  for (int cell = 0; cell < size.cells(); ++cell) {
    for (const Move move : kMoves) {
      const ViewOfMove view(move);
      for (int tile = 0; tile < size.cells(); ++tile) {
        const Offset home = view.seen(Offset::between(size, cell, tile));
        const Offset before_move{home.x - 1, home.clamped(Heading::kSide / 2).y};
        headings_.push_back(tiles[tile] ? Heading::of(home) : kNoHeading);
        passages_.push_back(tiles[tile] ? Passage::Code::of(before_move) : Passage::kOfTileThatDoesNotCount);
      }
    }
  }
  headings_.resize(headings_.size() + kMoves.size() * cells_, kNoHeading);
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
      for (std::size_t i = 0; i < neighbours.size(); ++i) {
        const int other = cell_at(size, cell, ViewOfMove(move).on_board(kAroundMove[i]));
        const std::size_t seen_as = other == kNoCell ? cells_ : other;
        neighbours[i] = bystander(std::max(other, 0), (seen_as * kMoves.size() + index_of(move)) * cells_);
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
