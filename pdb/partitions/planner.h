// Plans each bound of a long search: its direction and its partitions, from sampled trees of that very bound.
//
// The plan of a bound grows out of that of the bound before, with an effort in proportion to the tree. It depends on
// the board, the bound and the databases alone, so a resumed search and all processes of a cluster make the same one.
#pragma once

#include <cstdint>
#include <functional>
#include <vector>

#include "pdb/collection.h"
#include "pdb/partitions/tree_sample.h"

namespace slidestar {

/// Whether the caller has lost interest. It is asked between samples, from any threads at once. Once it is true it
/// stays so, and the result is then valid but poor.
using IsAbandoned = std::function<bool()>;

struct Plan {
  bool is_backward = false;
  std::vector<Partition> partitions{};
  std::uint64_t nodes = 0;  ///< An estimate of those that the bound generates.
};

/// The nodes that a search with the default partitions generates in about the time of a first plan.
std::uint64_t nodes_worth_a_plan(const PdbConfig& config);

class Planner {
 public:
  /// The configuration of `pdbs` has candidates. `pdbs` must outlive the planner.
  Planner(const Problem& problem, const PdbCollection& pdbs);

  /// A bound that is too small to be worth a plan gets that of the first that is. Bounds must not fall.
  const Plan& plan_for(int bound, const IsAbandoned& is_abandoned = never_abandoned);

 private:
  struct Direction {
    Problem problem;
    const PdbConfig* config;
    Plan plan;
    std::size_t paths = 0;  ///< In each sample of its last selection.
  };

  static bool never_abandoned() { return false; }
  void plan_bound(const IsAbandoned& is_abandoned);

  const PdbCollection* pdbs_;
  std::vector<Direction> directions_;  ///< Forward, and backward if there are candidates for it.
  int bound_;
  Plan plan_;
};

}  // namespace slidestar
