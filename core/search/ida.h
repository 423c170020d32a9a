// Serial IDA* (Korf, 1985) on one thread, for any size and any heuristic with the interface in
// core/search/heuristics.h.
//
// It prunes only the move that undoes the last, so it can also list every solution. Children within the bound go on an
// explicit stack, and each depth has its own copy of the board: nothing is ever undone, and with a cheap heuristic the
// loop has no branch that depends on the board.
#pragma once

#include <algorithm>
#include <boost/container/small_vector.hpp>
#include <climits>
#include <cstdint>
#include <cstring>
#include <utility>

#include "core/problem.h"
#include "core/search/heuristics.h"
#include "core/search/search.h"

namespace slidestar {

enum class IdaRules {
  kParity,  ///< The bound rises by 2, because all solutions of a board have lengths of one parity.
  /// The bound starts at h and rises to the least f that was cut off. Nodes are counted as if children were generated
  /// one at a time, so the counts are those of the recursive algorithm in the literature.
  kTextbook
};

template <class Heuristic>
class Ida final : public Search {
 public:
  /// Finds one shortest solution.
  Ida(const Problem& problem, const Heuristic& heuristic, const SearchContext& context,
      IdaRules rules = IdaRules::kParity)
      : problem_(problem),
        heuristic_(heuristic),
        operators_(context.operators),
        poll_(context.poll),
        trace_(context.trace),
        is_textbook_(rules == IdaRules::kTextbook),
        cells_(problem.tiles.size()),
        stride_((cells_ + kChunk - 1) / kChunk * kChunk) {
    root_.h = heuristic.evaluate(problem.tiles.data(), root_.state);
    raise_bound(root_.h);
  }

  /// Passes each solution of `length` moves to `sink`, untraced. `length` must be the optimal length.
  Ida(const Problem& problem, const Heuristic& heuristic, const SearchContext& context, int length, SolutionSink sink)
      : Ida(problem, heuristic, context) {
    raise_bound(length);
    sink_ = std::move(sink);
    trace_ = nullptr;
  }

  std::optional<Ending> step() override {
    outcome_.max_queue = bound_ + 1;
    if (problem_.is_solved()) return report_solution(0);
    if (const auto ending = poll_({outcome_.lower_bound, outcome_.nodes.generated})) return ending;
    if (top_ == stack_.data()) begin_iteration(bound_);
    if (const Node* const goal = trace_ || is_textbook_ ? expand_some<true>(bound_) : expand_some<false>(bound_)) {
      if (const auto ending = report_solution(goal->g)) return ending;
    }
    if (top_ != stack_.data()) return std::nullopt;
    if (sink_) return Ending::kSolved;
    raise_bound(is_textbook_ ? least_cut_off_ : bound_ + 1);
    return std::nullopt;
  }

 private:
  static constexpr std::size_t kChunk = 16;
  static constexpr std::uint64_t kExpansionsPerStep = 2048;

  struct Node {
    Operator op;  ///< The move that led here.
    std::uint16_t g = 0;
    std::uint16_t h = 0;
    [[no_unique_address]] typename Heuristic::State state;
  };

  void raise_bound(int least_length) {
    outcome_.lower_bound = round_up_to_parity(problem_, least_length);
    bound_ = is_textbook_ ? least_length : outcome_.lower_bound;
  }

  void trace(const Node& node, const std::uint8_t* tiles) const {
    if (trace_) trace_({tiles, cells_}, node.g, unrounded(node.h, node.state), node.g + 1);
  }

  /// Expands the root.
  void begin_iteration(int bound) {
    least_cut_off_ = INT_MAX;
    boards_.resize((bound + 1) * stride_);
    moves_.resize(bound + 1);
    stack_.resize(2 * bound + 8);  // Each expansion takes one node and leaves at most three; the root leaves four.
    std::ranges::copy(problem_.tiles, boards_.begin());
    ++outcome_.nodes.expanded;
    trace(root_, boards_.data());
    const Operators& operators = operators_.first(problem_.blank);
    top_ = push_children<4, true>(root_, boards_.data(), operators, bound, stack_.data(), outcome_.nodes);
  }

