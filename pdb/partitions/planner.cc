// Per-instance selection of partitions. Which tiles get in each other's way differs from board to board, so partitions
// selected for one board leave far fewer nodes than the same number selected for all boards.
//
// The selection rests on samples of the search tree. f never falls along a path, so a node stays in the tree when a
// partition is added if and only if that partition's f for it is within the bound too: the share of the sample that
// stays is the share of the work that stays.
//
// Work units fit only the partitions that they were made with. So the selection depends on the board, the bound and the
// configuration alone, and not on the kernel, the threads or the memory.
#include "pdb/partitions/planner.h"

#include <algorithm>
#include <bit>
#include <utility>

#include "core/threads/parallel_for.h"
#include "pdb/lookup.h"

namespace slidestar {
namespace {

/// A bit for each node of a sample.
using SampleBits = std::vector<std::uint64_t>;
constexpr std::size_t kNodesPerWord = 64;

int count_common(const SampleBits& some, const SampleBits& others) {
  int count = 0;
  for (std::size_t word = 0; word < some.size(); ++word) count += std::popcount(some[word] & others[word]);
  return count;
}

class Selector {
 public:
  Selector(const Problem& problem, int bound, const PdbCollection& pdbs, const PdbConfig& config, SampleSize size)
      : problem_(problem), bound_(bound), pdbs_(pdbs), config_(config), size_(size) {
    const std::vector<CellSet> groups = config.groups();
    for (const CellSet group : groups) lookups_.emplace_back(config.puzzle, group, pdbs.databases());
    for (const Partition& candidate : config.candidates) {
      auto& indexes = lookups_by_candidate_.emplace_back();
      for (const CellSet group : candidate) indexes.push_back(std::ranges::lower_bound(groups, group) - groups.begin());
    }
  }

  // Few nodes of a sample survive three good partitions, so each round draws a fresh one.
  std::vector<Partition> select(const IsAbandoned& is_abandoned) {
    add(2, config_.partitions);
    for (int round = 0; round < 2 && !is_abandoned(); ++round) add(3, selected_);
    // The first were chosen without knowing the others. Only a large sample can tell whether others now do better.
    constexpr std::size_t kPathsToReconsider = 1024;
    for (int round = 0; round < 3 && size_.paths >= kPathsToReconsider && selected_.size() > 2; ++round) {
      if (is_abandoned()) break;
      selected_.erase(selected_.begin(), selected_.begin() + 2);
      add(2, selected_);
    }
    return selected_;
  }

 private:
  // Samples the tree that `base` leaves, and adds the `count` candidates that together cut off most of it.
  void add(int count, const std::vector<Partition>& base) {
    const std::vector<SampleBits> kept =
        nodes_kept(sample_tree(problem_, *pdbs_.make_kernel(problem_.puzzle, base), bound_, size_).paths);
    SampleBits left(kept.front().size(), ~std::uint64_t{0});
    for (int added = 0; added < count && selected_.size() < kept.size(); ++added) {
      std::pair<int, std::size_t> best(INT32_MAX, 0);
      for (std::size_t candidate = 0; candidate < kept.size(); ++candidate) {
        if (std::ranges::count(selected_, config_.candidates[candidate]) > 0) continue;
        best = std::min(best, {count_common(left, kept[candidate]), candidate});
      }
      for (std::size_t word = 0; word < left.size(); ++word) left[word] &= kept[best.second][word];
      selected_.push_back(config_.candidates[best.second]);
    }
  }

  // For each candidate, the nodes that are within the bound by its values too.
  [[nodiscard]] std::vector<SampleBits> nodes_kept(const std::vector<Path>& paths) const {
    const std::size_t words = (paths.size() + kNodesPerWord - 1) / kNodesPerWord;
    std::vector<SampleBits> kept(config_.candidates.size(), SampleBits(words));
    parallel_for(words, 1, [&](std::size_t begin, std::size_t end) {
      std::vector<std::uint8_t> values(lookups_.size());
      for (std::size_t node = begin * kNodesPerWord; node < std::min(end * kNodesPerWord, paths.size()); ++node) {
        const Problem reached = *problem_.after(paths[node]);
        find_first_values(lookups_, {reached.tiles.data(), reached.tiles.size()}, reached.blank, values);
        for (std::size_t candidate = 0; candidate < kept.size(); ++candidate) {
          int f = static_cast<int>(paths[node].size());
          for (const std::size_t lookup : lookups_by_candidate_[candidate]) f += values[lookup];
          kept[candidate][node / kNodesPerWord] |= std::uint64_t{f <= bound_ ? 1U : 0U} << node % kNodesPerWord;
        }
      }
    });
    return kept;
  }

  const Problem& problem_;
  const int bound_;
  const PdbCollection& pdbs_;
  const PdbConfig& config_;
  const SampleSize size_;
  std::vector<Lookup> lookups_;  ///< One for each group of any candidate.
  std::vector<std::vector<std::size_t>> lookups_by_candidate_;
  std::vector<Partition> selected_;
};

/// The kMaxPartitions candidates that together leave the smallest tree at `bound`, as far as samples of `size` tell.
/// `config` is the collection's or one of its backward ones, and has candidates.
std::vector<Partition> select_partitions(const Problem& problem, int bound, const PdbCollection& pdbs,
                                         const PdbConfig& config, SampleSize size, const IsAbandoned& is_abandoned) {
  return Selector(problem, bound, pdbs, config, size).select(is_abandoned);
}

// The paths of each sample, for a tree of so many nodes. A selection then costs a few hundredths of the search. It
// keeps few threads busy, and so stays within a few seconds.
std::size_t paths_worth(std::uint64_t nodes) {
  constexpr std::uint64_t kNodesPerPath = 300'000;
  return std::clamp<std::uint64_t>(nodes / kNodesPerPath, 64, 4096);
}

}  // namespace

// Most of a plan's cost is the first values of every group, for each node of its samples.
std::uint64_t nodes_worth_a_plan(const PdbConfig& config) {
  constexpr std::uint64_t kNodesPerCandidate = 4000;
  return kNodesPerCandidate * config.candidates.size();
}

Planner::Planner(const Problem& problem, const PdbCollection& pdbs)
    : pdbs_(&pdbs), bound_(first_bound_with(nodes_worth_a_plan(pdbs.config()), problem, pdbs.forward_kernel())) {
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
  parallel_for(directions_.size(), [&](std::size_t index) {
    auto& [problem, config, plan, paths_before] = directions_[index];
    if (paths >= 2 * paths_before && plan.nodes <= kHopeless * plan_.nodes) {
      plan.partitions = select_partitions(problem, bound_, *pdbs_, *config, {paths / 2, paths}, is_abandoned);
      paths_before = paths;
    }
    const std::unique_ptr<const Kernel> kernel = pdbs_->make_kernel(problem.puzzle, plan.partitions);
    plan.nodes = sample_tree(problem, *kernel, bound_, {stratum_worth(expected)}).generated;
  });
  plan_ = std::ranges::min_element(directions_, {}, [](const Direction& each) { return each.plan.nodes; })->plan;
}

}  // namespace slidestar
