#include "pdb/collection.h"

#include <utility>

#include "core/threads/threads.h"

namespace slidestar {

// Pruning detours of 14 moves would save 2% of a random 15-puzzle's nodes, and make start-up four times as slow.
constexpr int kLongestDetour = 12;
// On a hard 24-puzzle they save 8%. Detours of 16 moves would save 6% more, but take a gigabyte and many seconds.
constexpr int kLongestDetourOfLongSearch = 14;

PdbCollection::PdbCollection(PdbConfig config, const Open& open, const KernelKind& kind)
    : config_(std::move(config)), kind_(kind), all_transitions_(config_.puzzle.size, Automaton::kOnlyUndoing) {
  // Building the automaton takes about as long as checking the databases, so the two run side by side.
  TaskGroup beside;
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

std::unique_ptr<const Kernel> PdbCollection::make_long_search_kernel(const Puzzle& puzzle,
                                                                     std::vector<Partition> partitions) const {
  std::call_once(building_long_transitions_,
                 [&] { long_transitions_ = Transitions(puzzle.size, kLongestDetourOfLongSearch); });
  return kind_.make({puzzle, std::move(partitions), databases_}, long_transitions_, cohort_indexes_);
}

std::unique_ptr<const Kernel> PdbCollection::make_listing_kernel(const Puzzle& puzzle,
                                                                 std::vector<Partition> partitions) const {
  return kind_.make({puzzle, std::move(partitions), databases_}, all_transitions_, cohort_indexes_);
}

}  // namespace slidestar
