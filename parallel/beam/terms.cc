#include "parallel/beam/terms.h"

#include <absl/container/flat_hash_map.h>

#include <initializer_list>

#include "core/search/heuristics.h"

namespace slidestar {
namespace {

// A cell's depth on an axis is how far it is from the nearer border there, up to 2.
constexpr int kDepths = 3;
constexpr int kKindsOfAxis =
    2 * kDepths * kDepths;  // By the depths of cell and home, and whether they are in one line.

// The terms of a placement that have fixed numbers. One that has several kinds takes as many.
enum PlacementTerm {
  kDistance = ScoreTerms::kConflict + 1,
  kRemoteHome,
  kDistanceToRemoteHome,
  kDistanceFromRemoteCell,
  kBlankAtBorders,
  kHomeAtBorders = kBlankAtBorders + 3,
  kAxis = kHomeAtBorders + 3,
  kDistanceAlongAxis = kAxis + kKindsOfAxis,
  kDistanceAcrossAxis = kDistanceAlongAxis + kKindsOfAxis / 2,
  kEndOfFixedTerms = kDistanceAcrossAxis + kKindsOfAxis,
};

// The digits of a block's sum of shares.
constexpr int kClockwiseShare = 1;
constexpr int kAnticlockwiseShare = 5;
constexpr int kHomeShare = 25;
constexpr int kBlankShare = 125;
constexpr int kVoidShare = 250;
static_assert(4 * kVoidShare < ScoreTerms::kBlockSums);

int depth_on_axis(int place, int length) { return std::min({place, length - 1 - place, kDepths - 1}); }

int borders_at(Size size, int cell) { return std::min(4 - static_cast<int>(legal_moves(size, cell).size()), 2); }

Offset image_of(Offset offset, Symmetry symmetry) {
  const Offset flipped{symmetry.flip_columns ? -offset.x : offset.x, symmetry.flip_rows ? -offset.y : offset.y};
  return symmetry.transpose ? Offset{flipped.y, flipped.x} : flipped;
}

}  // namespace

/// Hands out the numbers in the order in which the terms are first asked for.
class ScoreTerms::Numbering {
 public:
  enum Kind { kAway, kOrder, kTwoTiles, kBlankAndTile };
  using Shape = std::array<Offset, 3>;

  int next() { return count_++; }
  [[nodiscard]] int count() const { return count_; }

  /// All the shapes, turned and reflected in any way, are one term.
  int of(Kind kind, std::initializer_list<Shape> shapes) {
    if (const auto known = numbers_.find(key_of(kind, *shapes.begin(), {})); known != numbers_.end())
      return known->second;
    for (const Shape& shape : shapes) {
      for (const Symmetry symmetry : kSymmetries) numbers_[key_of(kind, shape, symmetry)] = count_;
    }
    return next();
  }

 private:
  static int key_of(Kind kind, const Shape& shape, Symmetry symmetry) {
    int key = kind;
    for (const Offset offset : shape) key = key * Relation::kCount + Relation::of(image_of(offset, symmetry));
    return key;
  }

