// Per-instance selection of partitions. Which tiles get in each other's way differs from board to board, so partitions
// selected for one board leave far fewer nodes than the same number selected for all boards.
//
// The selection rests on a sample of the search tree. f never falls along a path, so a node stays in the tree when a
// partition is added if and only if that partition's f for it is within the bound too: the share of the sample that
// stays is the share of the work that stays.
//
// A checkpoint fits only the partitions that it was made with. So the selection depends on the board and the
// configuration alone, and not on the kernel, its batch size, the threads or the memory.
#pragma once

#include <cstddef>
#include <memory>
#include <vector>

#include "pdb/collection.h"

namespace slidestar {

struct TreeSample {
  int bound = 0;
  std::vector<Path> paths;  ///< To nodes within the bound, each equally likely.
};

/// Up to `count` nodes of the first iteration that has tens of thousands, or that holds a solution.
TreeSample sample_tree(const Problem& problem, const Kernel& kernel, std::size_t count);

/// A kernel with the best of the candidates of `config`, which is the collection's or one of its backward ones. With
/// the default partitions if there are no candidates.
std::unique_ptr<const Kernel> select_partitions(const Problem& problem, const PdbCollection& pdbs,
                                                const PdbConfig& config);

}  // namespace slidestar
