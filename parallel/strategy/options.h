// What a caller's Options imply, and which of them contradict each other.
#pragma once

#include <algorithm>
#include <string>
#include <vector>

#include "slidestar/solver.h"

namespace slidestar {

inline bool requires_pdbs(const Options& options) {
  return options.heuristic == Heuristic::kPatternDatabase || !options.partition.empty();
}

inline bool is_traced(const Options& options) { return options.on_trace != nullptr; }

/// The algorithm that the options name. A weight implies A*.
inline Algorithm named_algorithm(const Options& options) {
  if (options.algorithm != Algorithm::kAuto) return options.algorithm;
  return options.weight == 1 ? Algorithm::kIda : Algorithm::kAStar;
}

inline bool takes_heuristic(Algorithm algorithm) {
  return algorithm != Algorithm::kUniformCost && algorithm != Algorithm::kBreadthFirst &&
         algorithm != Algorithm::kDepthFirst;
}

/// Whether the algorithm keeps its nodes in a queue, where IDA* keeps only a path.
inline bool uses_queue(const Options& options) {
  return named_algorithm(options) != Algorithm::kIda && options.algorithm != Algorithm::kPlainIda;
}

/// Whether they ask for one search exactly as it is taught: on one thread, with one heuristic, and with the moves in
/// the order U, L, R, D.
inline bool is_textbook(const Options& options) {
  return options.algorithm == Algorithm::kPlainIda || options.algorithm == Algorithm::kBreadthFirst ||
         options.algorithm == Algorithm::kDepthFirst || options.algorithm == Algorithm::kGreedy || options.weight != 1;
}

/// Whether the choice of heuristic is left to the solver. A trace should show one search with one heuristic.
inline bool may_choose_heuristic(const Options& options) {
  return options.heuristic == Heuristic::kAuto && options.partition.empty() && takes_heuristic(options.algorithm) &&
         !is_textbook(options) && !is_traced(options);
}

/// The heuristic that the options name, with linear conflict for `auto`.
inline Heuristic named_heuristic(const Options& options) {
  if (requires_pdbs(options)) return Heuristic::kPatternDatabase;
  if (!takes_heuristic(options.algorithm)) return Heuristic::kZero;
  return options.heuristic == Heuristic::kAuto ? Heuristic::kLinearConflict : options.heuristic;
}

/// Whether they ask about a variant of the puzzle: another metric, or a partial goal.
inline bool is_variant(const Options& options) {
  return options.metric != Metric::kSingle || options.goal.is_partial();
}

/// Whether a batch must solve one board at a time: traces must not mix, and best_in_seconds promises all threads.
inline bool takes_boards_singly(const Options& options) { return is_traced(options) || options.best_in_seconds > 0; }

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

/// Whether the algorithm promises nothing about the length of its solution.
inline bool takes_any_length(const Options& options) {
  return options.algorithm == Algorithm::kDepthFirst || options.algorithm == Algorithm::kGreedy ||
         options.best_in_seconds > 0;
}

/// Whether the algorithm may find a longer solution than the shortest, even without Options::within.
inline bool is_suboptimal(const Options& options) { return takes_any_length(options) || options.weight > 1; }

/// Whether a solution is short enough. The slack lets 1.15 times 100 be 115, which in binary it is not quite.
inline bool accepts(const Options& options, int length, int lower_bound) {
  return length <= std::max(options.within, options.weight) * lower_bound * (1 + 1e-12) || takes_any_length(options);
}

/// Throws std::invalid_argument. A board whose partial goal does not suit the other options is only invalid, because
/// each board of a file may have its own; check_free_choice() finds that.
void check_options(const Options& options);

/// The multi-tile metric, partial goals and best_in_seconds choose their own searches. Throws std::invalid_argument if
/// the options ask for one of them and also for a certain search.
void check_free_choice(const Options& options);

}  // namespace slidestar
