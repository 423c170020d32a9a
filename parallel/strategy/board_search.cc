#include "parallel/strategy/board_search.h"

#include <fmt/format.h>

#include <algorithm>
#include <stdexcept>
#include <tuple>
#include <utility>

#include "parallel/strategy/options.h"

namespace slidestar {
namespace {

std::pair<Cause, std::string> cause_of_limit(Ending ending, const Options& options, const MemoryBudget& budget) {
  if (ending == Ending::kCancelled) return {Cause::kCancelled, "the search was cancelled"};
  if (ending == Ending::kTimeLimit) {
    return {Cause::kTimeout, fmt::format("the time limit of {:g} s ran out", options.timeout_seconds)};
  }
  if (ending == Ending::kLengthLimit)
    return {Cause::kLength, "the solution is longer than the search with tables can hold"};
  if (budget.was_refused()) return {Cause::kMemory, "the system has no more memory for this process"};
  constexpr double kMegabyte = 1 << 20;
  const double megabytes = static_cast<double>(budget.limit()) / kMegabyte;
  return {Cause::kMemory, fmt::format("the memory budget of {:g} MB ran out", megabytes)};
}

/// Checks the answer on the user's own board, with code that no search shares.
void replay(const Board& board, const Board& goal, const Options& options, const Result& result) {
  const auto check = [&](const std::string& moves) {
    const int bound = result.lower_bound;
    const int length = count_moves(moves, options.metric);
    const std::optional<Board> end = board.after(moves);
    const bool solves = end == goal || (end && options.goal.is_met_by(*end));
    if (solves && length >= bound && accepts(options, length, bound)) return;
    throw std::logic_error(fmt::format("internal error: the moves {} with lower bound {} are no answer to {}", moves,
                                       bound, board.to_string()));
  };
  check(result.moves);
  std::ranges::for_each(result.solutions, check);
}

}  // namespace

Cause cause_of(const std::invalid_argument& unsuitable) {
  return dynamic_cast<const BadPartition*>(&unsuitable) != nullptr ? Cause::kPartition : Cause::kOptions;
}

BoardSearch::BoardSearch(const Board& board, const Options& options, SolverContext& solver,
                         std::optional<Predecessor> predecessor, WorkScheduler* scheduler)
    : board_(board), options_(options), solver_(solver), predecessor_(predecessor) {
  try {
    setup_ = solver.setups.local().setup_for(board, options, solver.store);
  } catch (const std::invalid_argument& unsuitable) {
    cause_ = options.goal.fits(board.size()) ? cause_of(unsuitable) : Cause::kSize;
    error_ = unsuitable.what();
    return;
  }
  problem_ = setup_->canonical().problem(board);
  if (predecessor) {
    problem_.useless_move = setup_->canonical().image(opposite(predecessor->move));
    problem_.wanted_length = predecessor->distance - 1;
  }
  strategy_.emplace(problem_, options, *setup_, solver, scheduler);
  has_ended_ = !is_solvable(problem_);
}

Result BoardSearch::take_result() {
  Result result;
  result.cause = cause_;
  result.error = std::move(error_);
  if (!strategy_) return result;

  const SearchOutcome& outcome = strategy_->outcome();
  result.lower_bound = outcome.lower_bound;
  if (!ending_) {
    result.status = Status::kUnsolvable;
  } else if (ending_ == Ending::kSolved) {
    result.status = Status::kSolved;
  } else {
    result.status = Status::kLimit;
    std::tie(result.cause, result.error) = cause_of_limit(*ending_, options_, solver_.budget);
  }
  if (result.status == Status::kSolved || (options_.best_in_seconds > 0 && outcome.path)) {
    SolutionList& solutions = strategy_->solutions();
    result.moves = options_.all_solutions ? solutions.first() : setup_->canonical().moves(*outcome.path);
    result.length = count_moves(result.moves, options_.metric);
    result.optimal = result.length == result.lower_bound;
    result.solution_count = solutions.count();
    result.solutions = solutions.take_sorted();
    replay(board_, setup_->canonical().goal(), options_, result);
  }
  result.algorithm = named_algorithm(options_);
  result.heuristic = strategy_->heuristic();
  result.expanded = outcome.nodes.expanded;
  result.generated = outcome.nodes.generated;
  result.max_queue = outcome.max_queue;
  result.seconds = strategy_->seconds();
  return result;
}

}  // namespace slidestar
