// IDA* for the variants of the puzzle, the multi-tile metric and partial goals, on one thread.
#pragma once

#include <functional>
#include <memory>

#include "core/problem.h"
#include "core/search/search.h"
#include "pdb/variant/heuristic.h"

namespace slidestar {

/// The problem must not meet the ladder's target already. `climb_if_due` is called before each step; when the ladder
/// has a stronger heuristic, the search starts its bound again with that. The lower bound is in the variant's metric.
std::unique_ptr<Search> make_variant_search(const Problem& problem, VariantLadder& ladder,
                                            std::function<void()> climb_if_due, const SearchContext& context);

}  // namespace slidestar
