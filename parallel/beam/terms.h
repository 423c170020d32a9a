// What the score of a beam counts on a board. Each term has a number, under which weights.h has its weight, and all
// that differs only by a rotation or a reflection is one term.
//
//   placement   how far a tile is from home, and how its cell and its home lie to the borders and to the blank's home
//   order       on which sides of each other two tiles are, with how their homes lie to each other
//   neighbours  the headings of two cells that are one or two steps apart
//   block       how many tiles of a 2x2 block are at home, and how many would gain if it turned either way
//   conflict    the tiles that linear conflict takes out of their lines
#pragma once

#include <algorithm>
#include <array>
#include <boost/container/static_vector.hpp>
#include <cstdlib>
#include <vector>

#include "core/problem.h"

namespace slidestar {

struct Offset {
  int x;
  int y;

  static Offset between(Size size, int from, int to) {
    return {to % size.width - from % size.width, to / size.width - from / size.width};
  }
  static Offset of(Move move) { return between({3, 3}, 4, neighbour({3, 3}, 4, move)); }

  [[nodiscard]] int length() const { return std::abs(x) + std::abs(y); }
  [[nodiscard]] int along(Offset step) const { return x * step.x + y * step.y; }
  [[nodiscard]] Offset clamped(int reach) const { return {std::clamp(x, -reach, reach), std::clamp(y, -reach, reach)}; }
  Offset operator+(Offset other) const { return {x + other.x, y + other.y}; }
  Offset operator-() const { return {-x, -y}; }
  Offset operator-(Offset other) const { return {x - other.x, y - other.y}; }
  friend bool operator==(Offset, Offset) = default;
};

/// Numbers the offsets up to kReach on each axis. A longer one counts as the nearest of those.
template <int kReach>
struct OffsetCode {
  static constexpr int kSide = 2 * kReach + 1;
  static constexpr int kCount = kSide * kSide;
  static constexpr int kZero = kCount / 2;

  static int of(Offset offset) { return kZero + offset.clamped(kReach).along({1, kSide}); }
  static Offset offset(int code) { return Offset::between({kSide, kSide}, kZero, code); }
};

using Side = OffsetCode<1>;      ///< From one tile to another.
using Relation = OffsetCode<4>;  ///< From the home of one tile to that of another.
using Heading = OffsetCode<2>;   ///< From a tile to its home.
inline constexpr int kBlankHeading = Heading::kCount;
inline constexpr int kNoHeading = kBlankHeading + 1;  ///< Of a tile that does not count, and beyond the border.
inline constexpr int kHeadings = kNoHeading + 1;

/// From a cell to its neighbours.
inline constexpr std::array<Offset, 12> kNeighbourSteps = {
    {{0, -1}, {-1, 0}, {1, 0}, {0, 1}, {-1, -1}, {1, -1}, {-1, 1}, {1, 1}, {0, -2}, {-2, 0}, {2, 0}, {0, 2}}};
/// From the top left of a block, clockwise.
inline constexpr std::array<Offset, 4> kCorners = {{{0, 0}, {1, 0}, {1, 1}, {0, 1}}};

class ScoreTerms {
 public:
  static constexpr int kNone = 0;  ///< Its weight is 0.
  static constexpr int kConflict = 1;
  /// Above the sum of any four block_share()s.
  static constexpr int kBlockSums = 1001;

  struct Amount {
    int term;
    float amount;
  };
  using Amounts = boost::container::static_vector<Amount, 12>;

  static const ScoreTerms& all();
  [[nodiscard]] int count() const { return count_; }

  /// The tile may be the blank.
  [[nodiscard]] Amounts placement(const Puzzle& puzzle, int tile, int cell) const;
  [[nodiscard]] int order(Offset now, int relation) const { return orders_[Side::of(now)][relation]; }
  /// `step` is an index into kNeighbourSteps, from the cell with `heading` to that with `other`.
  [[nodiscard]] int neighbours(int step, int heading, int other) const { return neighbours_[step][heading][other]; }
  /// The shares of a block's four cells add up to all that its term depends on.
  [[nodiscard]] static int block_share(int corner, int heading);
  [[nodiscard]] int block(int sum_of_shares) const { return blocks_[sum_of_shares]; }

  /// The amount of each term on a board. It is slow: a search follows only what a move changes.
  [[nodiscard]] std::vector<float> amounts_on(const Problem& board) const;

 private:
  using Away = OffsetCode<3>;
  class Numbering;

  ScoreTerms();
  void number_neighbours(Numbering& numbering);
  void number_blocks(Numbering& numbering);

  int count_ = 0;
  std::array<int, Away::kCount> aways_{};
  std::array<std::array<int, Relation::kCount>, Side::kCount> orders_{};
  std::array<std::array<std::array<int, kHeadings>, kHeadings>, kNeighbourSteps.size()> neighbours_{};
  std::array<int, kBlockSums> blocks_{};
};

/// The cell at that offset, or kNoCell beyond the border.
int cell_at(Size size, int cell, Offset offset);

}  // namespace slidestar
