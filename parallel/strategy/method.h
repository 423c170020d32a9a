// What a caller's Options ask for. method_of() alone works that out, and refuses options that contradict each other.
// A field that needs no decoding, such as the timeout, is read from the Options by whoever uses it.
#pragma once

#include <cmath>

#include "parallel/astar/a_star.h"
#include "slidestar/solver.h"

namespace slidestar {

/// Up to this size, a usual board takes a millisecond or less once its tables are loaded.
inline constexpr int kCellsOfQuickBoards = 16;
/// Up to this size, it takes seconds.
inline constexpr int kCellsInReachOfPdbs = 20;

struct Method {
  enum class Task { kOneSolution, kWithinFactor, kListAll, kBestInTime };

  Task task = Task::kOneSolution;
  /// A solution may have this many times the least length. Infinite if nothing is promised.
  double factor = 1;
  bool is_multi_tile = false;
  bool has_goal_set = false;  ///< The goal is partial, or has identical tiles.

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

  [[nodiscard]] bool is_variant() const { return is_multi_tile || has_goal_set; }
  [[nodiscard]] Method for_one_arrangement() const {
    Method method = *this;
    method.has_goal_set = false;
    return method;
  }
  [[nodiscard]] Method for_shortest() const {
    Method method = *this;
    method.task = Task::kOneSolution;
    method.factor = 1;
    return method;
  }
  [[nodiscard]] bool requires_pdbs() const { return heuristic == Heuristic::kPatternDatabase; }
  /// Whether a solution is short enough. The slack lets 1.15 times 100 be 115, which in binary it is not quite.
  [[nodiscard]] bool accepts(int length, int lower_bound) const {
    return std::isinf(factor) || length <= factor * lower_bound * (1 + 1e-12);
  }
  /// Throws std::invalid_argument if the goal is not whole, and the other options do not allow that.
  void check_goal(const Goal& goal) const;
};

/// Throws std::invalid_argument, but leaves the goal to check_goal(): each board of a batch may have its own, and one
/// that does not suit the options makes only that board invalid. It is cheap enough to be called for every board.
Method method_of(const Options& options);

/// Whether they ask about a variant of the puzzle: another metric, or a goal that is not whole. They need not be
/// consistent.
inline bool is_variant(const Options& options) { return options.metric != Metric::kSingle || !options.goal.is_whole(); }

/// Whether they settle for a solution that is not proved shortest.
inline bool is_best_effort(const Options& options) { return options.best_in_seconds > 0 || options.within > 1; }

/// Whether a batch of boards of that size must solve one at a time. Traces must not mix, and the best solution in a
/// given time gets all threads unless the exact search is likely to end it early.
inline bool takes_boards_singly(const Options& options, Size size) {
  return options.on_trace || (options.best_in_seconds > 0 && size.cells() > kCellsOfQuickBoards);
}

inline bool takes_heuristic(Algorithm algorithm) {
  return algorithm != Algorithm::kUniformCost && algorithm != Algorithm::kBreadthFirst &&
         algorithm != Algorithm::kDepthFirst;
}

}  // namespace slidestar
