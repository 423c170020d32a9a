#include "parallel/strategy/board_search.h"

#include <fmt/format.h>

#include <algorithm>
#include <stdexcept>
#include <tuple>
#include <utility>

#include "core/search/ida.h"
#include "parallel/astar/a_star.h"
#include "parallel/ida/pdb_search.h"
#include "parallel/strategy/arrangements_search.h"
#include "parallel/strategy/best_in_search.h"
#include "parallel/strategy/escalating_search.h"
#include "parallel/strategy/list_all_search.h"
#include "parallel/strategy/within_search.h"
#include "parallel/variant/two_way_search.h"
#include "parallel/variant/variant_search.h"

namespace slidestar {

// ---- Which search a board gets

namespace {

/// For a board whose fate is known without a search. If that is kSolved, it is solved as it stands.
class NoSearch final : public Search {
 public:
  explicit NoSearch(Ending ending) : ending_(ending) {
    if (ending == Ending::kSolved) outcome_.path.emplace();
  }

  std::optional<Ending> step() override { return ending_; }

 private:
  const Ending ending_;
};

std::unique_ptr<Search> make_serial_ida(const BoardContext& board, IdaRules rules) {
  const auto make = [&]<class Heuristic>(const Heuristic* heuristic) -> std::unique_ptr<Search> {
    return std::make_unique<Ida<Heuristic>>(board.problem, *heuristic, board.search_context, rules);
  };
  return std::visit(make, board.tables.heuristic());
}

/// The basic search of the method's algorithm, with the heuristic of the board's stage. It is a MakeExactSearch.
std::unique_ptr<Search> make_exact_search(BoardContext& board, std::uint64_t turn) {
  const Method& method = board.method;
  const Problem& problem = board.problem;
  const SearchContext& context = board.search_context;
  TablePolicy& tables = board.tables;
  // Only the kernel gains from a plan.
  const std::uint64_t allowance =
      method.runs_on_kernel || tables.stage() == Stage::kProbe ? tables.allowance() : kNoNodeLimit;
  if (method.uses_queue) {
    return with_memory_lease(board, [&, allowance, turn] {
      board.limit_nodes(allowance, turn);
      return method.is_textbook ? make_best_first(problem, tables.heuristic(), method.evaluation, context)
                                : make_a_star(problem, tables.heuristic(), context);
    });
  }
  board.limit_nodes(allowance, turn);
  if (method.is_textbook) return make_serial_ida(board, IdaRules::kTextbook);
  if (!method.runs_on_kernel || tables.pdbs() == nullptr) return make_serial_ida(board, IdaRules::kParity);

  // Only a search that will run to its end is worth a checkpoint or another process's help.
  WorkScheduler* const scheduler = std::min(allowance, turn) == kNoNodeLimit ? board.scheduler : nullptr;
  const PdbCollection& pdbs = *tables.pdbs();
  if (tables.stage() != Stage::kPlanned) return std::make_unique<PdbSearch>(problem, pdbs, context, scheduler);
  const auto choose_pdbs = std::bind_front(&TablePolicy::pdbs_for_bound, &tables);
  return std::make_unique<PlannedSearch>(problem, pdbs, choose_pdbs, context, scheduler);
}

std::unique_ptr<Search> make_search_of_stage(BoardContext& board, const SearchOutcome& known) {
  const Method::Task task = board.method.task;
  if (task == Method::Task::kWithinFactor) return std::make_unique<WithinSearch>(board, known, make_exact_search);
  if (task == Method::Task::kListAll) return std::make_unique<ListAllSearch>(board, known, make_exact_search);
  return make_exact_search(board, kNoNodeLimit);
}

std::unique_ptr<Search> make_search_of_variant(BoardContext& board) {
  const Goal& goal = board.options.goal;
  const bool has_goal_set = board.method.has_goal_set;
  if (has_goal_set ? goal.is_met_by(board.start) : board.problem.is_solved()) {
    return std::make_unique<NoSearch>(Ending::kSolved);
  }
  if (has_goal_set && board.setup.goal_set().is_small(board.options.metric))
    return std::make_unique<ArrangementsSearch>(board, make_search);
  if (has_goal_set && goal.has_identical_tiles()) {
    return with_memory_lease(board, [&] {
      return make_two_way_search(board.start, board.setup.goal_set(), board.options.metric, board.setup.canonical(),
                                 board.search_context);
    });
  }
  const auto climb_if_due = std::bind_front(&TablePolicy::climb_if_due, &board.tables);
  return make_variant_search(board.problem, board.tables.open_ladder(), climb_if_due, board.search_context);
}

// A board must not hold up the other with a wait for the databases, their copy in huge pages, or the memory that A* and
// beam search lease.
bool suits_turns(BoardContext& board) {
  const Method& method = board.method;
  if (!method.runs_on_kernel || method.is_variant() || method.factor > 1) return false;
  return board.tables.first_stage() == Stage::kDefaultPartitions && board.setup.pdbs().is_ready() &&
         board.setup.pdbs().loaded()->forward_kernel().has_short_trees();
}

}  // namespace

// A board that stays in one stage gets no wrapper for that, so the usual one has its basic search and nothing else.
std::unique_ptr<Search> make_search(BoardContext& board) {
  TablePolicy& tables = board.tables;
  if (board.method.task == Method::Task::kBestInTime) {
    return with_memory_lease(board, [&] { return std::make_unique<BestInSearch>(board, make_search); });
  }
  if (board.method.is_variant()) return make_search_of_variant(board);
  if (!tables.try_enter(tables.first_stage())) return std::make_unique<NoSearch>(Ending::kCancelled);
  if (tables.has_next_stage()) return std::make_unique<EscalatingSearch>(board, make_search_of_stage);
  return make_search_of_stage(board, {});
}

// ---- From the question to the result

namespace {

std::pair<Cause, std::string> cause_of_limit(Ending ending, const Options& options, const MemoryBudget& budget) {
  if (ending == Ending::kCancelled) return {Cause::kCancelled, "the search was cancelled"};
  if (ending == Ending::kTimeLimit) {
    return {Cause::kTimeout, fmt::format("the time limit of {:g} s ran out", options.timeout_seconds)};
  }
  if (ending == Ending::kLengthLimit) {
    return {Cause::kLength, "the solution is longer than the search with tables can hold"};
  }
  if (budget.was_refused()) return {Cause::kMemory, "the system has no more memory for this process"};
  constexpr double kMegabyte = 1 << 20;
  const double megabytes = static_cast<double>(budget.limit()) / kMegabyte;
  return {Cause::kMemory, fmt::format("the memory budget of {:g} MB ran out", megabytes)};
}

/// Checks the answer on the user's own board, with code that no search shares.
void replay(const Board& board, const BoardContext& context, const Result& result) {
  const auto check = [&](const std::string& moves) {
    const int bound = result.lower_bound;
    const int length = count_moves(moves, context.options.metric);
    const std::optional<Board> end = board.after(moves);
    const bool solves = context.method.has_goal_set ? end && context.options.goal.is_met_by(*end)
                                                    : end == context.setup.canonical().goal();
    if (solves && length >= bound && (result.status == Status::kLimit || context.method.accepts(length, bound))) return;
    throw std::logic_error(fmt::format("internal error: the moves {} with lower bound {} are no answer to {}", moves,
                                       bound, board.to_string()));
  };
  check(result.moves);
  std::ranges::for_each(result.solutions, check);
}

void require_solution(const Board& board, const std::string& moves, const Goal& goal) {
  const std::optional<Board> end = board.after(moves);
  if (!end || !goal.is_met_by(*end)) throw std::invalid_argument("the known solution does not solve the board");
}

}  // namespace

Cause cause_of(const std::invalid_argument& unsuitable) {
  return dynamic_cast<const BadPartition*>(&unsuitable) != nullptr ? Cause::kPartition : Cause::kOptions;
}

BoardSearch::BoardSearch(const Board& board, const Options& options, SolverContext& solver,
                         std::optional<Cutoff> cutoff, WorkScheduler* scheduler)
    : board_(board), cutoff_(cutoff) {
  Method method;
  try {
    method = method_of(options);
    setup_ = solver.setups.local().setup_for(board, options, method, solver.store);
    if (!options.improve.empty()) require_solution(board, options.improve, options.goal);
  } catch (const std::invalid_argument& unsuitable) {
    result_.cause = options.goal.fits(board.size()) ? cause_of(unsuitable) : Cause::kSize;
    result_.error = unsuitable.what();
    return;
  }
  problem_ = setup_->problem(board);
  if (cutoff && cutoff->last_move) {
    problem_.useless_move = setup_->canonical().image(opposite(*cutoff->last_move));
    problem_.wanted_length = cutoff->length - 1;
  }
  context_.emplace(board, problem_, options, method, *setup_, solver, result_, scheduler);
  has_ended_ = !is_solvable(problem_);
  if (has_ended_) result_.status = Status::kUnsolvable;
  may_take_turns_ = !has_ended_ && suits_turns(*context_);
}

void BoardSearch::end(Ending ending) {
  ending_ = ending;
  has_ended_ = true;
  may_take_turns_ = false;
  outcome_ = drop(search_);
  context_->tables.count_nodes(outcome_.nodes.generated);
}

Result BoardSearch::take_result() {
  if (!ending_) return std::move(result_);
  const Options& options = context_->options;
  result_.status = ending_ == Ending::kSolved ? Status::kSolved : Status::kLimit;
  result_.lower_bound = outcome_.lower_bound;
  if (result_.status == Status::kLimit) {
    std::tie(result_.cause, result_.error) = cause_of_limit(*ending_, options, context_->solver.budget);
  }
  if (result_.status == Status::kSolved || (context_->method.factor > 1 && outcome_.path)) {
    if (result_.solution_count == 0) result_.moves = setup_->canonical().moves(*outcome_.path);
    result_.length = count_moves(result_.moves, options.metric);
    result_.optimal = result_.length == result_.lower_bound;
    replay(board_, *context_, result_);
  }
  result_.expanded = outcome_.nodes.expanded;
  result_.generated = outcome_.nodes.generated;
  result_.max_queue = outcome_.max_queue;
  result_.seconds = context_->clock.seconds();
  return std::move(result_);
}

}  // namespace slidestar
