// Divides a host's cores and memory among the ranks that run on it.
#pragma once

#include "slidestar/solver.h"

namespace slidestar {

/// Fills in --threads and --memory where they were not given. Sets --share-tables, unless the rank has its NUMA nodes
/// to itself and there is room for a copy. All ranks must call it.
void take_share_of_host(SolverConfig& machine);

}  // namespace slidestar
