// What a caller's Options ask for. method_of() alone works that out, and refuses options that contradict each other.
// A field that needs no decoding, such as the timeout, is read from the Options by whoever uses it.
#pragma once

#include <cmath>

#include "parallel/astar/a_star.h"
#include "slidestar/solver.h"

namespace slidestar {

struct Method {
  enum class Task { kOneSolution, kWithinFactor, kListAll, kBestInTime };

  Task task = Task::kOneSolution;
  /// A solution may have this many times the least length. Infinite if nothing is promised.
  double factor = 1;
  bool is_variant = false;  ///< See is_variant() below.
  /// A batch must solve one board at a time: traces must not mix, and Task::kBestInTime promises all threads.
  bool takes_boards_singly = false;

  Algorithm algorithm = Algorithm::kIda;  ///< Never kAuto.
  Evaluation evaluation;                  ///< What it orders or bounds its nodes by.
  bool uses_queue = false;                ///< It keeps its nodes in a queue, where IDA* keeps only a path.
  /// One search exactly as it is taught: on one thread, with one heuristic, and with the moves in the order U, L, R, D.
  bool is_textbook = false;
  bool runs_on_kernel = false;  ///< Once there are pattern databases.

  Heuristic heuristic = Heuristic::kLinearConflict;  ///< Never kAuto.
  bool may_choose_heuristic = false;                 ///< The solver may replace it with tables.
  bool may_use_exact_distances = false;              ///< On a tiny board. A named algorithm should show its own work.

  const char* conflict_with_goal = nullptr;  ///< For check_goal().

  [[nodiscard]] bool requires_pdbs() const { return heuristic == Heuristic::kPatternDatabase; }
  /// Whether a solution is short enough. The slack lets 1.15 times 100 be 115, which in binary it is not quite.
  [[nodiscard]] bool accepts(int length, int lower_bound) const {
    return std::isinf(factor) || length <= factor * lower_bound * (1 + 1e-12);
  }
  /// Throws std::invalid_argument if the goal is partial, and the other options do not allow that.
  void check_goal() const;
};

/// Throws std::invalid_argument, but leaves the goal to check_goal(): each board of a batch may have its own, and one
/// that does not suit the options makes only that board invalid. It is cheap enough to be called for every board.
Method method_of(const Options& options);

/// Whether they ask about a variant of the puzzle: another metric, or a partial goal. They need not be consistent.
inline bool is_variant(const Options& options) {
  return options.metric != Metric::kSingle || options.goal.is_partial();
}

inline bool takes_heuristic(Algorithm algorithm) {
  return algorithm != Algorithm::kUniformCost && algorithm != Algorithm::kBreadthFirst &&
         algorithm != Algorithm::kDepthFirst;
}

}  // namespace slidestar
