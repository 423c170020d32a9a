// `solve`: takes each board from the input to its result.
#include "parallel/batch/batch.h"
#include "parallel/options.h"
#include "tools/commands/commands.h"
#include "tools/commands/solver_setup.h"
#include "tools/solving/progress.h"
#include "tools/solving/solve_run.h"

namespace slidestar {

int run_solve(const Settings& settings) {
  const Solver solver(solver_config(settings));
  Options common = solver_options(settings);
  check_options(common);  // Before any file is touched.
  check_partition(settings);
  const std::stop_source stop;
  SolveRun run(settings, stop);
  common.cancel = stop.get_token();

  const auto answer = [&](const Task& task) {
    Options options = common;
    BoardProgress board_progress(task.query.index);
    options.on_progress = [&](const Progress& progress) {
      board_progress.report(progress, run.is_next_to_write(task));
    };
    LocalScheduler scheduler(run.checkpoints(), task.query.index);
    if (!settings.output.empty()) options.ledger = &scheduler;

    Result result = solve_query(solver, task.query, std::move(options));
    if (stop.stop_requested()) return;  // The search may have been cut short.
    scheduler.conclude(result);
    run.deliver(task, result);
  };

  const auto next_job = [&]() -> Job {
    std::optional<Task> task = run.next();
    if (!task) return nullptr;
    return [&answer, task = std::move(*task)] { answer(task); };
  };
  solver.run([&] { run_batch(settings.trace ? 1 : solver.threads(), stop, next_job); });  // Traces must not mix.
  return run.finish(solver.load_seconds());
}

}  // namespace slidestar
