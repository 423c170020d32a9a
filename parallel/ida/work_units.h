// A small frontier that is the same in every process, whatever its kernel, threads and memory, and its division into
// work units. Stored checkpoints depend on its nodes, their order and its fingerprint.
#pragma once

#include <cstdint>
#include <vector>

#include "pdb/kernel/kernel.h"

namespace slidestar {

class WorkUnits {
 public:
  /// `root` is a node of f `root_f`, and has no solution below `bound`. Takes a few MB beside the searches' budget.
  WorkUnits(const Kernel& kernel, NodeBuffer root, int root_f, int bound);

  [[nodiscard]] std::uint64_t fingerprint() const { return fingerprint_; }
  /// The least bound under which the frontier has children.
  [[nodiscard]] int f() const { return f_; }

  /// How many units suit a bound. With each bound the work grows about sixfold, and the number of units threefold. So
  /// the units keep many cores busy early on, and are still minutes long when a bound takes days.
  [[nodiscard]] int count_for(int bound) const;

  /// The roots of one of `count` units. Each takes an even sample of the frontier, so they cost about the same.
  [[nodiscard]] std::vector<NodeBlock> roots_of(int unit, int count) const;

 private:
  /// Copies the layer's nodes, in an order that does not depend on the threads that found them.
  void adopt(const Layer& layer, std::size_t node_bytes);

  NodeBuffer memory_;
  std::vector<NodeBlock> nodes_;  ///< One node in each.
  int f_;
  std::uint64_t fingerprint_ = 0;
};

}  // namespace slidestar
