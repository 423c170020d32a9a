#include "tools/commands/solver_setup.h"

#include <fmt/core.h>
#include <tbb/global_control.h>

#include <stdexcept>

#include "tools/process/console.h"
#include "tools/process/signals.h"

namespace slidestar {

void follow_table_build(const std::string& table, double fraction) {
  if (interrupted()) throw std::runtime_error("interrupted while building " + table);
  show_progress_bar(table, fraction);
}

SolverConfig solver_config(const Settings& settings) {
  SolverConfig config;
  config.threads = settings.threads;
  config.memory_bytes = settings.memory_bytes;
  config.tables = settings.tables;
  config.share_tables = settings.share_tables;
  config.on_notice = print_message;
  config.on_table_progress = follow_table_build;
  return config;
}

Options solver_options(const Settings& settings) {
  Options options;
  options.goal = settings.goal.value_or(Goal::last());
  options.algorithm = settings.algorithm;
  options.heuristic = settings.heuristic;
  options.partition = settings.partition;
  options.timeout_seconds = settings.timeout_seconds;
  options.within = settings.within;
  options.all_solutions = settings.all_solutions;
  options.max_listed = settings.max_listed;
  options.cancel = interruption();
  if (settings.trace) {
    options.on_expand = [](const Board& board, int g, int h) {
      print_message(fmt::format("g={} h={}  {}", g, h, board.to_string()));
    };
  }
  return options;
}

int with_thread_limit(int threads, const std::function<int()>& command) {
  if (threads == 0) return command();
  const tbb::global_control limit(tbb::global_control::max_allowed_parallelism, threads);
  return command();
}

}  // namespace slidestar
