#include "pdb/partitions/config.h"

#include <algorithm>
#include <set>

namespace slidestar {

std::vector<CellSet> PdbConfig::groups() const {
  std::set<CellSet> distinct;
  for (const Partition& partition : partitions) distinct.insert(partition.begin(), partition.end());
  for (const Partition& partition : candidates) distinct.insert(partition.begin(), partition.end());
  return {distinct.begin(), distinct.end()};
}

std::vector<Pattern> PdbConfig::patterns() const {
  std::vector<Pattern> list;
  add_patterns(puzzle, groups(), list);
  for (const PdbConfig& each : backward) add_patterns(each.puzzle, each.groups(), list);
  return list;
}

void add_with_reflection(const Puzzle& puzzle, Partition partition, std::vector<Partition>& list) {
  CellSet outside = all_tiles(puzzle);
  for (const CellSet group : partition) outside ^= group;
  for (const int tile : cells_of(outside)) partition.push_back(cell_bit(tile));
  for (const Symmetry symmetry : {Symmetry{}, reflection_of(puzzle).value_or(Symmetry{})}) {
    for (CellSet& group : partition) group = image_of(group, puzzle.size, symmetry);
    std::ranges::sort(partition);
    if (std::ranges::find(list, partition) == list.end()) list.push_back(partition);
  }
}

void add_patterns(const Puzzle& puzzle, const std::vector<CellSet>& groups, std::vector<Pattern>& list) {
  for (const CellSet group : groups) {
    const Pattern pattern = canonical_pattern(puzzle, group).pattern;
    if (std::ranges::find(list, pattern) == list.end()) list.push_back(pattern);
  }
}

}  // namespace slidestar
