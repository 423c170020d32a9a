// The kernel is the inner loop of the search with pattern databases: it takes a batch of nodes and generates their
// children within a bound. node_batch.h has the loop, and choice.h says which kernel runs.
//
// A node is self-contained, with its board, its heuristic values and its path from the root, so it can be copied as
// bytes to a frontier or to another thread. The bytes depend on the heuristic alone (see node_layouts.h). Every kernel
// must give the same nodes in the same order, because checkpoints and the processes of an MPI job rely on them.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <memory>
#include <span>
#include <string_view>
#include <vector>

#include "core/problem.h"
#include "core/search/layer.h"
#include "core/search/packing.h"
#include "pdb/heuristic.h"

namespace slidestar {

/// Enough nodes to overlap their cache misses, and few enough to stay in the cache.
inline constexpr int kMaxBatch = 60;

/// Nodes are made of these, and aligned to them.
struct alignas(32) NodeUnit {
  std::array<std::byte, 32> bytes;
};

/// Nodes side by side.
using NodeBuffer = std::vector<NodeUnit>;

inline std::byte* bytes_of(NodeBuffer& buffer) { return reinterpret_cast<std::byte*>(buffer.data()); }

/// Inline, because a call of memcpy costs more than the copy.
inline void copy_node(const void* from, void* to, std::size_t bytes) {
  using Vector [[gnu::vector_size(sizeof(NodeUnit)), gnu::may_alias]] = std::uint64_t;
#pragma GCC unroll 2
  for (std::size_t unit = 0; unit < bytes / sizeof(Vector); ++unit) {
    Vector value = static_cast<const Vector*>(from)[unit];
    static_cast<Vector*>(to)[unit] = value;
    asm("" : "+r"(to));  // Else g++ turns the loop into that call.
  }
}

/// A node as a closed list holds it: its board, and its path's place in the order in which the automaton prefers paths.
/// Arrivals compare and hash by their boards alone.
struct Arrival {
  /// For a node of any layout (see node_layouts.h).
  static Arrival of(const auto& node) {
    // The first 24 cells imply the last. Their bytes have three bits to spare, into which the third word is folded.
    constexpr std::uint64_t kEachByte = 0x0101'0101'0101'0101;
    std::array<std::uint64_t, 3> words{};
    std::memcpy(words.data(), node.tiles.data(), std::min(sizeof words, sizeof node.tiles));
    Arrival arrival{{words[0] | (words[2] & 7 * kEachByte) << 5, words[1] | (words[2] & 24 * kEachByte) << 2},
                    node.depth};
    for (std::size_t byte = 0; byte < 7; ++byte) arrival.path_order = arrival.path_order << 8 | node.path[byte];
    return arrival;
  }

  [[nodiscard]] std::uint64_t hash() const { return mix_bits(mix_bits(board[0]) ^ board[1]); }
  struct Hash {
    std::size_t operator()(const Arrival& arrival) const { return arrival.hash(); }
  };
  friend bool operator==(const Arrival& a, const Arrival& b) { return a.board == b.board; }

  std::array<std::uint64_t, 2> board;
  /// The depth, and then the first 28 moves. Less means earlier; paths that part later than that are equal here.
  mutable std::uint64_t path_order;
};

struct NodeArrival {
  Arrival arrival;
  int node;  ///< Its number in the batch.
};

/// What became of a batch.
struct Expansion {
  int generated = 0;
  int children = 0;  ///< The generated nodes that are within the bound.
  int deepest = 0;   ///< The greatest depth among the children. One as deep as the bound is the goal.
};

/// The nodes of a short search of a 15-puzzle (see parallel/ida/short_search.h), and the kernel's work on them. Unlike
/// the kernel's usual nodes, they stay where they were written and point to their parents, so they take half the room.
/// Every instruction set gives the same nodes and edges in the same order.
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

class Kernel {
 public:
  virtual ~Kernel() = default;

  [[nodiscard]] virtual const PdbHeuristic& heuristic() const = 0;
  /// The kind of kernel and its evaluator, such as "avx2 lazy", by which tests make sure what they run.
  [[nodiscard]] virtual std::string_view name() const = 0;
  /// A whole number of NodeUnits.
  [[nodiscard]] virtual std::size_t node_bytes() const = 0;
  /// The longest path that a node can store.
  [[nodiscard]] virtual int max_bound() const = 0;

  /// Writes the node of a solvable board that `path` has led to, and returns its f. The node is usable only if that is
  /// within max_bound().
  virtual int make_node(const Problem& problem, const Path& path, std::byte* node) const = 0;
  /// Keeps the search from making `move` from this node.
  virtual void forbid(std::byte* node, Move move) const = 0;
  [[nodiscard]] virtual bool is_goal(const std::byte* node) const = 0;
  [[nodiscard]] virtual int f_of(const std::byte* node) const = 0;
  [[nodiscard]] virtual Path path_of(const std::byte* node) const = 0;
  /// Lists those of `count` nodes whose f is at most `max_f`, in order, and returns how many they are.
  virtual int list_arrivals(const std::byte* nodes, int count, int max_f, NodeArrival* list) const = 0;

  /// Replaces up to kMaxBatch `nodes` by their children within the bound, in the order of their parents and then of
  /// Move; there may be four times as many. A node that has children beyond the bound goes to `next_frontier`, and
  /// expanding that copy under a greater bound generates just those children (partial expansion).
  virtual Expansion expand(std::byte* nodes, int count, int bound, NextFrontier& next_frontier) const = 0;

  [[nodiscard]] virtual bool has_short_trees() const { return false; }
  /// Only if it has them. `memory` has ShortTree::kBytes, and must outlive the tree, as must the kernel.
  [[nodiscard]] virtual std::unique_ptr<ShortTree> make_short_tree(const std::byte* /*root*/,
                                                                   std::byte* /*memory*/) const {
    return nullptr;
  }
};

/// Room for one node.
inline NodeBuffer node_buffer(const Kernel& kernel) { return NodeBuffer(kernel.node_bytes() / sizeof(NodeUnit)); }

}  // namespace slidestar
