// What a caller's Options imply, and which of them contradict each other.
#pragma once

#include <cmath>
#include <stdexcept>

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

/// Whether a solution is short enough. The slack lets 1.15 times 100 be 115, which in binary it is not quite.
inline bool accepts(const Options& options, std::size_t length, int lower_bound) {
  return static_cast<double>(length) <= options.within * lower_bound + 1e-9;
}

/// Throws std::invalid_argument.
inline void check_options(const Options& options) {
  const auto refuse_if = [](bool wrong, const char* cause) {
    if (wrong) throw std::invalid_argument(cause);
  };
  const bool names_heuristic = options.heuristic != Heuristic::kAuto;
  const bool names_partition = !options.partition.empty();
  refuse_if(!std::isfinite(options.within) || options.within < 1, "the factor for within must be a number from 1 up");
  refuse_if(std::isnan(options.timeout_seconds) || options.timeout_seconds < 0, "the timeout must not be negative");
  refuse_if(options.within > 1 && options.all_solutions, "all optimal solutions cannot be listed within a factor");
  refuse_if(options.within > 1 && options.on_expand, "a search within a factor cannot be traced");
  refuse_if(options.algorithm == Algorithm::kUniformCost &&
                (names_partition || (names_heuristic && options.heuristic != Heuristic::kZero)),
            "uniform-cost search uses no heuristic; choose astar for one");
  refuse_if(names_partition && names_heuristic && options.heuristic != Heuristic::kPatternDatabase,
            "a partition needs the heuristic pdb");
}

}  // namespace slidestar
