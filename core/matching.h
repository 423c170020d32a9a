// The assignment problem, by the Hungarian method with shortest augmenting paths (Tomizawa, 1971).
#pragma once

#include <absl/functional/function_ref.h>

#include <vector>

namespace slidestar {

/// For each of `count` columns, its row in a matching of the least total cost. It takes at most count^3 steps.
std::vector<int> cheapest_matching(int count, absl::FunctionRef<int(int row, int column)> cost);

}  // namespace slidestar
