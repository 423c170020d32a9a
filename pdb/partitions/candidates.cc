#include "pdb/partitions/candidates.h"

#include <algorithm>
#include <functional>
#include <set>
#include <utility>

namespace slidestar {
namespace {

// Two tiles beside the blank's home count as a pair too: together they decide how the blank can get there.
int touching_pairs(const Puzzle& puzzle, CellSet group) {
  const CellShifter shifter(puzzle.size);
  int beside_blank = 0;
  for (const Move move : kMoves)
    beside_blank += std::popcount(group & shifter.shift(cell_bit(puzzle.blank_home), move));
  return std::popcount(group & shifter.shift(group, Move::kRight)) +
         std::popcount(group & shifter.shift(group, Move::kDown)) + (beside_blank >= 2 ? 1 : 0);
}

std::vector<CellSet> compact_groups(const Puzzle& puzzle, int group_size) {
  const CellShifter shifter(puzzle.size);
  const CellSet tiles = all_tiles(puzzle);
  std::set<CellSet> groups;
  for (const int tile : cells_of(tiles)) groups.insert(cell_bit(tile));
  for (int size = 1; size < group_size; ++size) {
    for (const CellSet group : std::exchange(groups, {})) {
      for (const Move move : kMoves) {
        for (const int tile : cells_of(shifter.shift(group, move) & tiles & ~group))
          groups.insert(group | cell_bit(tile));
      }
    }
  }
  std::vector<CellSet> compact;
  for (const CellSet group : groups) {
    if (group_size < 4 || touching_pairs(puzzle, group) >= group_size) compact.push_back(group);
  }
  return compact;
}

// Lists the exact covers of the tiles that are `left`.
void cover(CellSet left, const std::vector<CellSet>& groups, Partition& chosen, std::vector<Partition>& covers) {
  if (left == 0) covers.push_back(chosen);
  for (const CellSet group : groups) {
    if ((group & ~left) != 0 || (group & left & -left) == 0) continue;  // The first tile left must go somewhere.
    chosen.push_back(group);
    cover(left ^ group, groups, chosen, covers);
    chosen.pop_back();
  }
}

// Adds each compact partition whose patterns are in `patterns`, or can be added without there being more than `most`.
void add_compact_candidates(PdbConfig& config, std::vector<Pattern>& patterns, std::size_t most) {
  constexpr int kGroupSize = 6;
  for (const Partition& partition : compact_partitions(config.puzzle, kGroupSize)) {
    const std::size_t before = patterns.size();
    add_patterns(config.puzzle, partition, patterns);
    if (patterns.size() <= most) {
      add_with_reflection(config.puzzle, partition, config.candidates);
    } else {
      patterns.resize(before);
    }
  }
}

// The same candidates on a rotated or reflected board. The first two become the default partitions.
PdbConfig transformed(const PdbConfig& config, Symmetry symmetry) {
  const Size size = config.puzzle.size;
  PdbConfig image{{size, symmetry.image(size, config.puzzle.blank_home)}, {}, config.candidates};
  for (Partition& candidate : image.candidates) {
    for (CellSet& group : candidate) group = image_of(group, size, symmetry);
  }
  if (!image.candidates.empty()) image.partitions = {image.candidates[0], image.candidates[1]};
  return image;
}

}  // namespace

std::vector<Partition> compact_partitions(const Puzzle& puzzle, int group_size) {
  const CellSet tiles = all_tiles(puzzle);
  const int odd_tiles = std::popcount(tiles) % group_size;
  const std::vector<CellSet> groups = compact_groups(puzzle, group_size);
  std::vector<Partition> covers;
  for (const CellSet odd_group : odd_tiles == 0 ? std::vector<CellSet>{0} : compact_groups(puzzle, odd_tiles)) {
    Partition chosen(odd_tiles == 0 ? 0 : 1, odd_group);
    cover(tiles ^ odd_group, groups, chosen, covers);
  }

  std::set<Partition> distinct;
  for (Partition& partition : covers) {
    Partition image = partition;
    for (CellSet& group : image) group = image_of(group, puzzle.size, reflection_of(puzzle).value_or(Symmetry{}));
    std::ranges::sort(partition);
    std::ranges::sort(image);
    distinct.insert(std::min(partition, image));
  }
  std::vector<Partition> ranked(distinct.begin(), distinct.end());
  std::ranges::stable_sort(ranked, std::greater(), [&](const Partition& partition) {
    int pairs = 0;
    for (const CellSet group : partition) pairs += touching_pairs(puzzle, group);
    return pairs;
  });
  return ranked;
}

void add_candidates(PdbConfig& config) {
  constexpr std::size_t kMostDatabases = 36;
  constexpr std::size_t kLeastBackwardCandidates = 24;  // With fewer, the backward search is never the cheaper.
  const Size size = config.puzzle.size;
  std::vector<Pattern> patterns = config.patterns();
  add_compact_candidates(config, patterns, kMostDatabases);
  config.backward.resize(size.cells());
  for (int cell = 0; cell < size.cells(); ++cell) {
    if (config.backward[cell].puzzle.size == size) continue;  // It is the image of an earlier cell's.
    PdbConfig backward{{size, cell}};
    add_compact_candidates(backward, patterns, patterns.size());
    if (backward.candidates.size() < kLeastBackwardCandidates) backward.candidates.clear();
    for (const Symmetry symmetry : kSymmetries) {
      if (symmetry.image(size) == size) config.backward[symmetry.image(size, cell)] = transformed(backward, symmetry);
    }
  }
}

}  // namespace slidestar
