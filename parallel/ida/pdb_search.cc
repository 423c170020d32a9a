#include "parallel/ida/pdb_search.h"

#include <cmath>
#include <utility>

namespace slidestar {
namespace {

// A tree of this size shows well enough what its direction will cost.
constexpr std::uint64_t kTreeSizeToDecide = 50'000;

// From this size on, a bound repays building the automaton for longer detours.
bool repays_long_automaton(const Plan& plan) { return plan.nodes >= 150'000'000; }

bool needs_same_kernel(const Plan& one, const Plan& other) {
  return one.is_backward == other.is_backward && one.partitions == other.partitions &&
         repays_long_automaton(one) == repays_long_automaton(other);
}

// One iteration at the optimal length, with a kernel that prunes no duplicates.
class PdbListing final : public Search {
 public:
  PdbListing(const Problem& problem, const PdbCollection& pdbs, const Plan& plan, const SearchContext& context,
             int length, const SolutionSink& sink)
      : is_backward_(plan.is_backward),
        kernel_(pdbs.make_listing_kernel(problem.puzzle, plan.partitions)),
        root_(node_buffer(*kernel_)),
        iteration_({{bytes_of(root_), 1, 0}},
                   {*kernel_, context.budget, length, 0, context.poll,
                    [this, sink](const Path& path) { sink(forward(path)); }, context.wait_if_paused}) {
    kernel_->make_node(problem, {}, bytes_of(root_));
    outcome_.lower_bound = length;
  }

  std::optional<Ending> step() override {
    if (iteration_.step()) return std::nullopt;
    const Iteration::Outcome result = iteration_.finish();
    if (result.solution) outcome_.path = forward(*result.solution);
    outcome_.nodes = result.nodes;
    return result.stopped.value_or(Ending::kSolved);
  }

 private:
  [[nodiscard]] Path forward(const Path& path) const { return is_backward_ ? reversed(path) : path; }

  const bool is_backward_;
  std::unique_ptr<const Kernel> kernel_;
  NodeBuffer root_;
  Iteration iteration_;
};

}  // namespace

PdbSearch::PdbSearch(const Problem& problem, const PdbCollection& pdbs, const SearchContext& context,
                     WorkScheduler* scheduler)
    : scheduler_(scheduler) {
  if (problem.is_solved()) return;
  current_ = &forward_.emplace(problem, pdbs.forward_kernel(), context, outcome_);
  if (const Kernel* const backward = pdbs.backward_kernel(problem.blank)) {
    backward_.emplace(problem.backward(), *backward, context, outcome_);
  } else {
    commit_to(*forward_);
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

// Both directions are cheap to start, so each bound goes to the one that looks cheaper.
void PdbSearch::choose_direction() {
  if (current_->tree_size() >= kTreeSizeToDecide) return commit_to(*current_);
  current_ = &cheaper_direction();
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

PlannedSearch::PlannedSearch(const Problem& problem, const PdbCollection& pdbs, ChoosePdbs choose_pdbs,
                             const SearchContext& context, WorkScheduler* scheduler)
    : problem_(problem),
      pdbs_(&pdbs),
      choose_pdbs_(std::move(choose_pdbs)),
      context_(context),
      scheduler_(scheduler),
      planner_(problem, pdbs) {
  follow(planner_.plan_for(0), 0);
}

std::optional<Ending> PlannedSearch::step() {
  // New partitions may prove a greater bound at once.
  while (search_->is_before_whole_iteration() && search_->bound() > planned_bound_) plan_bound(search_->bound());
  if (stopped_) return stopped_;
  const std::optional<Ending> ending = search_->step();
  if (ending == Ending::kSolved && plan_.is_backward) outcome_.path = reversed(*outcome_.path);
  return ending;
}

void PlannedSearch::plan_bound(int bound) {
  planned_bound_ = bound;
  const IsAbandoned is_stopped = [this] { return poll_while_planning(); };
  const std::uint64_t nodes = planner_.plan_for(bound, is_stopped).nodes;
  if (stopped_) return;
  const PdbCollection* const earlier = std::exchange(pdbs_, &choose_pdbs_(nodes));
  if (pdbs_ != earlier) planner_ = Planner(problem_, *pdbs_);
  const Plan& plan = planner_.plan_for(bound, is_stopped);
  if (!stopped_ && (pdbs_ != earlier || !needs_same_kernel(plan, plan_))) follow(plan, bound);
}

// Both directions are planned at once, but only one thread at a time may poll.
bool PlannedSearch::poll_while_planning() {
  if (!is_polling_.exchange(true)) {
    if (!stopped_) stopped_ = context_.poll({outcome_.lower_bound, outcome_.nodes.generated});
    is_stopped_ = stopped_.has_value();
    is_polling_ = false;
  }
  return is_stopped_;
}

void PlannedSearch::follow(const Plan& plan, int bound) {
  search_.reset();
  plan_ = plan;
  const Problem problem = plan.is_backward ? problem_.backward() : problem_;
  kernel_ = repays_long_automaton(plan) ? pdbs_->make_long_search_kernel(problem.puzzle, plan.partitions)
                                        : pdbs_->make_kernel(problem.puzzle, plan.partitions);
  search_.emplace(problem, *kernel_, context_, outcome_, bound).use_scheduler(scheduler_);
}

std::unique_ptr<Search> make_pdb_listing(const Problem& problem, const PdbCollection& pdbs, const Plan& plan,
                                         const SearchContext& context, int length, const SolutionSink& sink) {
  return std::make_unique<PdbListing>(plan.is_backward ? problem.backward() : problem, pdbs, plan, context, length,
                                      sink);
}

}  // namespace slidestar
