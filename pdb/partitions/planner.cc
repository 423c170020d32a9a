#include "pdb/partitions/planner.h"

#include <algorithm>
#include <span>

#include "core/threads/parallel_for.h"

namespace slidestar {
namespace {

// Of the tree that the default partitions leave at the first bound that gets a plan.
constexpr std::uint64_t kFirstTreeSize = 1'000'000;
// A smaller tree does not repay a selection for the other direction.
constexpr std::uint64_t kTreeSizeForBackward = 2'000'000;

// The paths of each sample, for a tree of so many nodes. A selection then costs a few hundredths of the search. It
// keeps few threads busy, and so stays within a few seconds.
std::size_t paths_worth(std::uint64_t nodes) {
  constexpr std::uint64_t kNodesPerPath = 300'000;
  return std::clamp<std::uint64_t>(nodes / kNodesPerPath, 64, 4096);
}

}  // namespace

Planner::Planner(const Problem& problem, const PdbCollection& pdbs)
    : pdbs_(&pdbs), bound_(first_bound_with(kFirstTreeSize, problem, pdbs.forward_kernel())) {
  const PdbConfig& config = pdbs.config();
  directions_.push_back({problem, &config, {.is_backward = false}});
  if (!config.backward.empty() && !config.backward[problem.blank].candidates.empty()) {
    directions_.push_back({problem.backward(), &config.backward[problem.blank], {.is_backward = true}});
  }
  plan_bound(never_abandoned);
}

const Plan& Planner::plan_for(int bound, const IsAbandoned& is_abandoned) {
  while (bound_ < bound && !is_abandoned()) {
    bound_ += 2;
    plan_bound(is_abandoned);
  }
  return plan_;
}

void Planner::plan_bound(const IsAbandoned& is_abandoned) {
  constexpr std::uint64_t kGrowthPerBound = 6;
  constexpr std::uint64_t kHopeless = 3;
  const std::uint64_t expected = kGrowthPerBound * plan_.nodes;
  const std::size_t paths = paths_worth(expected);
  const bool compares_both = expected >= kTreeSizeForBackward || directions_.back().paths > 0;
  const std::span compared = std::span(directions_).first(compares_both ? directions_.size() : 1);
  parallel_for(compared.size(), [&](std::size_t index) {
    auto& [problem, config, plan, paths_before] = compared[index];
    if (paths >= 2 * paths_before && plan.nodes <= kHopeless * plan_.nodes) {
      plan.partitions = select_partitions(problem, bound_, *pdbs_, *config, {paths / 2, paths}, is_abandoned);
      paths_before = paths;
    }
    const std::unique_ptr<const Kernel> kernel = pdbs_->make_kernel(problem.puzzle, plan.partitions);
    plan.nodes = sample_tree(problem, *kernel, bound_, {stratum_worth(expected)}).generated;
  });
  plan_ = std::ranges::min_element(compared, {}, [](const Direction& each) { return each.plan.nodes; })->plan;
}

}  // namespace slidestar
