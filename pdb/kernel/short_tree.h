// The nodes of a short search of a 15-puzzle (see parallel/ida/short_search.h), and the kernel's work on them.
//
// Unlike the kernel's usual nodes, they stay where they were written and point to their parents, so they take half the
// room. Every instruction set gives the same nodes and edges in the same order.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

#include "core/geometry.h"

namespace slidestar {

/// What became of a batch.
struct Expansion {
  int generated = 0;
  int children = 0;  ///< The generated nodes that are within the bound.
  int deepest = 0;   ///< The greatest depth among the children. One as deep as the bound is the goal.
};

class ShortTree {
 public:
  static constexpr std::size_t kMostNodes = 48'000;
  static constexpr std::size_t kBytes = std::size_t{1536} << 10;
  static constexpr std::size_t kLargestBatch = 192;
  /// Lists of edges are read and written a vector at a time, up to this many beyond their end.
  static constexpr std::size_t kOverrun = 16;

  /// A move from a node: the node's depth in the top byte, then its number, and the operator in the low byte.
  using Edge = std::uint32_t;
  static constexpr int kDepthShift = 24;
  static constexpr int kNodeShift = 8;

  virtual ~ShortTree() = default;

  // Lists are written from `end`, which is then advanced.

  virtual void list_root_edges(Edge*& end) const = 0;
  /// Starts on a batch of edges, and prefetches their database entries. It may overwrite the places after the batch.
  virtual void request(std::span<Edge> batch) = 0;
  /// Ends that batch. Adds the children within the bound, lists their edges, and lists the batch's other edges.
  virtual Expansion add_children(int bound, Edge*& end_of_new, Edge*& end_of_cut_off) = 0;
  /// Lists those of `edges` whose depth is `least` or more, but below `limit`.
  virtual void list_by_depth(std::span<const Edge> edges, unsigned least, unsigned limit, Edge*& end) const = 0;
  /// The last batch must have added the goal.
  [[nodiscard]] virtual Path path_to_goal() const = 0;
};

}  // namespace slidestar
