// The expansion of one batch of nodes, in passes that have no unpredictable branch: list the edges (the moves from
// these nodes), evaluate them, write the children that are within the bound, and keep the parents of the others for the
// next iteration. Much of a node's cost is the cache misses of its database entries, which is why nodes come in
// batches: an evaluator prefetches the entries of all edges before it reads any.
//
// An evaluator (LazyEvaluator, or one of those in vector/ and x86/) is the part that reads the databases. It has:
//   a constructor      from the heuristic, the transitions and the cohort indexes
//   Layout, layout()   how nodes are packed (see node_layouts.h)
//   Scratch            its intermediate results for the edges of one batch
//   filter(edges, bound, scratch, within_bound)    lists and counts the edges whose children are within the bound
//   write_child(scratch, edge, op, parent, child)  writes one such child, but for its state word and last move
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <limits>
#include <span>
#include <utility>

#include "pdb/kernel/kernel.h"
#include "pdb/kernel/transitions.h"

namespace slidestar {

inline constexpr int kMaxEdges = 4 * kMaxBatch;
/// Lists are written several elements at a time, up to this many beyond their end.
inline constexpr int kOverrun = 16;

struct Edge {
  std::uint16_t op;      ///< The operator (see transitions.h).
  std::uint16_t parent;  ///< In bytes from the first parent.
};

/// One for each move that a node of the batch may make, in the order of their parents and then of Move.
struct Edges {
  template <class Node>
  [[nodiscard]] Node& parent_of(std::size_t edge) const {
    return *reinterpret_cast<Node*>(parents + list[edge].parent);
  }

  /// The first edge, as one word.
  [[nodiscard]] std::uint32_t first_bits() const { return list[0].op | list[0].parent << 16; }

  alignas(32) std::array<Edge, kMaxEdges + kOverrun> list;
  std::byte* parents;
  int count;
};

/// Moves one tile in a copy of the parent.
template <class Node>
void slide_tile(const Node& parent, std::size_t op, std::size_t tile_cell, Node& child) {
  child.tiles[op / 4] = parent.tiles[tile_cell];
  child.tiles[tile_cell] = parent.tiles[op / 4];
  child.depth = parent.depth + 1;
}

/// The numbers of some edges, in ascending order.
using EdgeNumbers = std::array<std::uint8_t, kMaxEdges + kOverrun>;
static_assert(kMaxEdges < 256 && kMaxEdges % kOverrun == 0);

template <class Evaluator>
class NodeBatch {
 public:
  NodeBatch(const Evaluator& evaluator, const Transitions& transitions)
      : evaluator_(evaluator), next_state_(transitions.next_state.data()) {}

  Expansion expand(std::byte* nodes, int count, int bound, NextFrontier& next_frontier) {
    take_parents(nodes, count);
    const int children = evaluator_.filter(edges_, bound, scratch_, within_bound_);
    const int deepest = write_children(children, nodes);
    keep_unfinished_parents(count, next_frontier);
    return {edges_.count, children, deepest};
  }

 private:
  using Node = typename Evaluator::Layout::Node;
  using FourEdges [[gnu::vector_size(4 * sizeof(Edge))]] = std::uint32_t;

  static_assert(kMaxBatch * Evaluator::Layout::kMostNodeBytes <= std::numeric_limits<decltype(Edge::parent)>::max());

  // By StateWord::moves(): its edges and their count. take_parents() adds the real cell and parent to each edge.
  static constexpr auto kEdgesFor = [] {
    std::array<std::array<Edge, 4>, 16> edges{};
    for (unsigned moves = 0; moves < edges.size(); ++moves) {
      for (unsigned left = moves, i = 0; left != 0; left &= left - 1) edges[moves][i++].op = std::countr_zero(left);
    }
    return edges;
  }();
  static constexpr std::array<std::uint8_t, 16> kEdgeCounts = {0, 1, 1, 2, 1, 2, 2, 3, 1, 2, 2, 3, 2, 3, 3, 4};

  [[nodiscard]] std::size_t node_bytes() const { return evaluator_.layout().node_bytes(); }

