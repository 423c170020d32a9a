#include "tools/arguments/solver_setup.h"

#include <fmt/format.h>

#include <set>
#include <stdexcept>

#include "core/goal_set.h"
#include "core/system/resources.h"
#include "core/threads/threads.h"
#include "parallel/strategy/method.h"
#include "pdb/partitions/presets.h"
#include "tools/input/inputs.h"
#include "tools/process/console.h"
#include "tools/process/ending.h"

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
std::string fault_for_all_boards(const std::string& partition, const InputSettings& input) {
  std::string first_fault;
  std::set<std::string> tried;
  Inputs preview(input, interruption(), /*is_preview=*/true);
  while (const std::optional<Query> query = preview.next()) {
    if (!query->board || !tried.insert(query->board->size().to_string()).second) continue;
    const std::string fault = partition_fault(partition, completion(query->goal, *query->board).goal);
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
std::string with_advice(const Notice& notice) {
  switch (notice.kind) {
    case Notice::Kind::kOutOfReach:
      return notice + " --best-in 10 gives the shortest that is found in 10 seconds; --timeout limits the wait.";
    case Notice::Kind::kSlowMethod:
      return notice + " --timeout limits the wait.";
    case Notice::Kind::kLargeTablesWouldHelp:
      return notice + " 'slidestar pdb build --partition large', with this size and goal, builds them.";
    default:
      return notice;
  }
}

}  // namespace

void limit_threads(int threads) {
  if (threads == 0) return;
  const int startable = startable_threads(threads);
  if (startable < threads) {
    print_message(fmt::format("The limits on processes and address space leave room for {} of the {} threads.",
                              startable, threads));
  }
  static const ThreadLimit kLimit(startable);
}

void report_to_console(SolverConfig& machine) {
  machine.on_notice = [](const Notice& notice) { print_message(with_advice(notice)); };
  machine.on_table_progress = [](const std::string& table, double fraction) {
    if (interrupted()) throw std::runtime_error("interrupted while building " + table);
    show_progress_bar(table, fraction);
  };
}

void check_search(const Options& options, const InputSettings& input) {
  method_of(options).check_goal(options.goal);
  const std::string& partition = options.partition;
  if (partition.empty()) return;
  const std::string fault = input.can_be_previewed() ? fault_for_all_boards(partition, input)
                            : input.size             ? partition_fault(partition, Goal::last().board(*input.size))
                                                     : fault_for_all_sizes(partition);
  if (!fault.empty()) throw std::invalid_argument("--partition: " + fault);
}

}  // namespace slidestar
