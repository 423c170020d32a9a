// The search of one problem in one direction, one bound after another.
//
// At first it is best-first: the nodes that a bound cuts off are the frontier from which the next bound starts, so no
// node is generated twice. A ShortSearch does that while the tree is small, and all threads after it. Once the frontier
// would outgrow its memory, the last complete one is kept, and each further bound is an iteration of IDA* from it.
//
// The deepest nodes that such an iteration cuts off are the promising nodes: a shortest path nearly always passes
// through one. It looks ahead from them under the next bound, and keeps those from which it finds a solution. The next
// bound tries these first, so the last and greatest bound costs next to nothing.
//
// A sample of the iteration's tree tells at which depth the promising nodes begin, how long it will take, and how much
// of it to close for Duplicates.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "parallel/ida/iteration.h"
#include "parallel/ida/short_search.h"
#include "parallel/ida/work_scheduler.h"
#include "parallel/ida/work_units.h"

namespace slidestar {

/// Beyond this, writing nodes to fresh memory costs more than generating them again, whatever the budget allows.
inline constexpr std::size_t kMaxFrontierBytes = std::size_t{32} << 20;

class FrontierSearch {
 public:
  /// The problem must be solvable and not solved. The searches of both directions add to one `outcome`. If an
  /// earlier search has proved `first_bound` and tried its promising nodes, this one begins with that whole iteration.
  FrontierSearch(Problem problem, const Kernel& kernel, const SearchContext& context, SearchOutcome& outcome,
                 std::optional<int> first_bound = {});

  /// As Search::step(). It never ends for lack of memory.
  std::optional<Ending> step() {
    if (iteration_) return step_iteration();
    if (phase_ != Phase::kShort) return is_between_bounds() ? begin_bound() : search_fixed_frontier();
    const ShortSearch::Status status = short_->step();
    if (status == ShortSearch::Status::kRunning && outcome_.nodes.generated < next_poll_) return std::nullopt;
    return follow_short_search(status);
  }
  /// From now on, long iterations are cut into work units, which `scheduler` hands out. It may be null.
  void use_scheduler(WorkScheduler* scheduler) { scheduler_ = scheduler; }

  [[nodiscard]] bool is_between_bounds() const { return phase_ == Phase::kBetweenBounds; }
  /// The promising nodes have failed, so all of the bound must be searched. Nothing is lost if another search does it.
  [[nodiscard]] bool is_before_whole_iteration() const { return phase_ == Phase::kBeforeWholeIteration; }
  [[nodiscard]] bool is_short() const { return short_.has_value(); }
  /// No solution is shorter.
  [[nodiscard]] int bound() const { return bound_; }
  /// The nodes within the last bound that was exhausted without a scheduler. Neither threads nor memory change it,
  /// until duplicates are dropped.
  [[nodiscard]] std::uint64_t tree_size() const { return tree_size_; }

 private:
  /// From kGrowingFrontier on, it tells what the running Iteration searches.
  enum class Phase {
    kBetweenBounds,
    kBeforeWholeIteration,
    kShort,
    kGrowingFrontier,
    kPromisingNodes,
    kClosing,
    kFixedFrontier,
    kWorkUnit
  };

  std::optional<Ending> begin_bound();
  std::optional<Ending> follow_short_search(ShortSearch::Status status);
  std::optional<Ending> step_iteration();
  std::optional<Ending> search_fixed_frontier();
  std::optional<Ending> search_next_unit();
  [[nodiscard]] bool try_start_closing();
  void start_fixed_frontier_or_unit();
  void start(Phase phase, std::vector<NodeBlock> roots);
  const TreeSample& sample(std::uint64_t nodes_so_far);
  [[nodiscard]] double fraction_done(const SearchProgress& progress);
  [[nodiscard]] bool is_long() const { return outcome_.nodes.generated >= context_.nodes_before_duplicate_detection; }
  [[nodiscard]] bool is_in_units() const { return split_.bound == bound_; }
  void take_result(Iteration::Outcome& result);
  void grow_frontier(Iteration::Outcome& result);
  [[nodiscard]] std::size_t largest_frontier() const;
  std::optional<Ending> raise_bound();

  [[nodiscard]] std::vector<NodeBlock> frontier_blocks();
  [[nodiscard]] std::vector<Path> promising_paths() const;
  void restore_promising(const std::vector<Path>& paths);

  const Problem problem_;
  const Kernel& kernel_;
  const SearchContext& context_;
  SearchOutcome& outcome_;

  NodeBuffer root_;
  const int root_f_;
  int bound_;
  std::optional<ShortSearch> short_;
  std::uint64_t next_poll_ = kNodesBetweenPolls;  ///< Of the short search, in generated nodes.
  Layer frontier_;  ///< Every path not yet ruled out passes through it. Empty while the root is the frontier.
  Layer promising_;
  bool is_growing_ = true;
  std::uint64_t nodes_above_frontier_ = 0;
  std::uint64_t tree_size_ = 0;

  WorkScheduler* scheduler_ = nullptr;
  std::optional<WorkUnits> units_;
  SplitIteration split_;
  int unit_ = 0;

  // Of the current bound, once the frontier is fixed.
  TreeSample sample_;
  std::size_t sample_stratum_ = 0;
  std::optional<Duplicates> duplicates_;
  bool has_next_solution_ = false;  ///< Through a promising node, so there is no more need to look ahead.

  Phase phase_ = Phase::kBetweenBounds;
  std::optional<Iteration> iteration_;
};

}  // namespace slidestar
