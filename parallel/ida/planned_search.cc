#include "parallel/ida/planned_search.h"

#include <utility>

namespace slidestar {
namespace {

// From this size on, a bound repays building the automaton for longer detours.
bool repays_long_automaton(const Plan& plan) { return plan.nodes >= 150'000'000; }

bool needs_same_kernel(const Plan& one, const Plan& other) {
  return one.is_backward == other.is_backward && one.partitions == other.partitions &&
         repays_long_automaton(one) == repays_long_automaton(other);
}

}  // namespace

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

}  // namespace slidestar
