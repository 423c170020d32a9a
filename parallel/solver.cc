// The Solver: the threads, the memory and the tables that all its boards share.
#include "slidestar/solver.h"

#include <algorithm>
#include <atomic>
#include <stdexcept>
#include <utility>

#include "core/system/resources.h"
#include "core/threads/threads.h"
#include "parallel/batch/turns.h"
#include "parallel/strategy/board_search.h"
#include "parallel/strategy/method.h"

namespace slidestar {
namespace {

/// An arena that asks for more threads than the limit allows would print a warning. Only a program may raise it.
int usable_threads(int wanted) {
  if (wanted < 0) throw std::invalid_argument("the number of threads must not be negative");
  return startable_threads(std::min(wanted > 0 ? wanted : available_threads(), ThreadLimit::current()));
}

SolverContext::Tell only_once(const SolverContext::Tell& on_notice) {
  return [on_notice, has_told = std::make_shared<std::atomic_flag>()](const Notice& notice) {
    if (on_notice && !has_told->test_and_set()) on_notice(notice);
  };
}

}  // namespace

struct Solver::State {
  State(const SolverConfig& config, int threads, std::uint64_t memory)
      : arenas(threads),
        // The other half of the memory is for the pattern databases and the rest of the machine.
        context{threads, MemoryBudget(config.memory_bytes > 0 ? config.memory_bytes : memory / 2),
                PdbStore({config.tables, memory, config.on_notice, config.on_table_progress}, config.share_tables,
                         config.most_table_bytes),
                only_once(config.on_notice), only_once(config.on_notice)} {}

  Arenas arenas;
  SolverContext context;
};

Solver::Solver(const SolverConfig& config)
    : state_(std::make_unique<State>(config, usable_threads(config.threads), available_memory())) {}
Solver::Solver(Solver&&) noexcept = default;
Solver& Solver::operator=(Solver&&) noexcept = default;
Solver::~Solver() = default;

Result Solver::solve(const Board& board, const Options& options) const {
  method_of(options);  // Contradictions are an error here, where BoardSearch would only call the board invalid.
  Result result;
  state_->arenas.execute([&] {
    // Without isolation, a thread that waits inside this search could start another board on top of it.
    isolate([&] {
      BoardSearch search(board, options, state_->context);
      search.run();
      result = search.take_result();
    });
  });
  return result;
}

std::vector<Result> Solver::solve(std::span<const Board> boards, const Options& options) const {
  std::vector<Result> results(boards.size());
  solve_each(
      *this, boards.size(), options, [&](std::size_t index) { return boards[index]; },
      [&](std::size_t index, Result result) { results[index] = std::move(result); });
  return results;
}

void Solver::run(const std::function<void()>& work) const { state_->arenas.execute(work); }

int Solver::threads() const { return state_->context.threads; }

double Solver::load_seconds() const { return state_->context.store.load_seconds(); }

SolverContext& context_of(const Solver& solver) { return solver.state_->context; }

}  // namespace slidestar