  int count_ = kEndOfFixedTerms;
  absl::flat_hash_map<int, int> numbers_;
};

const ScoreTerms& ScoreTerms::all() {
  static const ScoreTerms kTerms;
  return kTerms;
}

ScoreTerms::ScoreTerms() {
  Numbering numbering;
  for (int away = 0; away < Away::kCount; ++away) {
    if (away != Away::kZero) aways_[away] = numbering.of(Numbering::kAway, {{Away::offset(away)}});
  }
  for (int side = 0; side < Side::kCount; ++side) {
    for (int relation = 0; relation < Relation::kCount; ++relation) {
      if (side == Side::kZero || relation == Relation::kZero) continue;
      orders_[side][relation] = numbering.of(Numbering::kOrder, {{Side::offset(side), Relation::offset(relation)}});
    }
  }
  number_neighbours(numbering);
  number_blocks(numbering);
  count_ = numbering.count();
}

void ScoreTerms::number_neighbours(Numbering& numbering) {
  for (std::size_t index = 0; const Offset step : kNeighbourSteps) {
    auto& terms = neighbours_[index++];
    for (int heading = 0; heading < Heading::kCount; ++heading) {
      terms[kBlankHeading][heading] = numbering.of(Numbering::kBlankAndTile, {{step, Heading::offset(heading)}});
      terms[heading][kBlankHeading] = numbering.of(Numbering::kBlankAndTile, {{-step, Heading::offset(heading)}});
      for (int other = 0; other < Heading::kCount; ++other) {
        terms[heading][other] =
            numbering.of(Numbering::kTwoTiles, {{step, Heading::offset(heading), Heading::offset(other)},
                                                {-step, Heading::offset(other), Heading::offset(heading)}});
      }
    }
  }
}

// The two senses of turning are reflections of each other.
void ScoreTerms::number_blocks(Numbering& numbering) {
  for (const int blanks : {0, 1}) {
    for (int at_home = 0; at_home <= 4 - blanks; ++at_home) {
      const int others = blanks * kBlankShare + at_home * kHomeShare;
      for (int more = 0; more <= 4 - blanks - at_home; ++more) {
        for (int fewer = 0; fewer <= more; ++fewer) {
          const int term = numbering.next();
          blocks_[others + more * kClockwiseShare + fewer * kAnticlockwiseShare] = term;
          blocks_[others + fewer * kClockwiseShare + more * kAnticlockwiseShare] = term;
        }
      }
    }
  }
}

int ScoreTerms::block_share(int corner, int heading) {
  if (heading >= kBlankHeading) return heading == kBlankHeading ? kBlankShare : kVoidShare;
  if (heading == Heading::kZero) return kHomeShare;
  const auto gains_at = [&](int other) {
    return Heading::offset(heading).along(kCorners[other % 4] - kCorners[corner]) > 0;
  };
  return (gains_at(corner + 1) ? kClockwiseShare : 0) + (gains_at(corner + 3) ? kAnticlockwiseShare : 0);
}

ScoreTerms::Amounts ScoreTerms::placement(const Puzzle& puzzle, int tile, int cell) const {
  const Size size = puzzle.size;
  if (tile == puzzle.blank_home) return {{kBlankAtBorders + borders_at(size, cell), 1}};
  if (tile == cell) return {};
  const Offset away = Offset::between(size, cell, tile);
  const auto distance = static_cast<float>(away.length());
  const auto remoteness = [&](int of) {
    return static_cast<float>(cell_distance(size, of, puzzle.blank_home)) /
           static_cast<float>(size.width + size.height - 2);
  };
  Amounts amounts = {{aways_[Away::of(away)], 1},
                     {kDistance, distance},
                     {kRemoteHome, remoteness(tile)},
                     {kDistanceToRemoteHome, distance * remoteness(tile)},
                     {kDistanceFromRemoteCell, distance * remoteness(cell)},
                     {kHomeAtBorders + borders_at(size, tile), 1}};
  const auto add_axis = [&](int place, int length, int along, int across) {
    const int depths = depth_on_axis(place, length) * kDepths + depth_on_axis(place + along, length);
    const int kind = 2 * depths + (along == 0 ? 1 : 0);
    amounts.insert(amounts.end(), {{kAxis + kind, 1},
                                   {kDistanceAlongAxis + depths, static_cast<float>(std::abs(along))},
                                   {kDistanceAcrossAxis + kind, static_cast<float>(std::abs(across))}});
  };
  add_axis(cell % size.width, size.width, away.x, away.y);
  add_axis(cell / size.width, size.height, away.y, away.x);
  return amounts;
}

std::vector<float> ScoreTerms::amounts_on(const Problem& board) const {
  const Puzzle& puzzle = board.puzzle;
  const auto heading_at = [&](int cell, Offset offset) {
    const int other = cell_at(puzzle.size, cell, offset);
    if (other == kNoCell) return kNoHeading;
    return other == board.blank ? kBlankHeading : Heading::of(Offset::between(puzzle.size, other, board.tiles[other]));
  };
  std::vector<float> amounts(count_);
  amounts[kConflict] = static_cast<float>(linear_conflict(board) - manhattan_distance(board)) / 2;
  for (int cell = 0; cell < puzzle.size.cells(); ++cell) {
    for (const auto [term, amount] : placement(puzzle, board.tiles[cell], cell)) amounts[term] += amount;
    for (int other = 0; other < cell && cell != board.blank; ++other) {
      if (other == board.blank) continue;
      const Offset homes = Offset::between(puzzle.size, board.tiles[cell], board.tiles[other]);
      ++amounts[order(Offset::between(puzzle.size, cell, other), Relation::of(homes))];
    }
    for (int step = 0; step < std::ssize(kNeighbourSteps); ++step) {  // Each pair is met from both ends.
      amounts[neighbours(step, heading_at(cell, {}), heading_at(cell, kNeighbourSteps[step]))] += 0.5F;
    }
    int shares = 0;
    for (int corner = 0; corner < 4; ++corner) shares += block_share(corner, heading_at(cell, kCorners[corner]));
    ++amounts[block(shares)];
  }
  amounts[kNone] = 0;
  return amounts;
}

int cell_at(Size size, int cell, Offset offset) {
  const int column = cell % size.width + offset.x;
  const int row = cell / size.width + offset.y;
  return column >= 0 && column < size.width && row >= 0 && row < size.height ? row * size.width + column : kNoCell;
}

}  // namespace slidestar
