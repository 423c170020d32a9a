// A* and its variations, for any size and any heuristic.
#pragma once

#include <memory>

#include "core/problem.h"
#include "core/search/search.h"
#include "pdb/heuristic.h"

namespace slidestar {

/// A small search goes one node at a time, as in the textbook; a large one goes on as hash-distributed A* (Kishimoto,
/// Fukunaga and Botea, 2009), in rounds, on all threads of the caller's arena.
/// A step is one block of the open list with its descendants of the same f, or one round.
std::unique_ptr<Search> make_a_star(const Problem& problem, AnyHeuristic heuristic, const SearchContext& context);

/// The node of least f is expanded first; of those, the one of least h; of those, the oldest.
struct Evaluation {
  double g_weight = 1;  ///< 1; or 0 for greedy search, or -1 for depth-first search.
  double h_weight = 1;

  [[nodiscard]] double f(int g, double h) const { return g_weight * g + h_weight * h; }
};

/// A* with a heap for its queue, so that f may be any weighted sum of g and h. That makes it breadth-first,
/// depth-first, greedy or weighted search. It runs on one thread, and expands no board twice.
std::unique_ptr<Search> make_best_first(const Problem& problem, AnyHeuristic heuristic, Evaluation evaluation,
                                        const SearchContext& context);

}  // namespace slidestar
