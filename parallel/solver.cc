// The Solver: checks a board, runs its Strategy, and replays the answer.
#include "slidestar/solver.h"

#include <fmt/format.h>
#include <tbb/enumerable_thread_specific.h>
#include <tbb/task_arena.h>

#include <algorithm>
#include <atomic>
#include <stdexcept>
#include <utility>

#include "core/system/resources.h"
#include "parallel/arenas.h"
#include "parallel/batch/batch.h"
#include "parallel/options.h"
#include "parallel/strategy.h"

namespace slidestar {
namespace {

/// An arena that asks for more threads than TBB allows would print a warning. Only a program may raise that limit.
int usable_threads(int wanted) {
  if (wanted < 0) throw std::invalid_argument("the number of threads must not be negative");
  return startable_threads(std::min(wanted > 0 ? wanted : available_threads(), threads_that_tbb_allows()));
}

std::string cause_of_limit(Ending ending, const Options& options, const MemoryBudget& budget) {
  if (ending == Ending::kCancelled) return "the search was cancelled";
  if (ending == Ending::kTimeLimit) return fmt::format("the time limit of {:g} s ran out", options.timeout_seconds);
  if (ending == Ending::kLengthLimit) return "the solution is longer than the search with tables can hold";
  constexpr double kMegabyte = 1 << 20;
  if (budget.was_refused()) return "the system has no more memory for this process";
  return fmt::format("the memory budget of {:g} MB ran out", static_cast<double>(budget.limit()) / kMegabyte);
}

/// Checks the answer on the user's own board, with code that no search shares.
void replay(const Board& board, const Board& goal, const Options& options, const Result& result) {
  const auto check = [&](const std::string& moves) {
    const int bound = result.lower_bound;
    if (std::ssize(moves) >= bound && accepts(options, moves.size(), bound) && board.after(moves) == goal) return;
    throw std::logic_error(fmt::format("internal error: the moves {} with lower bound {} are no answer to {}", moves,
                                       bound, board.to_string()));
  };
  check(result.moves);
  std::ranges::for_each(result.solutions, check);
}

Result solve_board(const Board& board, const Options& options, GoalSetup& setup, SolverContext& solver) {
  const Problem problem = setup.canonical().problem(board);
  Strategy strategy(problem, options, setup, solver);
  const std::optional<Ending> ending = is_solvable(problem) ? std::optional(strategy.run()) : std::nullopt;
  const SearchOutcome& outcome = strategy.outcome();

  Result result;
  result.lower_bound = outcome.lower_bound;
  if (!ending) {
    result.status = Status::kUnsolvable;
  } else if (ending != Ending::kSolved) {
    result.status = Status::kLimit;
    result.error = cause_of_limit(*ending, options, solver.budget);
  } else {
    result.status = Status::kSolved;
    result.moves = options.all_solutions ? strategy.solutions().first() : setup.canonical().moves(*outcome.path);
    result.length = static_cast<int>(result.moves.size());
    result.optimal = result.length == result.lower_bound;
    result.solution_count = strategy.solutions().count();
    result.solutions = strategy.solutions().take_sorted();
    replay(board, setup.canonical().goal(), options, result);
  }
  result.algorithm = options.algorithm == Algorithm::kAuto ? Algorithm::kIda : options.algorithm;
  result.heuristic = strategy.heuristic();
  result.expanded = outcome.nodes.expanded;
  result.generated = outcome.nodes.generated;
  result.max_queue = outcome.max_queue;
  result.seconds = strategy.seconds();
  return result;
}

}  // namespace

struct Solver::State {
  State(const SolverConfig& config, int threads, std::uint64_t memory)
      : arenas(threads),
        // The other half of the memory is for the pattern databases and the rest of the machine.
        context{threads, MemoryBudget(config.memory_bytes > 0 ? config.memory_bytes : memory / 2),
                PdbStore({config.tables, memory, config.on_notice, config.on_table_progress}, config.share_tables),
                [this, on_notice = config.on_notice](const std::string& message) {
                  if (on_notice && !has_warned.test_and_set()) on_notice(message);
                }} {}

  /// Throws std::invalid_argument if the board does not suit the goal or the partition.
  std::shared_ptr<GoalSetup> setup_for(Size size, const Options& options) {
    constexpr std::size_t kSetupsKept = 16;  // Every board of a file may bring a goal of its own.
    if (!options.goal.fits(size)) {
      throw std::invalid_argument(
          fmt::format("the board is {}, but the goal is {}", size.to_string(), options.goal.to_string()));
    }
    std::vector<std::shared_ptr<GoalSetup>>& recent = setups.local();
    auto setup = std::ranges::find_if(recent, [&](const auto& each) { return each->serves(size, options); });
    if (setup == recent.end()) {
      if (recent.size() == kSetupsKept) recent.pop_back();
      setup = recent.insert(recent.begin(), std::make_shared<GoalSetup>(size, options, context.store));
    }
    if (requires_pdbs(options)) (*setup)->pdbs();
    return *setup;
  }

  Arenas arenas;
  SolverContext context;
  std::atomic_flag has_warned;
  tbb::enumerable_thread_specific<std::vector<std::shared_ptr<GoalSetup>>> setups;
};

Solver::Solver(const SolverConfig& config)
    : state_(std::make_unique<State>(config, usable_threads(config.threads), available_memory())) {}
Solver::Solver(Solver&&) noexcept = default;
Solver& Solver::operator=(Solver&&) noexcept = default;
Solver::~Solver() = default;

Result Solver::solve(const Board& board, const Options& options) const {
  check_options(options);
  return state_->arenas.execute([&] {
    std::shared_ptr<GoalSetup> setup;
    try {
      setup = state_->setup_for(board.size(), options);
    } catch (const std::invalid_argument& unsuitable) {
      Result invalid;
      invalid.error = unsuitable.what();
      return invalid;
    }
    // Without isolation, a thread that waits inside this search could start another board on top of it.
    return tbb::this_task_arena::isolate([&] { return solve_board(board, options, *setup, state_->context); });
  });
}

std::vector<Result> Solver::solve(std::span<const Board> boards, const Options& options) const {
  check_options(options);
  std::vector<Result> results(boards.size());
  const int width = options.on_expand ? 1 : threads();  // The traces of two boards must not mix.
  run([&] { run_batch(width, boards.size(), [&](std::size_t i) { results[i] = solve(boards[i], options); }); });
  return results;
}

std::vector<Hint> Solver::hint(const Board& board, const Options& options) const {
  std::vector<Hint> hints;
  std::vector<Board> children;
  for (const char move : {'U', 'D', 'L', 'R'}) {
    if (auto child = board.after(move)) {
      hints.push_back({move, {}});
      children.push_back(std::move(*child));
    }
  }
  std::vector<Result> results = solve(children, options);
  for (std::size_t index = 0; index < hints.size(); ++index) hints[index].result = std::move(results[index]);
  return hints;
}

void Solver::run(const std::function<void()>& work) const { state_->arenas.execute(work); }

int Solver::threads() const { return state_->context.threads; }

double Solver::load_seconds() const { return state_->context.store.load_seconds(); }

}  // namespace slidestar