  // Copies the parents aside, since their children will overwrite them, and lists their edges.
  void take_parents(const std::byte* nodes, int count) {
    const auto layout = evaluator_.layout();
    const std::size_t bytes = layout.node_bytes();
    const std::uint32_t* const next_state = next_state_;
    const FourEdges to_next_parent =
        FourEdges{} + std::bit_cast<std::uint32_t>(Edge{0, static_cast<std::uint16_t>(bytes)});
    FourEdges parent{};
    Edge* end = edges_.list.data();
    for (std::size_t offset = 0; offset < count * bytes; offset += bytes, parent += to_next_parent) {
      const std::uint32_t state = reinterpret_cast<const Node*>(nodes + offset)->state_word;
      layout.copy(nodes + offset, &parents_[offset]);
      states_[offset / sizeof(NodeUnit)] = state;
      __builtin_prefetch(&next_state[StateWord::first_successor(state)]);
      const FourEdges first_op = ((FourEdges{} + state) & StateWord::kBlankBits) >> (StateWord::kBlankShift - 2);
      const FourEdges edges = parent + first_op + std::bit_cast<FourEdges>(kEdgesFor[StateWord::moves(state)]);
      std::memcpy(end, &edges, sizeof edges);
      end += kEdgeCounts[StateWord::moves(state)];
    }
    edges_.parents = parents_.data();
    edges_.count = static_cast<int>(end - edges_.list.data());
  }

  // Also removes each child's move from those that its parent has left. Returns the greatest depth among the children.
  int write_children(int count, std::byte* children) {
    const Evaluator& evaluator = evaluator_;
    const std::size_t bytes = node_bytes();
    const std::uint32_t* const next_state = next_state_;
    std::size_t deepest_parent = 0;
    for (const std::size_t edge : std::span(within_bound_).first(count)) {
      const std::size_t op = edges_.list[edge].op;
      const std::size_t offset = edges_.list[edge].parent;
      const Node& parent = *reinterpret_cast<const Node*>(&parents_[offset]);
      Node& child = *reinterpret_cast<Node*>(std::exchange(children, children + bytes));
      const std::uint32_t state = parent.state_word;
      const std::size_t depth = parent.depth;
      evaluator.write_child(scratch_, edge, op, parent, child);
      const std::size_t move = op % 4;
      child.state_word = next_state[StateWord::first_successor(state) + move];
      child.path[depth / 4] = 4 * parent.path[depth / 4] + move;
      states_[offset / sizeof(NodeUnit)] ^= 1U << move;
      deepest_parent = std::max(deepest_parent, depth);
    }
    return count == 0 ? 0 : static_cast<int>(deepest_parent) + 1;
  }

  // Those with moves left, which lead beyond the bound.
  void keep_unfinished_parents(int count, NextFrontier& next_frontier) {
    const auto layout = evaluator_.layout();
    const std::size_t bytes = layout.node_bytes();
    std::array<std::uint32_t, kMaxBatch + 1> unfinished;
    std::uint32_t* end = unfinished.data();
    for (std::size_t unit = 0; unit < count * bytes / sizeof(NodeUnit); unit += bytes / sizeof(NodeUnit)) {
      *end = unit;
      end += StateWord::moves(states_[unit]) != 0;
    }
    for (const std::size_t unit : std::span(unfinished.data(), end)) {
      const Node& parent = *reinterpret_cast<const Node*>(&parents_[unit * sizeof(NodeUnit)]);
      next_frontier.add(parent.depth, [&](std::byte* room) {
        layout.copy(&parent, room);
        reinterpret_cast<Node*>(room)->state_word = states_[unit];
        __builtin_prefetch(room + 2 * bytes, 1);
      });
    }
  }

  const Evaluator& evaluator_;
  const std::uint32_t* next_state_;
  alignas(64) std::array<std::byte, kMaxBatch * Evaluator::Layout::kMostNodeBytes> parents_;
  // The parents' state words, by their first NodeUnit. A change within a node would stall its next copy.
  std::array<std::uint32_t, kMaxBatch * Evaluator::Layout::kMostNodeBytes / sizeof(NodeUnit)> states_;
  Edges edges_;
  EdgeNumbers within_bound_;
  typename Evaluator::Scratch scratch_;
};

}  // namespace slidestar
