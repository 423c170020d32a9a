#include "pdb/partitions/selection.h"

#include <algorithm>
#include <bit>
#include <utility>

#include "core/threads/parallel_for.h"
#include "pdb/first_values.h"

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

}  // namespace

std::vector<Partition> select_partitions(const Problem& problem, int bound, const PdbCollection& pdbs,
                                         const PdbConfig& config, SampleSize size, const IsAbandoned& is_abandoned) {
  return Selector(problem, bound, pdbs, config, size).select(is_abandoned);
}

}  // namespace slidestar
