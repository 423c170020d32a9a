// The open nodes of one f value, in buckets by depth. A* and the frontier search both work through them deepest first.
#pragma once

#include <algorithm>
#include <boost/container/small_vector.hpp>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <vector>

#include "core/system/memory_budget.h"

namespace slidestar {

/// Nodes that lie side by side in one block of the budget.
struct NodeBlock {
  std::byte* nodes = nullptr;
  std::uint32_t count = 0;
  int depth = 0;
};

/// Nodes are opaque bytes of a fixed size. Within one f, deepest means lowest h. Not thread-safe: each thread fills a
/// layer of its own, and they are joined with absorb(), which moves no node.
class Layer {
 public:
  Layer(MemoryBudget& budget, std::size_t node_bytes) : budget_(&budget), node_bytes_(node_bytes) {}
  Layer(Layer&& other) noexcept;
  Layer& operator=(Layer&& other) noexcept;
  ~Layer() { clear(); }

  /// Room for one more node, or null if the budget is spent.
  [[nodiscard]] std::byte* try_add(int depth) {
    if (static_cast<std::size_t>(depth) >= levels_.size() || levels_[depth].next == levels_[depth].end) [[unlikely]] {
      if (!try_add_block(depth)) return nullptr;
    }
    Level& level = levels_[depth];
    std::byte* const node = level.next;
    level.next += node_bytes_;
    ++size_;
    return node;
  }

  /// Takes over all nodes of `other`.
  void absorb(Layer&& other);
  /// Removes the last block of the greatest depth; the caller returns it to the budget. The layer must not be empty.
  [[nodiscard]] NodeBlock take_deepest();
  /// Discards the nodes of one depth.
  void drop(int depth);
  void clear();

  /// All blocks, deepest first. They stay in the layer.
  [[nodiscard]] std::vector<NodeBlock> blocks() const;
  /// The greatest depth that holds a node, or -1.
  [[nodiscard]] int deepest() const;
  /// The least depth that holds a node, or -1.
  [[nodiscard]] int shallowest() const;
  [[nodiscard]] std::size_t size() const { return size_; }
  [[nodiscard]] bool empty() const { return size_ == 0; }

 private:
  struct Level {
    std::byte* next = nullptr;  ///< In the last block while that is being filled, else null.
    std::byte* end = nullptr;
    boost::container::small_vector<NodeBlock, 2> blocks;
  };

  bool try_add_block(int depth);
  /// Level::blocks[index] with its true count, which for the block being filled is known only from Level::next.
  [[nodiscard]] NodeBlock counted(const Level& level, std::size_t index) const;
  void seal(Level& level) const;

  MemoryBudget* budget_;
  std::size_t node_bytes_;
  std::size_t size_ = 0;
  std::vector<Level> levels_;
};

/// Collects the nodes with children beyond an iteration's bound: the next iteration can start from them and not from
/// the root. When memory is short it drops the shallowest, which have the greatest h and are the least promising.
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
