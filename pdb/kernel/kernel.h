// The kernel is the inner loop of the search with pattern databases: it takes a batch of nodes and generates their
// children within a bound. node_batch.h has the loop, and choice.h says which kernel runs.
//
// A node is self-contained, with its board, its heuristic values and its path from the root, so it can be copied as
// bytes to a frontier or to another thread. The bytes depend on the heuristic alone (see node_layouts.h). Every kernel
// must give the same nodes in the same order, because checkpoints and the processes of an MPI job rely on them.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <string_view>
#include <vector>

#include "core/problem.h"
#include "core/search/next_frontier.h"
#include "pdb/heuristic.h"
#include "pdb/kernel/arrival.h"
#include "pdb/kernel/short_tree.h"

namespace slidestar {

inline constexpr int kMaxBatch = 48;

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

class Kernel {
 public:
  virtual ~Kernel() = default;

  [[nodiscard]] virtual const PdbHeuristic& heuristic() const = 0;
  /// The kind of kernel and its evaluator, such as "avx2 lazy", by which tests make sure what they run.
  [[nodiscard]] virtual std::string_view name() const = 0;
  /// A whole number of NodeUnits.
  [[nodiscard]] virtual std::size_t node_bytes() const = 0;
  /// At most kMaxBatch: enough nodes to overlap their cache misses, and few enough to fit the first-level cache.
  [[nodiscard]] virtual int batch_size() const = 0;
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

  /// Replaces up to batch_size() `nodes` by their children within the bound, in the order of their parents and then of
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
