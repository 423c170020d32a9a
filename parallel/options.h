// What a caller's Options imply, and which of them contradict each other.
#pragma once

#include <cmath>
#include <stdexcept>
#include <string>
#include <vector>

#include "slidestar/solver.h"

namespace slidestar {

inline bool requires_pdbs(const Options& options) {
  return options.heuristic == Heuristic::kPatternDatabase || !options.partition.empty();
}

/// Whether the choice of heuristic is left to the solver. A trace should show one search with one heuristic.
inline bool may_choose_heuristic(const Options& options) {
  return options.heuristic == Heuristic::kAuto && options.partition.empty() &&
         options.algorithm != Algorithm::kUniformCost && !options.on_expand;
}

/// The heuristic that the options name, with linear conflict for `auto`.
inline Heuristic named_heuristic(const Options& options) {
  if (requires_pdbs(options)) return Heuristic::kPatternDatabase;
  if (options.algorithm == Algorithm::kUniformCost) return Heuristic::kZero;
  return options.heuristic == Heuristic::kAuto ? Heuristic::kLinearConflict : options.heuristic;
}

inline bool uses_a_star(const Options& options) {
  return options.algorithm == Algorithm::kAStar || options.algorithm == Algorithm::kUniformCost;
}

/// Whether they ask about a variant of the puzzle: another metric, or a partial goal.
inline bool is_variant(const Options& options) {
  return options.metric != Metric::kSingle || options.goal.is_partial();
}

/// Whether a batch must solve one board at a time: traces must not mix, and best_in_seconds promises all threads.
inline bool takes_boards_singly(const Options& options) { return options.on_expand || options.best_in_seconds > 0; }

/// The legal moves in the order of Solver::hint, without their results.
inline std::vector<Hint> unanswered_hints(const Board& board, Metric metric) {
  const int most = metric == Metric::kSingle ? 1 : kMaxSide;
  std::vector<Hint> hints;
  for (const char move : {'U', 'D', 'L', 'R'}) {
    for (int tiles = 1; tiles <= most && board.after(std::string(tiles, move)); ++tiles)
      hints.push_back({move, {}, tiles});
  }
  return hints;
}

/// Whether a solution is short enough. The slack lets 1.15 times 100 be 115, which in binary it is not quite.
inline bool accepts(const Options& options, int length, int lower_bound) {
  return length <= options.within * lower_bound + 1e-9 || options.best_in_seconds > 0;
}

/// The multi-tile metric, partial goals and best_in_seconds choose their own searches. Throws std::invalid_argument if
/// the options ask for one of them and also for a certain search.
inline void check_free_choice(const Options& options) {
  if (!is_variant(options) && options.best_in_seconds == 0) return;
  const auto refuse_if = [&](bool is_asked, const char* what) {
    if (!is_asked) return;
    const char* const subject = options.best_in_seconds > 0        ? "the best solution in a given time"
                                : options.metric == Metric::kMulti ? "the multi-tile metric"
                                                                   : "a goal with ?";
    throw std::invalid_argument(std::string(subject) + " cannot be combined with " + what);
  };
  refuse_if(options.algorithm != Algorithm::kAuto, "a named algorithm");
  refuse_if(options.heuristic != Heuristic::kAuto, "a named heuristic");
  refuse_if(!options.partition.empty(), "a partition");
  refuse_if(options.all_solutions, "listing all solutions");
  refuse_if(options.on_expand != nullptr, "a trace");
  refuse_if(options.best_in_seconds > 0 && options.timeout_seconds > 0, "a timeout");
  refuse_if(options.within > 1, "a solution within a factor");
}

/// Throws std::invalid_argument. A board whose partial goal does not suit the other options is only invalid, because
/// each board of a file may have its own.
inline void check_options(const Options& options) {
  const auto refuse_if = [](bool wrong, const char* cause) {
    if (wrong) throw std::invalid_argument(cause);
  };
  const bool names_heuristic = options.heuristic != Heuristic::kAuto;
  const bool names_partition = !options.partition.empty();
  refuse_if(!std::isfinite(options.within) || options.within < 1, "the factor for within must be a number from 1 up");
  refuse_if(std::isnan(options.timeout_seconds) || options.timeout_seconds < 0, "the timeout must not be negative");
  refuse_if(!std::isfinite(options.best_in_seconds) || options.best_in_seconds < 0,
            "the time for the best solution must be a number from 0 up");
  if (options.metric != Metric::kSingle || options.best_in_seconds > 0) check_free_choice(options);
  refuse_if(options.within > 1 && options.all_solutions, "all optimal solutions cannot be listed within a factor");
  refuse_if(options.within > 1 && options.on_expand, "a search within a factor cannot be traced");
  refuse_if(options.algorithm == Algorithm::kUniformCost &&
                (names_partition || (names_heuristic && options.heuristic != Heuristic::kZero)),
            "uniform-cost search uses no heuristic; choose astar for one");
  refuse_if(names_partition && names_heuristic && options.heuristic != Heuristic::kPatternDatabase,
            "a partition needs the heuristic pdb");
}

}  // namespace slidestar
