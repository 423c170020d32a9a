// What A* does with one node: test it, close it, and queue its children. a_star.cc decides which node comes when.
#pragma once

#include <algorithm>
#include <array>
#include <boost/container/static_vector.hpp>
#include <cstring>
#include <optional>
#include <type_traits>
#include <utility>
#include <vector>

#include "core/problem.h"
#include "core/search/search.h"
#include "parallel/astar/open_list.h"
#include "parallel/closed_list.h"
#include "pdb/heuristic.h"

namespace slidestar {

/// What one of the parallel workers writes.
struct alignas(64) AStarWorker {
  OpenList open;
  NodeCounts nodes{};
  std::optional<Ending> ending{};
};

/// Several workers may visit nodes at once, if no two of them share a shard of the closed list.
template <class Heuristic, class Key>
class Expander {
 public:
  /// A layer holds only the key and the heuristic's state, since its place gives g and f.
  struct Node {
    Key key;
    [[no_unique_address]] typename Heuristic::State state;
    int g;
  };

  /// With pattern databases, a child's entries are prefetched when it is generated and read when it is queued, so that
  /// their cache misses overlap. Any other heuristic gives h at once.
  static constexpr bool kPrefetches = std::is_same_v<Heuristic, PdbHeuristic>;
  using PendingEstimate = std::conditional_t<kPrefetches, PdbHeuristic::Pending, int>;
  using Successors = boost::container::static_vector<std::pair<Node, PendingEstimate>, 32>;

  Expander(const Problem& problem, const Heuristic& heuristic, const SearchContext& context)
      : puzzle_(problem.puzzle),
        heuristic_(heuristic),
        operators_(context.operators),
        trace_(context.trace),
        cells_(puzzle_.size.cells()),
        goal_(Problem::solved(puzzle_).tiles.data(), cells_),
        closed_(context.budget, 1),
        root_{Key(problem.tiles.data(), cells_), {}, 0},
        f_(heuristic.evaluate(problem.tiles.data(), root_.state)) {}

  [[nodiscard]] const Node& root() const { return root_; }
  [[nodiscard]] ClosedList<Key>& closed() { return closed_; }
  /// Of every node that is visited now.
  [[nodiscard]] int f() const { return f_; }
  void raise_f() { ++f_; }

  [[nodiscard]] std::size_t stored_bytes() const { return sizeof(Key) + heuristic_.state_bytes(); }

  static Key key_of(const std::byte* stored) {
    Key key;
    std::memcpy(&key, stored, sizeof key);
    return key;
  }

  [[nodiscard]] Node read(const std::byte* stored, int g) const {
    Node node{key_of(stored), {}, g};
    std::memcpy(&node.state, stored + sizeof(Key), heuristic_.state_bytes());
    return node;
  }

  /// Deals with a node that has been taken from the queue. Its children are added to `successors`.
  [[gnu::always_inline]] void visit(const Node& node, AStarWorker& worker, Successors& successors) {
    if (node.key == goal_) {
      goal_node_ = node;
      worker.ending = Ending::kSolved;
    } else if (const Closing closing = closed_.close(node.key); closing == Closing::kNew) {
      expand(node, worker, successors);
    } else if (closing == Closing::kOutOfMemory) {
      worker.ending = Ending::kMemoryLimit;
    }
  }

  /// Children of the same f go on `stack`, if there is one.
  void queue_successors(Successors& successors, AStarWorker& worker, std::vector<Node>* stack) {
    worker.nodes.generated += successors.size();
    for (auto& [child, estimate] : successors) {
      int f = child.g;
      if constexpr (kPrefetches) {
        f += heuristic_.finish(estimate, child.state);
      } else {
        f += estimate;
      }
      if (f == f_ && stack != nullptr) {
        closed_.prefetch(child.key);
        stack->push_back(child);
      } else if (std::byte* const stored = worker.open[f].try_add(child.g)) {
        std::memcpy(stored, &child.key, sizeof(Key));
        std::memcpy(stored + sizeof(Key), &child.state, heuristic_.state_bytes());
      } else {
        worker.ending = worker.ending.value_or(Ending::kMemoryLimit);
      }
    }
    successors.clear();
  }

  /// Once a worker has ended with kSolved.
  [[nodiscard]] Path path() const {
    Path moves(goal_node_.g);
    Problem board = Problem::solved(puzzle_);
    Move move = goal_node_.key.last_move();
    for (int g = goal_node_.g; g-- > 0;) {
      moves[g] = move;
      board.apply(opposite(move));
      move = closed_.find(Key(board.tiles.data(), cells_))->last_move();
    }
    return moves;
  }

 private:
  [[gnu::always_inline]] void expand(const Node& node, AStarWorker& worker, Successors& successors) {
    std::array<std::uint8_t, Key::kMostCells> tiles;
    node.key.unpack(tiles.data(), cells_);
    const int blank = std::find(tiles.begin(), tiles.begin() + cells_, puzzle_.blank_home) - tiles.begin();
    const int h = f_ - node.g;
    ++worker.nodes.expanded;
    if (trace_) trace_({tiles.data(), static_cast<std::size_t>(cells_)}, node.g, h);
    for (const Operator op : node.g == 0 ? operators_.first(blank) : operators_.next(blank, node.key.last_move())) {
      if (!op.legal) break;
      Node child{node.key.after(op, tiles.data(), cells_), node.state, node.g + 1};
      if constexpr (kPrefetches) {
        successors.push_back({child, heuristic_.request(tiles.data(), op)});
      } else {
        const int child_h = heuristic_.after(h, child.state, tiles.data(), op);
        successors.push_back({child, child_h});
      }
    }
  }

  const Puzzle puzzle_;
  const Heuristic& heuristic_;
  const OperatorTable& operators_;
  const Trace& trace_;
  const int cells_;
  const Key goal_;
  ClosedList<Key> closed_;
  Node root_;
  int f_;
  Node goal_node_{};
};

}  // namespace slidestar
