// Duplicate detection for an iteration of IDA*, which catches the transpositions that are too long for the automaton.
//
// A closed list of the whole tree would fit no memory, and cost more time than it saves. But each f layer has a sixth
// of the nodes of the next, and a duplicate in a low layer has a large subtree. So a first, short iteration closes the
// nodes of the low layers, and notes the few boards that it reaches twice. The real iteration reads only those.
//
// A node is dropped only if an earlier path to its board is known, in the automaton's order: a shorter one, or an
// equally long one that is first in the order of Move. No part of the first shortest solution has an earlier path. So
// that solution stays, whatever the list holds and whichever thread, work unit or process searches the earlier path.
#pragma once

#include <atomic>
#include <cstdint>
#include <optional>
#include <vector>

#include "core/search/closed_list.h"
#include "core/threads/threads.h"
#include "pdb/kernel/kernel.h"
#include "pdb/partitions/tree_sample.h"

namespace slidestar {

class Duplicates {
 public:
  /// The low layers of a tree.
  struct Extent {
    int max_f = 0;
    std::uint64_t boards = 0;  ///< An estimate.
  };

  /// As much of the tree as `memory` holds, and as is worth closing for a process that has generated `nodes_so_far`.
  static Extent extent_worth(const TreeSample& tree, int bound, std::uint64_t nodes_so_far, std::size_t memory);

  Duplicates(const Kernel& kernel, MemoryBudget& budget, Extent extent);

  [[nodiscard]] int max_f() const { return max_f_; }
  /// Whether the memory has run out. What has been closed stays right.
  [[nodiscard]] bool is_full() const { return is_full_; }

  /// Drops the duplicates among the children of one batch, and returns how many children are left. Until stop_closing()
  /// it closes the others. Safe to call from several threads.
  int remove(std::byte* nodes, int count);
  /// Gives back most of the memory.
  void stop_closing() { closed_.reset(); }

 private:
  struct alignas(64) ShardLock : SpinLock {};

  /// Returns whether it is a duplicate.
  bool close(const Arrival& arrival);
  [[nodiscard]] bool is_duplicate(const Arrival& arrival) const;

  const Kernel& kernel_;
  const int max_f_;
  std::vector<ShardLock> locks_;  ///< Each for one shard of both lists.
  std::optional<ClosedList<Arrival>> closed_;
  ClosedList<Arrival> reached_twice_;  ///< Each with the earliest path.
  std::atomic<bool> is_full_ = false;
};

}  // namespace slidestar
