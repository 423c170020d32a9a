// Beam search: breadth-first, but keeping at each depth only the `width` boards that look nearest to the goal. It finds
// a short solution for a board of any size, and proves nothing.
#pragma once

#include <cstddef>
#include <memory>

#include "core/heuristics.h"
#include "core/problem.h"
#include "core/search/search.h"

namespace slidestar {

/// A step is one depth. Ends with kNodeLimit if a beam of this width does not reach the goal, and with kMemoryLimit if
/// it does not fit the budget.
std::unique_ptr<Search> make_beam_search(const Problem& problem, const LinearConflict& heuristic, std::size_t width,
                                         const SearchContext& context);

}  // namespace slidestar
