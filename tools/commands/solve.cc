// `solve`: takes each board from the input to its result.
#include <memory>

#include "tools/commands/commands.h"
#include "tools/commands/solver_setup.h"
#include "tools/solving/local_scheduler.h"
#include "tools/solving/solve_run.h"
#include "tools/solving/solving_loop.h"

namespace slidestar {

int run_solve(const Settings& settings) {
  const Solver solver(solver_config(settings));
  const Options options = solver_options(settings);
  check_search(settings);
  SolveRun run(settings, solving_threads(options, solver), std::stop_source());
  const ResultWriter writer(settings, run.layout());
  const SolvingContext context{settings, solver, options, writer,
                               [&] { return std::make_unique<LocalScheduler>(run); }};
  run.stream().answer_on(solver, [&](SolveSource& source) { solve_boards(context, source); });
  return run.finish(solver.load_seconds());
}

}  // namespace slidestar
