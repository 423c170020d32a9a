// Hands out the work of a long search, so that it can outlive a process (checkpoints) or be shared by several (MPI).
//
// A long search fixes a frontier that is the same in every process that has the same board and pattern databases. Each
// iteration from that frontier is cut into work units (see work_units.h), which can be searched in any order.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <optional>
#include <vector>

#include "core/problem.h"
#include "core/search/search.h"
#include "pdb/database/pattern.h"

namespace slidestar {

/// A Problem as plain bytes, for checkpoints and messages.
class FlatProblem {
 public:
  FlatProblem() = default;
  explicit FlatProblem(const Problem& problem) : puzzle_(problem.puzzle), blank_(problem.blank) {
    std::ranges::copy(problem.tiles, tiles_.begin());
  }

  [[nodiscard]] Problem problem() const {
    return {puzzle_, Tiles(tiles_.begin(), tiles_.begin() + puzzle_.size.cells()), blank_};
  }
  friend bool operator==(const FlatProblem&, const FlatProblem&) = default;

 private:
  Puzzle puzzle_;
  int blank_ = 0;
  std::array<std::uint8_t, kMaxPdbCells + 3> tiles_{};  ///< Whole words, so that no byte is padding.
};

/// An iteration that is cut into work units.
struct SplitIteration {
  FlatProblem problem{};          ///< In the direction of the search. No solution is shorter than the bound.
  std::uint64_t fingerprint = 0;  ///< Of the partitions and the frontier. Work units match only if this does.
  int bound = 0;
  int units = 0;
};

/// Called by one thread at a time. Easy boards never reach it.
class WorkScheduler {
 public:
  virtual ~WorkScheduler() = default;

  /// Whether another process has worked on this search, or may. It then needs the same tables, whatever they cost.
  [[nodiscard]] virtual bool is_shared() const { return false; }

  /// The next unit for this process to search. Nothing means that *every* unit has been finished, by whichever
  /// process, so that the bound is exhausted; the call waits until that is so. To stop a search for any other
  /// reason, cancel it first.
  virtual std::optional<int> next_unit(const SplitIteration& iteration) = 0;

  /// The unit has been searched to its end and holds no solution. A unit that was cut short is never reported.
  virtual void finish_unit(const SplitIteration& iteration, int unit, const NodeCounts& nodes) = 0;

  /// Before finish_unit(), if the unit has found a solution within the next bound: the paths to some promising nodes
  /// (see frontier_search.h), one of which leads to it. Without them that bound takes far longer, but is still correct.
  virtual void save_promising(const SplitIteration& iteration, const std::vector<Path>& paths) = 0;
  /// What an earlier process saved for this very iteration. Asked before its first next_unit().
  virtual std::vector<Path> load_promising(const SplitIteration& iteration) = 0;
};

}  // namespace slidestar
