// Ranks partitions by the nodes that they save, and picks the best few to use together.
// It samples nodes as pdb/partitions/planner.cc does, but from many random boards.
#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <stdexcept>

#include "lab.h"
#include "pdb/partitions/candidates.h"
#include "pdb/partitions/presets.h"
#include "pdb/partitions/tree_sample.h"
#include "pdb/storage/folder.h"

namespace slidestar {
namespace {

struct SampledNode {
  Problem problem;
  int room = 0;  // the bound less g
};

struct Candidate {
  std::string groups;
  std::vector<bool> keeps;  // by sampled node
};

void sample_board(const Problem& start, const Kernel& kernel, std::vector<SampledNode>& sample) {
  constexpr std::size_t kNodesForEachBoard = 25;
  constexpr std::uint64_t kTreeSize = 100'000;
  const int bound = first_bound_with(kTreeSize, start, kernel);
  for (const Path& path : sample_tree(start, kernel, bound, {stratum_worth(kTreeSize), kNodesForEachBoard}).paths) {
    sample.push_back({*start.after(path), bound - static_cast<int>(path.size())});
  }
}

// In the form that --partition takes.
std::string groups_of(const Canonical& canonical, const Partition& partition) {
  std::vector<std::string> groups;
  for (const CellSet group : partition) {
    std::vector<int> tiles;
    for (int tile = 1; tile < canonical.puzzle().size.cells(); ++tile) {
      if ((group & cell_bit(canonical.home_of(tile))) != 0) tiles.push_back(tile);
    }
    groups.push_back(fmt::format("{}", fmt::join(tiles, ",")));
  }
  return fmt::format("{}", fmt::join(groups, "/"));
}

std::vector<bool> nodes_kept_by(const PdbCollection& pdbs, const std::vector<SampledNode>& sample) {
  std::vector<bool> keeps;
  keeps.reserve(sample.size());
  PdbHeuristic::State values{};
  for (const auto& [problem, room] : sample) {
    keeps.push_back(pdbs.forward_kernel().heuristic().evaluate(problem.tiles.data(), values) <= room);
  }
  return keeps;
}

// Adds the best candidate again and again, and prints the leaders of each round.
void choose_greedily(const std::vector<Candidate>& candidates, std::size_t sample_size, int rounds) {
  constexpr std::size_t kShown = 5;
  std::vector<bool> left(sample_size, true);
  for (int round = 1; round <= rounds && !candidates.empty(); ++round) {
    std::multimap<double, const Candidate*> ranking;
    for (const Candidate& candidate : candidates) {
      double kept = 0;
      for (std::size_t node = 0; node < sample_size; ++node) kept += left[node] && candidate.keeps[node] ? 1 : 0;
      ranking.emplace(kept / static_cast<double>(sample_size), &candidate);
    }
    fmt::print("\nShare of the base's nodes that is left with addition {}:\n", round);
    auto entry = ranking.begin();
    for (std::size_t shown = 0; shown < std::min(kShown, ranking.size()); ++shown, ++entry) {
      fmt::print("  {:.3f}  {}\n", entry->first, entry->second->groups);
    }
    for (std::size_t node = 0; node < sample_size; ++node)
      left[node] = left[node] && ranking.begin()->second->keeps[node];
  }
}

}  // namespace

void rank_partitions(const LabSetting& setting, const RankingPlan& plan) {
  const Canonical& canonical = setting.canonical;
  std::vector<SampledNode> sample;
  for (int board = 0; board < plan.boards; ++board)
    sample_board(setting.problem(board), setting.pdbs->forward_kernel(), sample);
  if (sample.empty()) throw std::runtime_error("there are no boards to sample from");

  std::vector<std::string> named = plan.candidates;
  if (named.empty()) {
    for (const Partition& partition : compact_partitions(canonical.puzzle(), plan.group_size)) {
      named.push_back(groups_of(canonical, partition));
    }
  }
  std::vector<Candidate> candidates;
  for (const std::string& groups : named) {
    fmt::print(stderr, "\rcandidate {} of {}", candidates.size() + 1, named.size());
    candidates.push_back({groups, nodes_kept_by(*PdbFolder({}).load(make_pdb_config(canonical, groups)), sample)});
  }
  choose_greedily(candidates, sample.size(), plan.additions);
}

}  // namespace slidestar
