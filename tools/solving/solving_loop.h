// What each solving thread does, in `solve` and on every rank of a cluster: it takes a board, parses it, solves it and
// formats the result.
#pragma once

#include <functional>
#include <memory>

#include "parallel/strategy/method.h"
#include "slidestar/solver.h"
#include "tools/arguments/settings.h"
#include "tools/results/writer.h"
#include "tools/solving/board_scheduler.h"

namespace slidestar {

/// What the solving threads have in common.
struct SolvingContext {
  const Settings& settings;
  const Solver& solver;
  const Options& options;
  const ResultWriter& writer;
  std::function<std::unique_ptr<BoardScheduler>()> make_scheduler;
};

/// How many threads take boards.
inline int solving_threads(const Options& options, const Solver& solver) {
  return method_of(options).takes_boards_singly ? 1 : solver.threads();
}

/// Solves boards until the source has none ready.
void solve_boards(const SolvingContext& context, SolveSource& source);

}  // namespace slidestar
