#include "tools/commands/solver_setup.h"

#include <absl/strings/str_split.h>
#include <fmt/format.h>

#include <set>
#include <stdexcept>

#include "core/system/resources.h"
#include "core/threads/threads.h"
#include "parallel/strategy/method.h"
#include "pdb/partitions/presets.h"
#include "tools/io/inputs.h"
#include "tools/io/text.h"
#include "tools/process/console.h"
#include "tools/process/signals.h"

namespace slidestar {
namespace {

/// Why the partition does not suit boards with this goal, or an empty string.
std::string partition_fault(const std::string& partition, const Board& goal) try {
  choose_partitions(Canonical(goal), partition);
  return {};
} catch (const std::invalid_argument& fault) {
  return fault.what();
}

/// The fault for the first board, if the partition suits none of the input's. Usually that board is all that is read.
std::string fault_for_all_boards(const Settings& settings) {
  std::string first_fault;
  std::set<std::string> tried;
  Inputs preview(settings, interruption(), /*is_preview=*/true);
  while (const std::optional<Query> query = preview.next()) {
    if (!query->board || !tried.insert(query->board->size().to_string()).second) continue;
    const std::string fault = partition_fault(settings.partition, completion(query->goal, *query->board));
    if (fault.empty()) return {};
    if (first_fault.empty()) first_fault = fault;
  }
  return first_fault;
}

/// The fault for 4x4 boards, if the partition suits no size at all.
std::string fault_for_all_sizes(const std::string& partition) {
  for (int width = 2; width <= kMaxPdbCells / 2; ++width) {
    for (int height = 2; width * height <= kMaxPdbCells; ++height) {
      if (partition_fault(partition, Goal::last().board({width, height})).empty()) return {};
    }
  }
  return partition_fault(partition, Goal::last().board({4, 4}));
}

/// The notice, with the flags that would help.
std::string with_advice(const Notice& notice, Command command) {
  switch (notice.kind) {
    case Notice::Kind::kOutOfReach:
      return fmt::format("{} {}--best-in 10 gives the shortest that is found in 10 seconds; --timeout limits the wait.",
                         notice.c_str(), command == Command::kSolve ? "" : "solve ");
    case Notice::Kind::kSlowMethod:
      return notice + " --timeout limits the wait.";
    case Notice::Kind::kLargeTablesWouldHelp:
      return notice + " 'slidestar pdb build --partition large', with this size and goal, builds them.";
    default:
      return notice;
  }
}

void trace_line(const TracedNode& node) {
  print_message(fmt::format("g={} h={:g}  {}", node.g, node.h, node.board.to_string()));
}

void trace_grid(const TracedNode& node) {
  print_message(fmt::format("g={} h={:g} f={:g} queue={}", node.g, node.h, node.f, node.queue));
  const std::string grid = grid_text(node.board, "  ");
  for (const absl::string_view row : absl::StrSplit(grid, '\n')) print_message({row.data(), row.size()});
}

}  // namespace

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
  config.on_notice = [command = settings.command](const Notice& notice) {
    print_message(with_advice(notice, command));
  };
  config.on_table_progress = follow_table_build;
  return config;
}

Options solver_options(const Settings& settings) {
  Options options;
  options.goal = settings.goal.value_or(Goal::last());
  options.metric = settings.metric;
  options.algorithm = settings.algorithm;
  options.heuristic = settings.heuristic;
  options.partition = settings.partition;
  options.timeout_seconds = settings.timeout_seconds;
  options.weight = settings.weight;
  options.within = settings.within;
  options.best_in_seconds = settings.best_in_seconds;
  options.all_solutions = settings.all_solutions;
  options.max_listed = settings.max_listed;
  options.cancel = interruption();
  if (settings.trace) options.on_trace = trace_line;
  if (settings.trace_grids) options.on_trace = trace_grid;
  return options;
}

void check_search(const Settings& settings) {
  method_of(solver_options(settings)).check_goal();
  if (settings.partition.empty()) return;
  const std::string fault = can_be_previewed(settings) ? fault_for_all_boards(settings)
                            : settings.size ? partition_fault(settings.partition, Goal::last().board(*settings.size))
                                            : fault_for_all_sizes(settings.partition);
  if (!fault.empty()) throw std::invalid_argument("--partition: " + fault);
}

int with_thread_limit(int threads, const std::function<int()>& command) {
  if (threads == 0) return command();
  const int startable = startable_threads(threads);
  if (startable < threads) {
    print_message(fmt::format("The limits on processes and address space leave room for {} of the {} threads.",
                              startable, threads));
  }
  const ThreadLimit limit(startable);
  return command();
}

}  // namespace slidestar
