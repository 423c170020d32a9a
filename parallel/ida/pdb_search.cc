#include "parallel/ida/pdb_search.h"

#include <cmath>
#include <utility>

#include "pdb/partitions/selection.h"

namespace slidestar {
namespace {

// A tree of this size shows well enough what its direction will cost.
constexpr std::uint64_t kTreeSizeToDecide = 50'000;
// From this tree size on, selecting backward partitions costs a tenth of the next iteration or less.
constexpr std::uint64_t kTreeSizeToSelectBackward = 1'000'000;

// One iteration at the optimal length, with a kernel that prunes no duplicates.
class PdbListing final : public Search {
 public:
  PdbListing(const Problem& problem, std::unique_ptr<const Kernel> kernel, const SearchContext& context, int length,
             const SolutionSink& sink)
      : kernel_(std::move(kernel)),
        root_(node_buffer(*kernel_)),
        iteration_({{bytes_of(root_), 1, 0}},
                   {*kernel_, context.budget, length, 0, context.poll, sink, context.wait_if_paused}) {
    kernel_->make_node(problem, {}, bytes_of(root_));
    outcome_.lower_bound = length;
  }

  std::optional<Ending> step() override {
    if (iteration_.step()) return std::nullopt;
    const Iteration::Outcome result = iteration_.finish();
    outcome_.path = result.solution;
    outcome_.nodes = result.nodes;
    return result.stopped.value_or(Ending::kSolved);
  }

 private:
  std::unique_ptr<const Kernel> kernel_;
  NodeBuffer root_;
  Iteration iteration_;
};

}  // namespace

PdbSearch::PdbSearch(const Problem& problem, const PdbCollection& pdbs, const Kernel& kernel,
                     const SearchContext& context, WorkScheduler* scheduler)
    : problem_(problem),
      pdbs_(pdbs),
      context_(context),
      scheduler_(scheduler),
      selects_partitions_(&kernel != &pdbs.forward_kernel()) {
  if (problem.is_solved()) return;
  current_ = &forward_.emplace(problem, kernel, context, outcome_);
  if (const Kernel* const backward = pdbs.backward_kernel(problem.blank); backward == nullptr) {
    commit_to(*forward_);
  } else if (!selects_partitions_) {
    backward_.emplace(problem.backward(), *backward, context, outcome_);
  }
  is_short_ = current_->is_short();
}

std::optional<Ending> PdbSearch::step() {
  if (current_ == nullptr) {
    outcome_.path.emplace();
    return Ending::kSolved;
  }
  if (!is_committed_ && current_->is_between_bounds()) choose_direction();
  const std::optional<Ending> ending = current_->step();
  is_short_ = current_->is_short();
  if (ending == Ending::kSolved && backward_ && current_ == &*backward_) outcome_.path = reversed(*outcome_.path);
  return ending;
}

void PdbSearch::choose_direction() {
  const bool can_decide = current_->tree_size() >= kTreeSizeToDecide;
  if (!selects_partitions_) {  // Both directions are cheap to start: each bound goes to the one that looks cheaper.
    if (can_decide) return commit_to(*current_);
    current_ = &cheaper_direction();
  } else if (backward_) {
    if (can_decide) commit_to(cheaper_direction());
  } else if (forward_->tree_size() >= kTreeSizeToSelectBackward) {
    const Problem problem = problem_.backward();
    selected_backward_kernel_ = select_partitions(problem, pdbs_, pdbs_.config().backward[problem_.blank]);
    current_ = &backward_.emplace(problem, *selected_backward_kernel_, context_, outcome_);
  }
}

// Compares the trees as they will be at one bound. These constants minimise the nodes of random 15-puzzles.
FrontierSearch& PdbSearch::cheaper_direction() {
  constexpr double kGrowthPerBound = 10;
  constexpr double kEmptyTreeSize = 0.2;  // So that two empty trees compare by their bounds.
  const auto size = [](const FrontierSearch& search) {
    return static_cast<double>(search.tree_size()) + kEmptyTreeSize;
  };
  const int bounds_behind = (forward_->bound() - backward_->bound()) / 2;
  return size(*backward_) * std::pow(kGrowthPerBound, bounds_behind) < size(*forward_) ? *backward_ : *forward_;
}

void PdbSearch::commit_to(FrontierSearch& direction) {
  is_committed_ = true;
  current_ = &direction;
  (current_ == &*forward_ ? backward_ : forward_).reset();
  direction.use_scheduler(scheduler_);
}

std::unique_ptr<Search> make_pdb_listing(const Problem& problem, const PdbCollection& pdbs,
                                         const PdbHeuristic& heuristic, const SearchContext& context, int length,
                                         const SolutionSink& sink) {
  return std::make_unique<PdbListing>(problem, pdbs.make_listing_kernel(heuristic), context, length, sink);
}

}  // namespace slidestar
