// Breadth-first search from the board and from the goal, until the two meet (Pohl, 1971), for a goal with many
// identical tiles. It keeps only the kind of each tile, which divides the number of boards by that of the arrangements.
#pragma once

#include <memory>

#include "core/goal_set.h"
#include "core/search/search.h"

namespace slidestar {

/// The board must be able to meet the goal, and not meet it already. The solution is given as a path of `canonical`.
/// That and the context must outlive the search.
std::unique_ptr<Search> make_two_way_search(const Board& board, const GoalSet& goal, Metric metric,
                                            const Canonical& canonical, const SearchContext& context);

}  // namespace slidestar
