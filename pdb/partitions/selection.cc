#include "pdb/partitions/selection.h"

#include <algorithm>
#include <bitset>
#include <mutex>

#include "core/random_board.h"
#include "pdb/for_ranges.h"
#include "pdb/partitions/path_values.h"

namespace slidestar {
namespace {

// Changing a constant in this file changes the partitions that a board gets, and so the checkpoints that fit it.
constexpr std::size_t kSampleSize = 1024;
constexpr std::uint64_t kNodesToSampleFrom = 50'000;
constexpr std::uint64_t kMostNodesToSampleFrom = 8 * kNodesToSampleFrom;  // Some boards have a vast first iteration.

/// A bit for each node of a sample.
using SampleBits = std::bitset<kSampleSize>;

// How many nodes the sampling takes off its stack at once. This fixes the order in which it meets them, so it must
// not follow DepthFirstWorker's batches, which may be tuned.
std::size_t nodes_taken_at_once(std::uint64_t expanded, int moves_left) {
  return std::min<std::size_t>(8 + expanded / 4, std::clamp(4 * (moves_left - 20), 8, 48));
}

// Replaces the top `count` nodes of the stack by their children, in order, whatever batches the kernel takes. Returns
// the greatest depth among the children.
int expand_top(const Kernel& kernel, NodeBuffer& stack, std::size_t count, int bound) {
  const std::size_t units = kernel.node_bytes() / sizeof(NodeUnit);
  const NodeBuffer parents(stack.end() - count * units, stack.end());
  std::size_t top = stack.size() - parents.size();
  stack.resize(top + kMoves.size() * parents.size());
  NextFrontier discarded;
  int deepest = 0;
  for (std::size_t first = 0; first < count; first += kernel.batch_size()) {
    const int batch = std::min<int>(kernel.batch_size(), count - first);
    std::copy_n(&parents[first * units], batch * units, &stack[top]);
    const Expansion expansion = kernel.expand(stack[top].bytes.data(), batch, bound, discarded);
    top += expansion.children * units;
    deepest = std::max(deepest, expansion.deepest);
  }
  stack.resize(top);
  return deepest;
}

// For each candidate, the nodes of the sample that it leaves within the bound.
std::vector<SampleBits> nodes_kept_by_candidates(const Problem& problem, const PdbCollection& pdbs,
                                                 const PdbConfig& config, TreeSample sample) {
  const std::vector<CellSet> groups = config.groups();
  std::vector<Lookup> lookups;
  lookups.reserve(groups.size());
  for (const CellSet group : groups) lookups.emplace_back(config.puzzle, group, pdbs.databases());
  std::vector<std::vector<std::size_t>> lookups_by_candidate;
  for (const Partition& candidate : config.candidates) {
    auto& indexes = lookups_by_candidate.emplace_back();
    for (const CellSet group : candidate) indexes.push_back(std::ranges::find(groups, group) - groups.begin());
  }

  std::sort(sample.paths.begin(), sample.paths.end());
  std::vector<SampleBits> kept(config.candidates.size());
  std::mutex mutex;
  for_ranges(sample.paths.size(), kSampleSize / 8, [&](std::size_t begin, std::size_t end) {
    PathValues walk(problem, lookups);
    for (std::size_t node = begin; node < end; ++node) {
      const std::span<const std::uint8_t> values = walk.after(sample.paths[node]);
      const std::lock_guard lock(mutex);
      for (std::size_t candidate = 0; candidate < kept.size(); ++candidate) {
        int f = static_cast<int>(sample.paths[node].size());
        for (const std::size_t lookup : lookups_by_candidate[candidate]) f += values[lookup];
        kept[candidate][node] = f <= sample.bound;
      }
    }
  });
  return kept;
}

}  // namespace

TreeSample sample_tree(const Problem& problem, const Kernel& kernel, std::size_t count) {
  NodeBuffer root = node_buffer(kernel);
  TreeSample sample{kernel.make_node(problem, {}, bytes_of(root)), {}};
  Random random(0, 0);
  for (bool solved = problem.is_solved(); sample.bound <= kernel.max_bound(); sample.bound += 2) {
    sample.paths.clear();
    std::uint64_t seen = 0;
    int moves_left = sample.bound;
    for (NodeBuffer stack = root; !stack.empty() && seen < kMostNodesToSampleFrom;) {
      const std::size_t taken = std::min(stack.size() / root.size(), nodes_taken_at_once(seen, moves_left));
      for (std::size_t from_top = 1; from_top <= taken; ++from_top) {  // Reservoir sampling.
        const std::uint64_t place = ++seen <= count ? seen - 1 : random.below(seen);
        if (place >= count) continue;
        if (place == sample.paths.size()) sample.paths.emplace_back();
        sample.paths[place] = kernel.path_of(stack[stack.size() - from_top * root.size()].bytes.data());
      }
      moves_left = sample.bound - expand_top(kernel, stack, taken, sample.bound);
      solved |= moves_left == 0;
    }
    if (solved || seen >= kNodesToSampleFrom) break;
  }
  return sample;
}

// Greedy: it adds the candidate that leaves the fewest sampled nodes, again and again. Few nodes of a sample survive
// three good partitions, so each round draws a fresh one. The default partitions serve only to draw the first.
std::unique_ptr<const Kernel> select_partitions(const Problem& problem, const PdbCollection& pdbs,
                                                const PdbConfig& config) {
  std::unique_ptr<const Kernel> kernel = pdbs.make_kernel(config.puzzle, config.partitions);
  if (config.candidates.empty()) return kernel;
  std::vector<Partition> selected;
  for (const int additions : {2, 3, 3}) {
    const std::vector<SampleBits> kept =
        nodes_kept_by_candidates(problem, pdbs, config, sample_tree(problem, *kernel, kSampleSize));
    SampleBits left = SampleBits().set();
    for (int added = 0; added < additions; ++added) {
      const auto best =
          std::ranges::min_element(kept, {}, [&](const SampleBits& each) { return (left & each).count(); });
      left &= *best;
      const Partition& candidate = config.candidates[best - kept.begin()];
      if (std::ranges::find(selected, candidate) == selected.end()) selected.push_back(candidate);
    }
    kernel = pdbs.make_kernel(config.puzzle, selected);
  }
  return kernel;
}

}  // namespace slidestar
