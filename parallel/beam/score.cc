// The weights were fitted by logistic regression on 6x6 and 7x7 boards that were made by random walks: among the boards
// of one depth of a beam, the score should pick the one from which the solution went on. Only their sum has a meaning.
#include "parallel/beam/score.h"

#include <algorithm>
#include <cmath>

#include "core/search/packing.h"

namespace slidestar {
namespace {

struct Offset {
  int x;
  int y;

  static Offset between(Size size, int from, int to) {
    return {to % size.width - from % size.width, to / size.width - from / size.width};
  }
  static Offset of(Move move) { return between({3, 3}, 4, neighbour({3, 3}, 4, move)); }

  [[nodiscard]] int length() const { return std::abs(x) + std::abs(y); }
  [[nodiscard]] int along(Offset step) const { return x * step.x + y * step.y; }
  [[nodiscard]] Offset transposed() const { return {y, x}; }
  Offset operator-(Offset other) const { return {x - other.x, y - other.y}; }
};

/// Numbers the offsets up to kReach on each axis. A longer one counts as the nearest of those.
template <int kReach>
struct OffsetCode {
  static constexpr int kSide = 2 * kReach + 1;
  static constexpr int kCount = kSide * kSide;
  static constexpr int kZero = kCount / 2;

  static int of(Offset offset) {
    return kZero + std::clamp(offset.y, -kReach, kReach) * kSide + std::clamp(offset.x, -kReach, kReach);
  }
  static Offset offset(int code) { return Offset::between({kSide, kSide}, kZero, code); }
};
using Heading = OffsetCode<1>;
using Position = OffsetCode<2>;
using Relation = OffsetCode<4>;
/// Of the blank, and of a tile that does not count. As their relation, they have Relation::kZero.
constexpr int kNoHeading = Heading::kCount;

// ---- The costs

constexpr int kConflictCost = 166;
constexpr int kBlankOnBorderCost = 47;
constexpr int kWantsBlankCost = -27;  ///< For each neighbour of the blank that would come nearer home there.

int borders_at(Size size, int cell) { return 4 - static_cast<int>(legal_moves(size, cell).size()); }

/// Tiles move less freely along the border, and those whose homes are far from the blank's should arrive first.
int tile_cost(const Puzzle& puzzle, int tile, int cell) {
  const Size size = puzzle.size;
  const Offset away = Offset::between(size, cell, tile);
  if (away.length() == 0) return 0;
  const int remoteness = 31 * cell_distance(size, tile, puzzle.blank_home) / (size.width + size.height - 2);
  const int per_move = remoteness - 52 + 34 * borders_at(size, tile) + 27 * borders_at(size, cell);
  const int by_borders = std::array{38, -26, 10, 10}.at(borders_at(size, tile));
  return away.length() * per_move + by_borders + (away.x != 0 && away.y != 0 ? 47 : 0) + (away.length() == 1 ? 18 : 0);
}

/// For the order of two tiles from left to right. `now` leads from one to the other, and `homes` from home to home.
int crossing_cost(Offset now, Offset homes) {
  if (now.x == 0 && homes.x != 0) return 7;
  if (now.x * homes.x >= 0) return 0;
  const int overshoot = std::abs(homes.x);
  if (now.y == 0) {
    if (std::abs(homes.y) > 1) return 7 * overshoot + 23;
    return 25 * overshoot + (std::abs(now.x) == 1 ? 12 : 4);
  }
  return 7 * overshoot + (homes.y == 0 ? 33 : now.y * homes.y < 0 ? 24 : 11);
}

int pair_cost(Offset now, Offset homes) {
  const int drift = now.length() == 1 ? (now - homes).length() : 0;
  return crossing_cost(now, homes) + crossing_cost(now.transposed(), homes.transposed()) + 8 * drift;
}

/// For a tile with this heading that has a neighbour with the `other` heading, a `step` away.
int blocking_cost(Offset heading, Offset step, Offset other) {
  if (heading.along(step) <= 0) return 0;
  if (other.length() == 0) return 76;
  return heading.length() == 1 && other.along(step) < 0 ? 50 : 0;
}

// ---- Their tables, which serve all puzzles

int first_pair_change(Move move, Offset other) {
  return (1 + index_of(move) * Position::kCount + Position::of(other)) * Relation::kCount;
}

/// By the blank's move, then by where the other tile was from the one that moves, then by their relation.
const std::vector<std::int16_t>& pair_changes() {
  static const auto changes = [] {
    std::vector<std::int16_t> table((1 + kMoves.size() * Position::kCount) * Relation::kCount);
    for (const Move move : kMoves) {
      for (int position = 0; position < Position::kCount; ++position) {
        const Offset before = Position::offset(position);
        for (int relation = 0; relation < Relation::kCount; ++relation) {
          const Offset homes = Relation::offset(relation);
          const int change = pair_cost(before - Offset::of(opposite(move)), homes) - pair_cost(before, homes);
          table[first_pair_change(move, before) + relation] =
              static_cast<std::int16_t>(homes.length() > 0 ? change : 0);
        }
      }
    }
    return table;
  }();
  return changes;
}

int first_neighbour_cost(Move direction) { return (1 + index_of(direction)) * (kNoHeading + 1); }

/// What a tile on a cell costs more than the blank there: by its heading, then by the direction of a neighbour, then by
/// the heading of that.
const std::vector<std::int16_t>& neighbour_costs() {
  static const auto costs = [] {
    std::vector<std::int16_t> table((kNoHeading + 1) * BeamScore::kNeighbourCostsPerHeading);
    for (int own = 0; own <= kNoHeading; ++own) {
      for (const Move direction : kMoves) {
        const Offset back = Offset::of(opposite(direction));
        for (int other = 0; other < Heading::kCount; ++other) {
          int cost = Heading::offset(other).along(back) > 0 ? -kWantsBlankCost : 0;
          if (own != kNoHeading) {
            cost += blocking_cost(Heading::offset(own), Offset::of(direction), Heading::offset(other)) +
                    blocking_cost(Heading::offset(other), back, Heading::offset(own));
          }
          table[own * BeamScore::kNeighbourCostsPerHeading + first_neighbour_cost(direction) + other] =
              static_cast<std::int16_t>(cost);
        }
      }
    }
    return table;
  }();
  return costs;
}

/// The pairs that change are with the tiles of the line that a tile leaves and the line that it enters, and with its
/// neighbours behind and ahead.
bool is_passed(Offset step, Offset other) {
  const int ahead = other.along(step);
  return other.length() == std::abs(ahead) ? ahead == -1 || ahead == 2 : ahead == 0 || ahead == 1;
}

}  // namespace

// Linear conflict knows no partial goal.
BeamScore::BeamScore(const Puzzle& puzzle, const CellBits& tiles, std::uint64_t variation)
    : cells_(puzzle.size.cells()),
      most_passed_(2 * std::max(puzzle.size.width, puzzle.size.height)),
      linear_conflict_(puzzle),
      conflict_weight_(tiles.count() + 1 == cells_ ? kConflictCost / 2 : 0),
      pair_changes_(pair_changes().data()),
      neighbour_costs_(neighbour_costs().data()) {
  place_tiles(puzzle, tiles, variation);
  list_bystanders(puzzle.size);
}

// The cost of a placement also has what follows from the blank taking the tile's cell, and takes out the Manhattan
// distance that linear conflict brings. With few tiles that count, few pairs pull a tile home, so its distance must.
void BeamScore::place_tiles(const Puzzle& puzzle, const CellBits& tiles, std::uint64_t variation) {
  const Size size = puzzle.size;
  const int pull = kMove * (size.cells() - 1 - static_cast<int>(tiles.count())) / size.cells();
  for (int tile = 0; tile < size.cells(); ++tile) {
    const int jitter = variation == 0 ? 0 : static_cast<int>(mix_bits(variation << 8 | tile) % 21) - 10;
    for (int cell = 0; cell < size.cells(); ++cell) {
      const Offset away = Offset::between(size, cell, tile);
      int cost = -kBlankOnBorderCost * borders_at(size, cell);
      if (tiles[tile])
        cost += tile_cost(puzzle, tile, cell) + away.length() * (kWantsBlankCost - conflict_weight_ + pull + jitter);
      const int relation =
          tiles[tile] && tiles[cell] ? Relation::of(Offset::between(size, tile, cell)) : Relation::kZero;
      placements_.push_back({static_cast<std::int16_t>(cost),
                             static_cast<std::uint8_t>(tiles[tile] ? Heading::of(away) : kNoHeading),
                             static_cast<std::uint8_t>(relation)});
    }
  }
}

void BeamScore::list_bystanders(Size size) {
  const auto bystander = [](int cell, int first) {
    return Bystander{static_cast<std::uint16_t>(cell), static_cast<std::uint16_t>(first)};
  };
  for (int cell = 0; cell < size.cells(); ++cell) {
    for (const Move move : kMoves) {
      if (const int tiles_cell = neighbour(size, cell, move); tiles_cell != kNoCell) {
        for (int other = 0; other < size.cells(); ++other) {
          const Offset offset = Offset::between(size, tiles_cell, other);
          if (is_passed(Offset::of(opposite(move)), offset))
            passed_.push_back(bystander(other, first_pair_change(move, offset)));
        }
      }
      Neighbours& neighbours = neighbours_.emplace_back();
      passed_.resize(neighbours_.size() * most_passed_);
      for (std::size_t count = 0; const Move direction : legal_moves(size, cell)) {
        if (direction == move) continue;
        neighbours[count++] = bystander(neighbour(size, cell, direction), first_neighbour_cost(direction));
      }
    }
  }
}

}  // namespace slidestar
