// The shortest solution that can be found in a given time (--best-in). Beams find ever shorter solutions, and between
// them an optimal search raises the lower bound.
#pragma once

#include <functional>
#include <memory>
#include <stop_token>

#include "core/problem.h"
#include "core/search/search.h"

namespace slidestar {

/// What the optimal search may spend.
struct ProofTurn {
  int length;                 ///< A lower bound that ends it.
  double seconds;             ///< Without the waits for tables.
  double seconds_for_tables;  ///< It loads none that are expected to take longer, and builds none.
  std::stop_token stop;       ///< In case they do take longer.
};
using Prove = std::function<SearchOutcome(const ProofTurn&)>;

/// Ends with kSolved when the time is up or the solution is proved least, but never before it has a first solution.
std::unique_ptr<Search> make_best_in_search(const Problem& problem, const Target& target, Metric metric, double seconds,
                                            Prove prove, const SearchContext& context);

}  // namespace slidestar
