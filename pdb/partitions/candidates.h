// Candidates for a good partition: the ways to cut a board's tiles into compact groups. Tiles that lie side by side get
// in each other's way most, and a pattern database sees only what happens within its group.
#pragma once

#include <vector>

#include "pdb/partitions/config.h"

namespace slidestar {

/// Groups of `group_size` connected tiles, but for one smaller group if the tiles do not divide evenly. Each has at
/// least as many touching pairs as tiles. The most compact come first, and of two reflections only one is listed.
std::vector<Partition> compact_partitions(const Puzzle& puzzle, int group_size);

/// Adds the most compact partitions into groups of six as candidates, as far as their databases stay under 1 GB, and
/// the backward configurations that can be made of the same databases.
void add_candidates(PdbConfig& config);

}  // namespace slidestar
