// The nodes that A* has yet to expand, by f and then by depth.
#pragma once

#include <array>
#include <boost/container/small_vector.hpp>
#include <cstddef>
#include <cstdint>
#include <span>

#include "core/search/layer.h"

namespace slidestar {

/// A move raises f by at most 2, so three layers hold all open nodes.
class OpenList {
 public:
  OpenList(MemoryBudget& budget, std::size_t node_bytes)
      : layers_{Layer(budget, node_bytes), Layer(budget, node_bytes), Layer(budget, node_bytes)} {}

  Layer& operator[](int f) { return layers_[f % 3]; }

 private:
  std::array<Layer, 3> layers_;
};

/// Blocks that have left their layer, until their nodes have been expanded.
class TakenBlocks {
 public:
  TakenBlocks(Layer& layer, MemoryBudget& budget, std::uint64_t nodes_wanted) : budget_(budget) {
    do {
      nodes_ += blocks_.emplace_back(layer.take_deepest()).count;
    } while (nodes_ < nodes_wanted && !layer.empty());
  }
  TakenBlocks(const TakenBlocks&) = delete;
  TakenBlocks& operator=(const TakenBlocks&) = delete;
  ~TakenBlocks() {
    for (const NodeBlock& block : blocks_) budget_.return_block(block.nodes);
  }

  [[nodiscard]] std::span<const NodeBlock> blocks() const { return {blocks_.data(), blocks_.size()}; }
  [[nodiscard]] std::uint64_t nodes() const { return nodes_; }

 private:
  MemoryBudget& budget_;
  boost::container::small_vector<NodeBlock, 1> blocks_;
  std::uint64_t nodes_ = 0;
};

}  // namespace slidestar
