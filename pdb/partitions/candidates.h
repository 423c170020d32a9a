// Candidates for a good partition: the ways to cut a board's tiles into compact groups. Tiles that lie side by side get
// in each other's way most, and a pattern database sees only what happens within its group.
#pragma once

#include <vector>

#include "pdb/partitions/config.h"

namespace slidestar {

/// Groups of `group_size` connected tiles, but for one smaller group if the tiles do not divide evenly. Each has at
/// least as many touching pairs as tiles. The most compact come first, and of two reflections only one is listed.
std::vector<Partition> compact_partitions(const Puzzle& puzzle, int group_size);

enum class Candidates {
  kNone,
  kSixes,   ///< Four groups of up to six tiles, from 1.3 GB of databases at most.
  kSevens,  ///< Three groups of three to seven tiles, from 1 GB at most.
  kLarge    ///< Only for 5x5: the sixes, and four groups of three to seven tiles, from 4.2 GB more.
};

/// Adds the candidates for the configuration's puzzle, and a backward configuration for every cell of the blank.
void add_candidates(PdbConfig& config, Candidates kind);

}  // namespace slidestar
