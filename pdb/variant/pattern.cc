#include "pdb/variant/pattern.h"

#include <fmt/format.h>

#include <algorithm>
#include <tuple>
#include <cstdlib>
#include <sstream>

#include "pdb/variant/move_graph.h"

namespace slidestar {
namespace {

std::string hexadecimal(const CellBits& set) {
  const CellBits low = (set << (kMaxCells - 64)) >> (kMaxCells - 64);
  if (low == set) return fmt::format("{:x}", low.to_ullong());
  return fmt::format("{}{:016x}", hexadecimal(set >> 64), low.to_ullong());
}

CellBits image_of(const CellBits& set, Size size, Symmetry symmetry) {
  CellBits image;
  for (const int cell : cells_of(set)) image.set(symmetry.image(size, cell));
  return image;
}

VariantGroup canonical_group(const Variant& variant, const CellBits& tiles) {
  const auto image = [&](Symmetry symmetry) {
    return Variant{symmetry.image(variant.size),
                   variant.metric,
                   {image_of(tiles, variant.size, symmetry), image_of(variant.target.blank_cells, variant.size, symmetry)}};
  };
  const Symmetry least = std::ranges::min(kSymmetries, {}, [&](Symmetry symmetry) {
    const Variant seen = image(symmetry);
    return std::tuple(seen.size.width, cells_of(seen.target.blank_cells), cells_of(seen.target.tiles));
  });
  return {VariantPattern(image(least)), least};
}

/// The named tiles along a spiral from the top left corner: clockwise, or transposed and so anticlockwise.
std::vector<int> tiles_along_spiral(const Variant& variant, Symmetry turn) {
  const std::vector<int> steps = Goal::snail().tiles(turn.image(variant.size));
  std::vector<int> tiles = cells_of(variant.target.tiles);
  std::ranges::sort(tiles, {}, [&](int tile) { return steps[turn.image(variant.size, tile)] - 1U; });  // The 0 is last.
  return tiles;
}

}  // namespace

std::vector<int> cells_of(const CellBits& set) {
  std::vector<int> cells;
  for (int cell = 0; cell < kMaxCells; ++cell) {
    if (set[cell]) cells.push_back(cell);
  }
  return cells;
}

VariantPattern::VariantPattern(const Variant& variant)
    : variant_(variant),
      tile_count_(static_cast<int>(variant.target.tiles.count())),
      places_(variant.size.cells() - 1),
      entries_(MoveGraph::site_count(variant.size, variant.metric)) {
  for (int tile = 0; tile < tile_count_; ++tile) entries_ *= places_ - tile;
}

std::string VariantPattern::name() const {
  return fmt::format("{}-{}-t{}-b{}", variant_.size.to_string(), variant_.metric == Metric::kMulti ? "multi" : "single",
                     hexadecimal(variant_.target.tiles), hexadecimal(variant_.target.blank_cells));
}

int most_pattern_tiles(const Variant& variant) {
  constexpr int kMostCells = 128;  // A place must leave the top bit of its byte free.
  constexpr std::uint64_t kMostEntries = 520'000'000;  // A row and a column of 4x4, in 130 MB.
  if (variant.size.cells() < 2 || variant.size.cells() > kMostCells) return -1;
  const int most = std::min(static_cast<int>(variant.target.tiles.count()), kMostVariantPatternTiles);
  std::uint64_t entries = MoveGraph::site_count(variant.size, variant.metric);
  int tiles = 0;
  while (tiles < most && (entries *= variant.size.cells() - 1 - tiles) <= kMostEntries) ++tiles;
  return tiles;
}

// Tiles along the border are the hardest to bring home. The two spirals are each other's reflection, so with a
// symmetric goal they share a database.
std::vector<VariantGroup> variant_groups(const Variant& variant, int tile_count) {
  std::vector<CellBits> sets;
  if (const char* env = std::getenv("GROUPS")) { std::istringstream in(env); for (unsigned x; in >> std::hex >> x;) if (std::popcount(x) == tile_count) { sets.emplace_back(x); sets.push_back(image_of(sets.back(), variant.size, {.transpose = true})); } }
  if (sets.empty())
  for (const bool transpose : {false, true}) {
    CellBits set;
    for (const int tile : tiles_along_spiral(variant, {.transpose = transpose})) {
      if (std::cmp_less(set.count(), tile_count)) set.set(tile);
    }
    if (std::ranges::count(sets, set) == 0) sets.push_back(set);
  }
  std::vector<VariantGroup> groups;
  groups.reserve(sets.size());
  for (const CellBits& set : sets) groups.push_back(canonical_group(variant, set));
  return groups;
}

}  // namespace slidestar
