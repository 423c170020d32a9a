// The shortest solution that can be found in a given time (--best-in).
//
// Narrow beams give a first solution at once, and show how fast and how deep a beam goes. Then one beam takes nearly
// all the time that is left, because one wide beam finds shorter solutions than several narrow ones. Between the beams,
// an optimal search raises the lower bound: briefly, unless it looks able to prove the best solution least.
#pragma once

#include <functional>
#include <memory>
#include <stop_token>

#include "core/problem.h"
#include "core/search/search.h"

namespace slidestar {

/// Runs an optimal search until it has a solution, its lower bound is `length`, or it is stopped.
using Prove = std::function<SearchOutcome(int length, const std::stop_token& stop)>;

/// Ends with kSolved when the time is up or the solution is proved least, but never before it has a first solution.
std::unique_ptr<Search> make_best_in_search(const Problem& problem, const Target& target, Metric metric, double seconds,
                                            Prove prove, const SearchContext& context);

}  // namespace slidestar
