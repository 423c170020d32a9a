#include "parallel/strategy/board_context.h"

#include <algorithm>
#include <utility>

namespace slidestar {
namespace {

class LeasedSearch final : public Search {
 public:
  LeasedSearch(BoardContext& board, std::function<std::unique_ptr<Search>()> make)
      : board_(board), make_(std::move(make)) {
    // A traced search runs alone from the start, because a second try would repeat the trace.
    start(board.search_context.trace ? BudgetSharing::kExclusive : BudgetSharing::kShared);
  }

  std::optional<Ending> step() override {
    const std::optional<Ending> ending = search_->step();
    follow_search();
    if (ending != Ending::kMemoryLimit || !lease_->was_shared()) return ending;
    set_clock_back_to(started_at_);
    search_.reset();
    board_.note_end_of_search(board_.generated(), outcome_.lower_bound);
    start(BudgetSharing::kExclusive);
    return std::nullopt;
  }

 private:
  void start(BudgetSharing::Access access) {
    started_at_ = board_.clock.seconds();
    lease_.emplace(board_.solver.budget_sharing, access);
    set_clock_back_to(started_at_);
    search_ = make_();
    follow_search();
  }

  void follow_search() {
    const int proved = outcome_.lower_bound;  // Perhaps by the first try.
    outcome_ = search_->outcome();
    outcome_.lower_bound = std::max(outcome_.lower_bound, proved);
  }

  void set_clock_back_to(double seconds) { board_.clock.exclude_wait(board_.clock.seconds() - seconds); }

  BoardContext& board_;
  const std::function<std::unique_ptr<Search>()> make_;
  double started_at_ = 0;
  std::optional<BudgetSharing::Lease> lease_;
  std::unique_ptr<Search> search_;
};

}  // namespace

BoardContext::BoardContext(const Board& its_start, const Problem& its_problem, const Options& its_options,
                           const Method& its_method, GoalSetup& its_setup, SolverContext& its_solver,
                           Result& its_result, WorkScheduler* its_scheduler)
    : PosedBoard{its_start, its_problem, its_options, its_method, its_setup, its_solver, its_result, own_clock_},
      scheduler(its_scheduler),
      tables(*this, its_scheduler, INFINITY),
      search_context(make_search_context()) {
  result.algorithm = method.algorithm;
  result.heuristic = method.heuristic;
  if (!options.on_trace) return;
  search_context.trace = [this](auto tiles, int g, double h, std::uint64_t queue) {
    options.on_trace({setup.canonical().board(tiles), g, h, method.evaluation.f(g, h), queue});
  };
}

BoardContext::BoardContext(BoardContext& whole, const Problem& its_problem, const Method& its_method,
                           GoalSetup& its_setup, Poll poll_whole, double seconds_for_tables)
    : PosedBoard{whole.start, its_problem,  whole.options, its_method,
                 its_setup,   whole.solver, whole.result,  whole.clock},
      scheduler(nullptr),
      tables(*this, nullptr, std::min(seconds_for_tables, whole.tables.seconds_for_tables())),
      search_context(make_search_context()),
      poll_whole_(std::move(poll_whole)) {}

SearchContext BoardContext::make_search_context() {
  const bool has_users_order = method.is_textbook || method.heuristic == Heuristic::kEuclidean;
  return {has_users_order ? setup.textbook_operators() : setup.operators(), solver.budget,
          [this](const SearchProgress& progress) { return poll(progress); }, nullptr,
          [this] { (void)tables.copy_to_huge_pages_if_due(); }};
}

std::optional<Ending> BoardContext::poll(const SearchProgress& progress) {
  const SearchProgress total{std::max(progress.lower_bound, lower_bound_), generated_ + progress.generated,
                             progress.fraction};
  tables.count_nodes(total.generated);
  if (const auto ending = poll_whole_ ? poll_whole_(total) : enforce_limits(total)) return ending;
  const bool must_end = spend_allowance(progress.generated) || progress.generated >= turn_;
  return must_end ? std::optional(Ending::kNodeLimit) : std::nullopt;
}

std::optional<Ending> BoardContext::enforce_limits(const SearchProgress& progress) {
  look_up_from_work();
  if (options.cancel.stop_requested()) return Ending::kCancelled;
  if (progress.generated == 0 && options.timeout_seconds == 0) return std::nullopt;  // An easy board spares the clock.
  return watch_clock(progress);
}

bool BoardContext::spend_allowance(std::uint64_t generated) {
  if (generated >= allowance_) allowance_ = tables.allowance(generated);
  if (generated >= allowance_) tables.note_allowance_spent();
  return generated >= allowance_;
}

std::optional<Ending> BoardContext::watch_clock(const SearchProgress& progress) {
  constexpr double kSecondsBetweenReports = 0.25;
  const double now = clock.seconds();
  if (progress.lower_bound != first_of_bound_.lower_bound || progress.fraction == 0 || first_of_bound_.fraction == 0) {
    first_of_bound_ = progress;
    first_of_bound_at_ = now;
  }
  if (now >= reported_at_ + kSecondsBetweenReports) {
    reported_at_ = now;
    if (now >= 1) tables.warn_if_out_of_reach();
    const double done = progress.fraction - first_of_bound_.fraction;
    const double left = done > 0 ? (now - first_of_bound_at_) * (1 - progress.fraction) / done : 0;
    if (options.on_progress) options.on_progress({progress.lower_bound, progress.generated, now, left});
  }
  if (options.timeout_seconds > 0 && now >= options.timeout_seconds) return Ending::kTimeLimit;
  return std::nullopt;
}

void BoardContext::note_end_of_search(std::uint64_t generated, int lower_bound) {
  tables.count_nodes(generated);
  spend_allowance(generated - generated_);
  generated_ = generated;
  lower_bound_ = std::max(lower_bound_, lower_bound);
  limit_nodes(kNoNodeLimit);
}

void CompositeSearch::add(const SearchOutcome& ended) {
  keep_best(ended);
  outcome_.max_queue = std::max(outcome_.max_queue, ended.max_queue);
  nodes_of_ended_parts_ += ended.nodes;
  outcome_.nodes = nodes_of_ended_parts_;
  board_.note_end_of_search(generated_before_ + outcome_.nodes.generated, outcome_.lower_bound);
}

void CompositeSearch::follow_part() {
  keep_best(part_->outcome());
  outcome_.nodes = nodes_of_ended_parts_;
  outcome_.nodes += part_->outcome().nodes;
  is_short_ = part_->is_short();
}

void CompositeSearch::keep_best(const SearchOutcome& other) {
  outcome_.lower_bound = std::max(outcome_.lower_bound, other.lower_bound);
  if (other.path && (!outcome_.path || length_in(board_.options.metric, *other.path) < length())) {
    outcome_.path = other.path;
  }
}

std::unique_ptr<Search> with_memory_lease(BoardContext& board, std::function<std::unique_ptr<Search>()> make) {
  if (board.is_part_of_another()) return make();
  return std::make_unique<LeasedSearch>(board, std::move(make));
}

}  // namespace slidestar
