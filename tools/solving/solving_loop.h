// What each solving thread does, in `solve` and on every rank of a cluster: it takes a board, parses it, solves it and
// formats the result.
#pragma once

#include <functional>
#include <memory>
#include <optional>

#include "parallel/ida/work_scheduler.h"
#include "slidestar/solver.h"
#include "tools/batch/batch.h"
#include "tools/results/writer.h"

namespace slidestar {

/// What ties a search to its run: directly in `solve`, and by messages on a cluster. It serves one board after another.
class BoardScheduler : public WorkScheduler {
 public:
  /// Turns to this board, and sets the options' cancellation. The task outlives its search.
  virtual void begin(const BoardPool::Task& task, Options& options) = 0;
  /// The search has ended. Returns the nodes that others searched for it, or nothing if its result must be dropped: it
  /// may have been cut short, or another has answered.
  virtual std::optional<NodeCounts> conclude(bool lacks_tables) = 0;
  /// Whether a long search is worth cutting into work units.
  [[nodiscard]] virtual bool splits_searches() const { return true; }
  /// Whether no earlier board is known to hold up the output.
  [[nodiscard]] virtual bool is_next_to_write() const = 0;
};

/// What the solving threads have in common.
struct SolvingContext {
  const BatchSettings& settings;
  const Solver& solver;
  const ResultWriter& writer;
  std::function<std::unique_ptr<BoardScheduler>()> make_scheduler;
};

/// Solves boards until the source has none ready.
void solve_boards(const SolvingContext& context, BoardPool::Source& source);

}  // namespace slidestar
