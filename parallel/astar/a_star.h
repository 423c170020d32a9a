// A* for any size and any heuristic. A small search goes one node at a time, as in the textbook; a large one goes on as
// hash-distributed A* (Kishimoto, Fukunaga and Botea, 2009), in rounds, on all threads of the caller's arena.
#pragma once

#include <memory>

#include "core/problem.h"
#include "core/search/search.h"
#include "pdb/any_heuristic.h"

namespace slidestar {

/// A step is one block of the open list with its descendants of the same f, or one round.
std::unique_ptr<Search> make_a_star(const Problem& problem, AnyHeuristic heuristic, const SearchContext& context);

}  // namespace slidestar
