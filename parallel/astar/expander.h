// What a best-first search does with one node: test it, close it, and generate its children. The queues in a_star.cc
// and best_first.cc decide which node comes when.
#pragma once

#include <algorithm>
#include <array>
#include <boost/container/static_vector.hpp>
#include <memory>
#include <optional>
#include <type_traits>
#include <utility>

#include "core/problem.h"
#include "core/search/closed_list.h"
#include "core/search/heuristics.h"
#include "core/search/packing.h"
#include "core/search/search.h"
#include "pdb/heuristic.h"

namespace slidestar {

/// What one thread's visits have come to.
struct Visits {
  std::uint64_t count = 0;
  NodeCounts nodes{};
  std::optional<Ending> ending{};

  Visits& operator+=(const Visits& other) {
    count += other.count;
    nodes += other.nodes;
    if (other.ending && ending != Ending::kSolved) ending = other.ending;
    return *this;
  }
  /// The nodes that wait, if these are the visits of all threads. A board that is reached twice waits twice.
  [[nodiscard]] std::uint64_t queue_size() const { return 1 + nodes.generated - count; }
};

/// Several threads may visit nodes at once, if no two of them share a shard of the closed list.
template <class Heuristic, class Key>
class Expander {
 public:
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
        root_h_(heuristic.evaluate(problem.tiles.data(), root_.state)) {}

  [[nodiscard]] const Node& root() const { return root_; }
  [[nodiscard]] int root_h() const { return root_h_; }
  [[nodiscard]] ClosedList<Key>& closed() { return closed_; }

  /// Deals with a node that has been taken from the queue. Its children are added to `successors`.
  [[gnu::always_inline]] void visit(const Node& node, int h, Visits& visits, Successors& successors) {
    ++visits.count;
    if (node.key == goal_) {
      goal_node_ = node;
      visits.ending = Ending::kSolved;
    } else if (const Closing closing = closed_.close(node.key); closing == Closing::kNew) {
      expand(node, h, visits, successors);
    } else if (closing == Closing::kOutOfMemory) {
      visits.ending = Ending::kMemoryLimit;
    }
  }

  /// A successor's h. Call it once for each, because it also completes the child's state.
  [[nodiscard]] int finish(Node& child, const PendingEstimate& estimate) const {
    if constexpr (kPrefetches) {
      return heuristic_.finish(estimate, child.state);
    } else {
      return estimate;
    }
  }

  /// Once a visit has ended with kSolved.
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
  [[gnu::always_inline]] void expand(const Node& node, int h, Visits& visits, Successors& successors) {
    std::array<std::uint8_t, Key::kMostCells> tiles;
    node.key.unpack(tiles.data(), cells_);
    const int blank = std::find(tiles.begin(), tiles.begin() + cells_, puzzle_.blank_home) - tiles.begin();
    ++visits.nodes.expanded;
    if (trace_) {
      trace_({tiles.data(), static_cast<std::size_t>(cells_)}, node.g, unrounded(h, node.state), visits.queue_size());
    }
    for (const Operator op : node.g == 0 ? operators_.first(blank) : operators_.next(blank, node.key.last_move())) {
      if (!op.legal) break;
      ++visits.nodes.generated;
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
  const int root_h_;
  Node goal_node_{};
};

/// A BestFirst<Heuristic, Key>, with the smallest key that holds the board.
template <template <class, class> class BestFirst, class Heuristic>
std::unique_ptr<Search> make_with_packing(const Problem& problem, const Heuristic& heuristic, const auto&... rest) {
  return with_packing_for<Heuristic::kMostCells>(
      problem.puzzle.size.cells(), [&]<class Key>(const Key& /*empty*/) -> std::unique_ptr<Search> {
        return std::make_unique<BestFirst<Heuristic, Key>>(problem, heuristic, rest...);
      });
}

}  // namespace slidestar
