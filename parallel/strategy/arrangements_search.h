// A goal that few arrangements meet. Each is a whole goal, with the fast search of those, and they all share one rising
// bound: the search with the least bound goes on until that rises. Most are ruled out by their Manhattan distance.
#pragma once

#include <algorithm>
#include <memory>
#include <optional>
#include <string>
#include <tuple>
#include <utility>
#include <vector>

#include "core/goal_set.h"
#include "core/search/heuristics.h"
#include "parallel/strategy/board_context.h"

namespace slidestar {

class ArrangementsSearch final : public Search {
 public:
  /// The board's goal must be a small set.
  ArrangementsSearch(BoardContext& board, MakeSearch make_search) : board_(board), make_search_(make_search) {
    const Size size = board.start.size();
    const int most_tiles_moved = board.method.is_multi_tile ? std::max({size.width, size.height, 2}) - 1 : 1;
    for (Problem& problem : board.setup.goal_set().reachable_arrangements(board.start)) {
      const int manhattan = manhattan_distance(problem);
      arrangements_.push_back({std::move(problem), manhattan, (manhattan + most_tiles_moved - 1) / most_tiles_moved});
    }
    std::ranges::make_heap(arrangements_, is_later);
  }

  std::optional<Ending> step() override {
    std::ranges::pop_heap(arrangements_, is_later);
    Arrangement& next = arrangements_.back();
    outcome_.lower_bound = next.bound;
    if (next.solution) {
      outcome_.path = board_.setup.canonical().path(*next.solution);
      return Ending::kSolved;
    }
    const std::optional<Ending> ending = raise_bound_of(next);
    std::ranges::push_heap(arrangements_, is_later);
    return ending;
  }

 private:
  /// A search that waits holds its memory. Any further ones start again at their next bound.
  static constexpr int kMostWaiting = 4;

  struct Attempt {
    Attempt(ArrangementsSearch& all, const Problem& arrangement)
        : setup(all.board_.setup.for_arrangements(arrangement.puzzle.blank_home)),
          problem(setup.canonical().problem(numbered_board(arrangement))),
          context(
              all.board_, problem, all.board_.method.for_one_arrangement(), setup,
              [&all, this](const SearchProgress& own) {
                const SearchOutcome& total = all.outcome_;
                return all.board_.poll({total.lower_bound, total.nodes.generated + own.generated - counted.generated});
              }),
          search(all.make_search_(context)) {}

    GoalSetup& setup;
    const Problem problem;
    NodeCounts counted;  ///< Those of its nodes that are in the total.
    BoardContext context;
    std::unique_ptr<Search> search;
  };

  struct Arrangement {
    Problem problem;
    int manhattan;
    int bound;
    std::optional<std::string> solution{};  ///< It has `bound` moves.
    std::unique_ptr<Attempt> attempt{};
  };

  // Among equal bounds, the nearer arrangement is the likelier to have a solution.
  static bool is_later(const Arrangement& one, const Arrangement& other) {
    return std::tuple(one.bound, !one.solution, one.manhattan) >
           std::tuple(other.bound, !other.solution, other.manhattan);
  }

  // Between two bounds a search has no helpers, so it can wait there.
  std::optional<Ending> raise_bound_of(Arrangement& arrangement) {
    if (arrangement.attempt) {
      --waiting_;
    } else {
      arrangement.attempt = std::make_unique<Attempt>(*this, arrangement.problem);
    }
    Attempt& attempt = *arrangement.attempt;
    std::optional<Ending> ending;
    while (!ending && attempt.search->outcome().lower_bound <= arrangement.bound) ending = attempt.search->step();

    const bool waits = !ending && waiting_ < kMostWaiting;
    const SearchOutcome own = waits ? attempt.search->outcome() : drop(attempt.search);
    outcome_.nodes += own.nodes - std::exchange(attempt.counted, own.nodes);
    outcome_.max_queue = std::max(outcome_.max_queue, own.max_queue);
    attempt.context.tables.count_nodes(own.nodes.generated);
    arrangement.bound = std::max(arrangement.bound, own.lower_bound);
    if (ending == Ending::kSolved) arrangement.solution = attempt.setup.canonical().moves(own.path.value());
    if (waits) {
      ++waiting_;
    } else {
      arrangement.attempt.reset();
    }
    return ending == Ending::kSolved ? std::nullopt : ending;
  }

  BoardContext& board_;
  const MakeSearch make_search_;
  std::vector<Arrangement> arrangements_;  ///< A heap.
  int waiting_ = 0;
};

}  // namespace slidestar