  /// Works until the stack is empty, the step is over, or it meets the goal, which it returns. kWatched adds the trace
  /// and the least f that is cut off, which the usual search does not pay for.
  template <bool kWatched>
  const Node* expand_some(int bound) {
    // A write to a board may alias any member, so the loop works on copies.
    const Node* const bottom = stack_.data();
    std::uint8_t* const boards = boards_.data();
    Move* const moves = moves_.data();
    const std::size_t stride = stride_;
    const std::uint8_t blank_tile = problem_.puzzle.blank_home;
    const Node* goal = nullptr;
    Node* top = top_;
    NodeCounts nodes;
    while (top != bottom && nodes.expanded < kExpansionsPerStep) {
      const Node node = *--top;
      std::uint8_t* const tiles = boards + node.g * stride;
      const std::uint8_t* const parent = tiles - stride;
      std::memcpy(tiles, parent, kChunk);
      for (std::size_t at = kChunk; at < stride; at += kChunk) std::memcpy(tiles + at, parent + at, kChunk);
      tiles[node.op.from] = parent[node.op.to];
      tiles[node.op.to] = blank_tile;
      moves[node.g] = node.op.move;
      if (node.h == 0 && node.g == bound && std::is_sorted(tiles, tiles + cells_)) [[unlikely]] {
        goal = top;
        break;
      }
      ++nodes.expanded;
      if constexpr (kWatched) trace(node, tiles);
      top = push_children<3, kWatched>(node, tiles, operators_.next(node.op.to, node.op.move), bound, top, nodes);
    }
    top_ = top;
    outcome_.nodes += nodes;
    return goal;
  }

  template <int kMost, bool kWatched>
  [[gnu::always_inline]] Node* push_children(const Node& node, const std::uint8_t* tiles, const Operators& operators,
                                             int bound, Node* top, NodeCounts& nodes) {
    const int g = node.g + 1;
#pragma GCC unroll 4
    for (int index = 0; index < kMost; ++index) {
      const Operator op = operators[index];
      if (!Heuristic::kCheap && !op.legal) break;
      top->state = node.state;
      const int h = heuristic_.after(node.h, top->state, tiles, op);
      top->op = op;
      top->g = g;
      top->h = h;
      top += static_cast<int>(op.legal) & static_cast<int>(g + h <= bound);
      nodes.generated += static_cast<int>(op.legal);
      if constexpr (kWatched) least_cut_off_ = std::min(least_cut_off_, op.legal && g + h > bound ? g + h : INT_MAX);
    }
    return top;
  }

  /// The children along the path that would have been tried after it. They stand before it among the operators.
  [[nodiscard]] std::uint64_t untried_children(const Path& path) const {
    std::uint64_t count = 0;
    const Operators* operators = &operators_.first(problem_.blank);
    for (const Move move : path) {
      const auto taken = std::ranges::find(*operators, move, &Operator::move);
      count += taken - operators->begin();
      operators = &operators_.next(taken->to, move);
    }
    return count;
  }

  /// Returns nothing if there may be more solutions to list.
  std::optional<Ending> report_solution(int length) {
    Path& path = outcome_.path.emplace();
    for (int g = 1; g <= length; ++g) path.push_back(moves_[g]);
    if (is_textbook_) outcome_.nodes.generated -= untried_children(path);
    if (sink_) sink_(path);
    return sink_ && length > 0 ? std::nullopt : std::optional(Ending::kSolved);
  }

  const Problem& problem_;
  const Heuristic& heuristic_;
  const OperatorTable& operators_;
  const Poll& poll_;
  Trace trace_;
  SolutionSink sink_;
  const bool is_textbook_;
  const std::size_t cells_;
  const std::size_t stride_;
  Node root_{};
  int bound_ = 0;
  int least_cut_off_ = 0;
  // A board that is a few moves from its goal allocates none of these.
  boost::container::small_vector<std::uint8_t, 8 * kChunk> boards_;  ///< Along the current path, by depth.
  Path moves_;                                                       ///< The move that led to each of them.
  boost::container::small_vector<Node, 24> stack_;                   ///< Empty between iterations.
  Node* top_ = stack_.data();
};

}  // namespace slidestar
