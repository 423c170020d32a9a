// A node as a closed list holds it: its board, and its path's place in the order in which the automaton prefers paths.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <cstring>

#include "core/packing.h"

namespace slidestar {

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

}  // namespace slidestar
