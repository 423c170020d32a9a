// Breadth-first search from one board, a layer at a time. `Key` is one of the packed boards of core/search/packing.h.
#pragma once

#include <absl/container/flat_hash_set.h>

#include <algorithm>
#include <array>
#include <cstdint>
#include <utility>
#include <vector>

#include "core/search/operators.h"
#include "core/search/packing.h"

namespace slidestar {

template <class Key>
class BreadthFirstSearch {
 public:
  /// `blank` is the blank's cell in `tiles`.
  BreadthFirstSearch(Size size, const std::uint8_t* tiles, int blank)
      : operators_(size), cells_(size.cells()), blank_tile_(tiles[blank]), layer_{Key(tiles, cells_)} {
    seen_.insert(layer_.front());
  }

  /// The boards at the current distance, in the order of their parents and then of Move. Empty past the farthest.
  [[nodiscard]] const std::vector<Key>& layer() const { return layer_; }

  /// Goes on to the next layer. Calls on_edge(index of the parent in its layer, operator, whether the child is new).
  template <class OnEdge>
  void advance(OnEdge on_edge) {
    const std::vector<Key> parents = std::exchange(layer_, {});
    std::array<std::uint8_t, Key::kMostCells> tiles{};
    for (std::size_t parent = 0; parent < parents.size(); ++parent) {
      parents[parent].unpack(tiles.data(), cells_);
      for (const Operator op : operators_.first(std::ranges::find(tiles, blank_tile_) - tiles.begin())) {
        if (!op.legal) break;
        const Key child = parents[parent].after(op, tiles.data(), cells_);
        const bool is_new = seen_.insert(child).second;
        if (is_new) layer_.push_back(child);
        on_edge(parent, op, is_new);
      }
    }
  }

  void advance() {
    advance([](std::size_t /*parent*/, Operator /*op*/, bool /*is_new*/) {});
  }

 private:
  OperatorTable operators_;
  int cells_;
  std::uint8_t blank_tile_;
  std::vector<Key> layer_;
  absl::flat_hash_set<Key, typename Key::Hash> seen_;
};

}  // namespace slidestar
