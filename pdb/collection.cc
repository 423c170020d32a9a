#include "pdb/collection.h"

#include <tbb/task_group.h>

#include <utility>

namespace slidestar {

// Pruning detours of 14 moves would save 2% of a random 15-puzzle's nodes, and make start-up four times as slow.
constexpr int kLongestDetour = 12;

PdbCollection::PdbCollection(PdbConfig config, const Open& open, const KernelKind& kind)
    : config_(std::move(config)), kind_(kind), all_transitions_(config_.puzzle.size, Automaton::kOnlyUndoing) {
  // Building the automaton takes about as long as checking the databases, so the two run side by side.
  tbb::task_group_context context(tbb::task_group_context::isolated);
  tbb::task_group beside(context);
  beside.run([this] { pruned_transitions_ = Transitions(config_.puzzle.size, kLongestDetour); });
  for (const Pattern& pattern : config_.patterns()) databases_.push_back(open(pattern));
  beside.wait();

  forward_ = make_kernel(config_.puzzle, config_.partitions);
  for (const PdbConfig& backward : config_.backward) {
    backward_.push_back(backward.partitions.empty() ? nullptr : make_kernel(backward.puzzle, backward.partitions));
  }
}

std::unique_ptr<const Kernel> PdbCollection::make_kernel(const Puzzle& puzzle,
                                                         std::vector<Partition> partitions) const {
  return kind_.make({puzzle, std::move(partitions), databases_}, pruned_transitions_, cohort_indexes_);
}

std::unique_ptr<const Kernel> PdbCollection::make_listing_kernel(const PdbHeuristic& heuristic) const {
  return kind_.make(heuristic, all_transitions_, cohort_indexes_);
}

}  // namespace slidestar
