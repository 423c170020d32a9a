// The start of a FrontierSearch of a 15-puzzle, and nearly always all of it: a serial search whose whole tree fits one
// huge page.
//
// Its nodes stay where they were written, and only edges of four bytes are stacked or kept for the next bound. Each
// step ends with the prefetches of the next, so the thread can give another board a turn while the memory answers.
#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <span>

#include "core/search/search.h"
#include "core/system/pages.h"
#include "pdb/kernel/kernel.h"

namespace slidestar {

/// How many boards a thread may have in short searches at once. More crowd each other out of the cache.
inline constexpr std::size_t kBoardsInTurn = 2;

class ShortSearch {
 public:
  static constexpr std::size_t kBytes = kHugePageBytes;

  enum class Status { kRunning, kBoundExhausted, kSolved, kFull };

  /// The kernel must have short trees, and the root must not be the goal. `memory` has kBytes. The search adds its
  /// nodes to `counts`.
  ShortSearch(const Kernel& kernel, const std::byte* root, BudgetedMemory memory, NodeCounts& counts);

  /// Starts from the edges that the last bound cut off. `bound` must not exceed the optimal length.
  Status begin_bound(int bound);
  /// Only while the status is kRunning.
  Status step();

  /// After kSolved.
  [[nodiscard]] Path solution() const { return tree_->path_to_goal(); }
  /// The nodes below the root, which are all within the bound.
  [[nodiscard]] std::uint64_t tree_size() const { return tree_size_; }
  /// The edges that this bound has cut off.
  [[nodiscard]] std::uint64_t cut_off() const { return end_of_cut_off_ - (roots_.data() + roots_.size()); }

 private:
  using Edge = ShortTree::Edge;

  struct Memory {
    std::array<Edge, 64 << 10> stack;
    std::array<Edge, 64 << 10> cut_off;  ///< Those of each bound follow those of the last.
    alignas(64) std::array<std::byte, ShortTree::kBytes> nodes;
  };
  static_assert(sizeof(Memory) == kBytes);

  Status request_batch();
  [[nodiscard]] std::size_t batch_size() const;
  void stack_next_roots();

  const BudgetedMemory allocation_;
  Memory& memory_;
  const std::unique_ptr<ShortTree> tree_;
  NodeCounts& counts_;
  std::uint64_t tree_size_ = 0;
  int deepest_ = 0;  ///< Of all nodes.

  int bound_ = 0;
  int moves_left_ = 0;                                ///< From the last batch's deepest child to the bound.
  std::size_t tried_ = 0;                             ///< Edges, at this bound.
  std::span<Edge> roots_{memory_.cut_off.data(), 0};  ///< What the last bound cut off.
  int roots_below_ = 0;                               ///< The roots of this depth and more have been on the stack.
  int band_ = 0;                                      ///< How many depths of roots go there next.
  Edge* top_ = memory_.stack.data();
  Edge* end_of_cut_off_ = memory_.cut_off.data();
};

}  // namespace slidestar
