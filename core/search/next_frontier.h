// Collects the nodes with children beyond an iteration's bound: the next iteration can start from them and not from the
// root. When memory is short it drops the shallowest, which have the greatest h and are the least promising.
#pragma once

#include <algorithm>
#include <cstddef>
#include <limits>

#include "core/search/layer.h"

namespace slidestar {

class NextFrontier {
 public:
  /// The layer's bucket for a node. Two depths share one: separate buckets would barely shorten the search,
  /// and need twice the blocks.
  static constexpr int level_of(std::size_t depth) { return static_cast<int>(depth / 2); }

  /// Keeps nothing.
  NextFrontier() : layer_(MemoryBudget::none(), 1), min_level_(std::numeric_limits<int>::max()) {}
  NextFrontier(MemoryBudget& budget, std::size_t node_bytes, int min_level = 0)
      : layer_(budget, node_bytes), min_level_(min_level) {}

  /// Calls write(room) for a node of `depth`, unless it is too shallow to be kept.
  template <class Write>
  void add(std::size_t depth, Write write) {
    for (const int level = level_of(depth); level >= min_level_; drop_shallowest(level)) {
      if (std::byte* const room = layer_.try_add(level)) [[likely]] {
        return write(room);
      }
    }
  }

  /// Drops the shallowest level that it holds, or `level` if that is shallower still, and takes no more of its nodes.
  void drop_shallowest(int level) {
    if (const int shallowest = layer_.shallowest(); shallowest >= 0 && shallowest <= level) {
      layer_.drop(level = shallowest);
    }
    min_level_ = std::max(min_level_, level + 1);
  }

  /// Whether no node was dropped.
  [[nodiscard]] bool is_complete() const { return min_level_ == 0; }
  [[nodiscard]] Layer& layer() { return layer_; }

 private:
  Layer layer_;
  int min_level_;
};

}  // namespace slidestar
