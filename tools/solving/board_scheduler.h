// What ties a search to its run: directly in `solve`, and by messages on a cluster.
#pragma once

#include <optional>

#include "parallel/ida/work_scheduler.h"
#include "slidestar/solver.h"
#include "tools/io/board_stream.h"
#include "tools/solving/solve_results.h"

namespace slidestar {

using SolveTask = BoardPool<SolveResults>::Task;
using SolveSource = BoardPool<SolveResults>::Source;

/// Serves one board after another.
class BoardScheduler : public WorkScheduler {
 public:
  /// Turns to this board, and sets the options' scheduler and cancellation. The task outlives its search.
  virtual void begin(const SolveTask& task, Options& options) = 0;
  /// The search has ended. Returns the nodes that others searched for it, or nothing if its result must be dropped: it
  /// may have been cut short, or another has answered.
  virtual std::optional<NodeCounts> conclude(bool lacks_tables) = 0;
  /// Whether a long search is worth cutting into work units.
  [[nodiscard]] virtual bool splits_searches() const { return true; }
  /// Whether no earlier board is known to hold up the output.
  [[nodiscard]] virtual bool is_next_to_write() const = 0;
};

}  // namespace slidestar
