// Per-instance selection of partitions. Which tiles get in each other's way differs from board to board, so partitions
// selected for one board leave far fewer nodes than the same number selected for all boards.
//
// The selection rests on samples of the search tree. f never falls along a path, so a node stays in the tree when a
// partition is added if and only if that partition's f for it is within the bound too: the share of the sample that
// stays is the share of the work that stays.
//
// Work units fit only the partitions that they were made with. So the selection depends on the board, the bound and the
// configuration alone, and not on the kernel, its batch size, the threads or the memory.
#pragma once

#include <functional>
#include <vector>

#include "pdb/collection.h"
#include "pdb/partitions/tree_sample.h"

namespace slidestar {

/// Whether the caller has lost interest. It is asked between samples, from any threads at once. Once it is true it
/// stays so, and the result is then valid but poor.
using IsAbandoned = std::function<bool()>;

/// The kMaxPartitions candidates that together leave the smallest tree at `bound`, as far as samples of `size` tell.
/// `config` is the collection's or one of its backward ones, and has candidates.
std::vector<Partition> select_partitions(const Problem& problem, int bound, const PdbCollection& pdbs,
                                         const PdbConfig& config, SampleSize size, const IsAbandoned& is_abandoned);

}  // namespace slidestar
