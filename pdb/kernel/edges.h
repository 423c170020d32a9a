// The edges of a batch: one for each move that one of its nodes may make.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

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

/// In the order of their parents, and then of Move.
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

/// Copies the parent, and moves one tile in the copy.
template <class Node>
void slide_tile(const Node& parent, std::size_t op, std::size_t tile_cell, Node& child, std::size_t node_bytes) {
  copy_node(&parent, &child, node_bytes);
  child.tiles[op / 4] = parent.tiles[tile_cell];
  child.tiles[tile_cell] = parent.tiles[op / 4];
  child.depth = parent.depth + 1;
}

/// The numbers of some edges, in ascending order.
using EdgeNumbers = std::array<std::uint8_t, kMaxEdges + kOverrun>;
static_assert(kMaxEdges < 256 && kMaxEdges % kOverrun == 0);

}  // namespace slidestar
