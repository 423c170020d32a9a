// The patterns of the variants. Their databases count every move and not only those of the pattern's tiles, so their
// values cannot be added, but they are admissible in either metric (Culberson and Schaeffer, 1998).
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "core/problem.h"

namespace slidestar {

/// The places of a pattern's tiles must fit one word.
inline constexpr int kMostVariantPatternTiles = 8;

/// A goal, whole or partial, with the metric in which it is to be reached.
struct Variant {
  Size size;
  Metric metric = Metric::kSingle;
  Target target;

  friend bool operator==(const Variant&, const Variant&) = default;
};

std::vector<int> cells_of(const CellBits& set);

/// All that a database's contents depend on: a variant that names few enough tiles. They count in the order of their
/// homes. An arrangement is their places (see move_graph.h) in a word, a byte for each, the first tile's lowest.
class VariantPattern {
 public:
  explicit VariantPattern(const Variant& variant);

  [[nodiscard]] const Variant& variant() const { return variant_; }
  [[nodiscard]] int tile_count() const { return tile_count_; }
  [[nodiscard]] std::uint64_t entries() const { return entries_; }
  /// Such as "4x4-multi-tc88e-b1": the size, the metric, and the homes and the blank's cells in hexadecimal.
  [[nodiscard]] std::string name() const;

  /// The entry's number. After the site comes a digit for each tile: its place among those that are still free.
  [[nodiscard]] std::uint64_t index(int site, std::uint64_t arrangement) const {
    std::uint64_t index = site;
    for (int tile = 0; tile < tile_count_; ++tile) {
      const std::uint64_t digit = arrangement & 0xff;
      index = index * (places_ - tile) + digit;
      arrangement >>= 8;
      arrangement -= ones_where_at_least(arrangement, digit + 1);
    }
    return index;
  }

  struct Entry {
    int site;
    std::uint64_t arrangement;  ///< The bytes past the last tile's mean nothing.
  };
  /// The inverse of index().
  [[nodiscard]] Entry entry(std::uint32_t index) const {
    std::uint64_t arrangement = 0;
    for (int tile = tile_count_ - 1; tile >= 0; --tile) {
      const std::uint32_t digit = index % (places_ - tile);
      index /= places_ - tile;
      arrangement = (arrangement + ones_where_at_least(arrangement, digit)) << 8 | digit;
    }
    return {static_cast<int>(index), arrangement};
  }

 private:
  static std::uint64_t ones_where_at_least(std::uint64_t bytes, std::uint64_t least) {
    constexpr std::uint64_t kOnes = 0x0101'0101'0101'0101;
    return ((bytes + (0x80 - least) * kOnes) >> 7) & kOnes;
  }

  Variant variant_;
  int tile_count_;
  std::uint32_t places_;
  std::uint64_t entries_;
};

/// A group of a variant's tiles, with the pattern whose database serves it and the symmetry that maps it onto that.
/// Groups that are rotations or reflections of each other get the same pattern.
struct VariantGroup {
  VariantPattern pattern;
  Symmetry symmetry;
};

/// The most tiles that a pattern of the variant can have, or -1 if its board can have no databases.
int most_pattern_tiles(const Variant& variant);

/// The groups of so many tiles whose greatest value is the variant's heuristic: just one if that is all its tiles.
std::vector<VariantGroup> variant_groups(const Variant& variant, int tile_count);

}  // namespace slidestar
