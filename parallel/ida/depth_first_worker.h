// One thread's depth-first search under a bound, a batch of nodes at a time. Its stack holds whole nodes, so any part
// of it can be given to another thread.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>

#include "core/search/search.h"
#include "parallel/ida/duplicates.h"
#include "pdb/kernel/kernel.h"

namespace slidestar {

class DepthFirstWorker {
 public:
  /// No solution below its roots may be shorter than `bound`, because a goal is noticed only at that depth.
  DepthFirstWorker(const Kernel& kernel, int bound, NextFrontier next_frontier = {}, Duplicates* duplicates = nullptr);

  /// Whether the stack is too low for a full batch.
  [[nodiscard]] bool wants_nodes() const { return size_ < batch_size(); }
  [[nodiscard]] std::size_t size() const { return size_; }

  /// Puts nodes at the bottom of the stack.
  void add_roots(const std::byte* nodes, std::size_t count);
  /// Takes every second node off the stack, which is about half of the work at each depth.
  [[nodiscard]] NodeBuffer split();
  /// Expands the top batch, and passes the paths of children that are the goal to `sink`.
  void expand(const SolutionSink& sink);

  [[nodiscard]] const NodeCounts& nodes() const { return nodes_; }
  /// The generated nodes that were within the bound.
  [[nodiscard]] std::uint64_t children() const { return children_; }
  [[nodiscard]] NextFrontier& next_frontier() { return next_frontier_; }

 private:
  [[nodiscard]] std::size_t batch_size() const;
  [[nodiscard]] std::byte* node_at(std::size_t index) {
    return reinterpret_cast<std::byte*>(memory_.get()) + index * node_bytes_;
  }
  void make_room(std::size_t count);

  const Kernel& kernel_;
  std::size_t node_bytes_;
  int bound_;
  int moves_left_ = bound_;  ///< From the last batch's deepest child to the bound.
  NextFrontier next_frontier_;
  Duplicates* duplicates_;
  NodeCounts nodes_;
  std::uint64_t children_ = 0;
  std::unique_ptr<NodeUnit[]> memory_;  // NOLINT(modernize-avoid-c-arrays): a vector would zero it.
  std::size_t capacity_ = 0;
  std::size_t size_ = 0;
};

}  // namespace slidestar
