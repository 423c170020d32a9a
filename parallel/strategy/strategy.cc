#include "parallel/strategy/strategy.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "core/search/ida.h"
#include "parallel/astar/a_star.h"
#include "parallel/astar/best_first.h"
#include "parallel/beam/beam_search.h"
#include "parallel/ida/pdb_search.h"
#include "parallel/ida/planned_search.h"
#include "parallel/strategy/options.h"
#include "parallel/variant/variant_search.h"

namespace slidestar {
namespace {

constexpr std::uint64_t kNoNodeLimit = UINT64_MAX;
/// About as long as the first plan takes.
constexpr std::uint64_t kNodesBeforePlanning = 1'000'000;

std::unique_ptr<Search> make_ida(const Problem& problem, AnyHeuristic heuristic, const auto&... rest) {
  const auto make = [&]<class Heuristic>(const Heuristic* chosen) -> std::unique_ptr<Search> {
    return std::make_unique<Ida<Heuristic>>(problem, *chosen, rest...);
  };
  return std::visit(make, heuristic);
}

Evaluation evaluation_of(const Options& options) {
  if (options.algorithm == Algorithm::kDepthFirst) return {.g_weight = -1};
  if (options.algorithm == Algorithm::kGreedy) return {.g_weight = 0};
  return {.h_weight = options.weight};
}

/// Whether the shortest solution is sought by IDA* on the kernel, once there are pattern databases.
bool suits_kernel(const Options& options) {
  return !uses_queue(options) && !is_textbook(options) && !is_traced(options);
}

Notice going_on(const std::string& how, const TablesUnavailable& failure) {
  return {Notice::Kind::kWeakerTables, "The search goes on " + how + ": " + failure.what()};
}

}  // namespace

// ---- The policy

Strategy::Stage Strategy::first_stage() {
  const Size size = problem_.puzzle.size;
  if (options_.best_in_seconds > 0) return Stage::kBestIn;
  if (is_variant(options_)) return Stage::kVariant;
  if (requires_pdbs(options_)) return Stage::kDefaultPartitions;
  if (!may_choose_heuristic(options_)) return Stage::kNamedHeuristic;
  if (size.cells() <= ExactDistances::kMostCells) {
    return options_.algorithm == Algorithm::kAuto ? Stage::kTinyBoard : Stage::kNamedHeuristic;
  }
  if (!can_have_pdbs(size)) return Stage::kNamedHeuristic;
  return setup_.pdbs().loaded() != nullptr ? Stage::kDefaultPartitions : Stage::kProbe;
}

// A board must not hold up the other with a wait for the databases, their copy in huge pages, or the memory that A* and
// beam search lease.
bool Strategy::suits_turns() {
  return options_.within == 1 && suits_kernel(options_) && first_stage() == Stage::kDefaultPartitions &&
         setup_.pdbs().is_ready() && setup_.pdbs().loaded()->forward_kernel().has_short_trees();
}

// Sets the heuristic, and starts a search with it.
std::optional<Ending> Strategy::enter(Stage stage) {
  stage_ = stage;
  if (stage == Stage::kVariant) {
    if (problem_.meets(setup_.target())) {
      outcome_.path.emplace();
      return Ending::kSolved;
    }
    ladder_ = solver_.store.ladder({problem_.puzzle.size, options_.metric, setup_.target()}, solver_.threads);
    heuristic_name_ = Heuristic::kManhattan;
  } else if (stage == Stage::kDefaultPartitions) {
    if (!try_load_pdbs(setup_.pdbs())) return Ending::kCancelled;
  } else if (stage == Stage::kTinyBoard && setup_.exact_distances() != nullptr) {
    heuristic_name_ = Heuristic::kPatternDatabase;  // Exact distances are a database of all the tiles.
  }
  heuristic_ = pdbs_ != nullptr ? &pdbs_->forward_kernel().heuristic() : setup_.heuristic(heuristic_name_);
  within_ = {};
  start_search();
  return std::nullopt;
}

// The nodes that a search may generate before the board moves on to the next stage.
std::uint64_t Strategy::stage_node_limit(std::uint64_t generated) {
  if (purpose_ == Purpose::kBeam) return kNoNodeLimit;
  if (stage_ == Stage::kProbe) return probe_allowance(generated);
  const bool runs_on_kernel = purpose_ == Purpose::kListAll || suits_kernel(options_);
  const bool can_plan = stage_ == Stage::kDefaultPartitions && !pdbs_->config().candidates.empty();
  return can_plan && runs_on_kernel ? kNodesBeforePlanning : kNoNodeLimit;
}

Strategy::Purpose Strategy::next_purpose() const {
  if (has_answer()) return Purpose::kListAll;
  return within_.is_beams_turn() || stage_ == Stage::kBestIn ? Purpose::kBeam : Purpose::kOptimal;
}

std::unique_ptr<Search> Strategy::make_search() {
  if (stage_ == Stage::kBestIn) {
    return make_best_in_search(problem_, setup_.target(), options_.metric, options_.best_in_seconds,
                               std::bind_front(&Strategy::prove, this), context_);
  }
  if (purpose_ == Purpose::kBeam) {
    return std::make_unique<BeamSearch>(problem_, setup_.target(), options_.metric, BeamPlan{within_.beam_width()},
                                        context_);
  }
  if (purpose_ == Purpose::kListAll) {  // Whatever found the length, the listing uses the strongest heuristic at hand.
    const int length = outcome_.lower_bound;
    solutions_ = SolutionList(options_.max_listed);
    const SolutionSink sink = [this](const Path& path) { solutions_.add(setup_.canonical().moves(path)); };
    if (pdbs_ != nullptr && length > 0) {
      const Plan plan = stage_ == Stage::kPlanned ? Planner(problem_, *pdbs_).plan_for(length)
                                                  : Plan{.partitions = pdbs_->config().partitions};
      return make_pdb_listing(problem_, *pdbs_, plan, context_, length, sink);
    }
    if (!std::holds_alternative<const ExactDistances*>(heuristic_)) heuristic_ = &setup_.linear_conflict();
    return make_ida(problem_, heuristic_, context_, length, sink);
  }
  if (ladder_)
    return make_variant_search(
        problem_, *ladder_, [this] { climb_if_due(); }, context_);
  if (options_.algorithm == Algorithm::kPlainIda) return make_ida(problem_, heuristic_, context_, IdaRules::kTextbook);
  if (is_textbook(options_)) return make_best_first(problem_, heuristic_, evaluation_of(options_), context_);
  if (uses_queue(options_)) return make_a_star(problem_, heuristic_, context_);
  if (pdbs_ == nullptr || context_.trace) return make_ida(problem_, heuristic_, context_);
  // Only a search that will run to its end is worth a checkpoint or another process's help.
  WorkScheduler* const scheduler = node_limit_ == kNoNodeLimit ? scheduler_ : nullptr;
  if (stage_ != Stage::kPlanned) return std::make_unique<PdbSearch>(problem_, *pdbs_, context_, scheduler);
  const auto choose_pdbs = [this](std::uint64_t nodes) -> const PdbCollection& { return pdbs_for_bound(nodes); };
  return std::make_unique<PlannedSearch>(problem_, *pdbs_, choose_pdbs, context_, scheduler);
}

// Moves to the large databases if they are stored and a bound of so many nodes repays loading them. They are never
// built unasked: the user hears of them once all the searches that did without them take much longer than building.
const PdbCollection& Strategy::pdbs_for_bound(std::uint64_t nodes) {
  constexpr std::uint64_t kNodesWorthLoading = 1'000'000'000;
  constexpr double kNodesPerCoreSecond = 20e6;
  constexpr double kMuchLonger = 3;
  PdbStore::Entry* const large = nodes >= kNodesWorthLoading ? setup_.large_pdbs() : nullptr;
  if (large == nullptr || large == pdbs_entry_ || !solver_.store.fits_memory(*large, solver_.budget.limit())) {
    return *pdbs_;
  }
  const BuildCost& cost = solver_.store.build_cost(*large);
  if (is_in_hurry() && !cost.is_within(seconds_for_tables_, solver_.threads)) return *pdbs_;
  if (cost.disk_bytes == 0) {
    try {
      (void)try_load_pdbs(*large);  // If it is cancelled, so is the search.
    } catch (const TablesUnavailable& failure) {
      solver_.advise_once(going_on("without the large tables", failure));
    }
    return *pdbs_;
  }
  const std::uint64_t so_far = large->nodes_without += nodes;
  if (static_cast<double>(so_far) / kNodesPerCoreSecond > kMuchLonger * cost.core_seconds) {
    solver_.advise_once(
        {Notice::Kind::kLargeTablesWouldHelp,
         "Searches as long as this would be faster with the large tables, and use them once they are stored. "
         "Building them takes " +
             cost.in_words() + '.'});
  }
  return *pdbs_;
}

void Strategy::climb_if_due() {
  if (ladder_->is_climb_due(seconds_for_tables_)) {
    if (ladder_->is_build_due()) monitor_.warn_if_out_of_reach();
    const Clock::time_point start = Clock::now();
    try {
      ladder_->climb(seconds_for_tables_, options_.cancel);
    } catch (const TablesUnavailable& failure) {
      solver_.advise_once(going_on("with smaller tables", failure));
    }
    monitor_.exclude_wait(seconds_since(start));
  }
  if (!ladder_->lookups().empty()) heuristic_name_ = Heuristic::kPatternDatabase;
}

SearchOutcome Strategy::prove(const ProofTurn& turn) {
  std::stop_source stop;
  const auto request_stop = [&] { stop.request_stop(); };
  const std::stop_callback on_alarm(turn.stop, request_stop);
  const std::stop_callback on_cancel(options_.cancel, request_stop);
  Options options;
  options.goal = options_.goal;
  options.metric = options_.metric;
  options.timeout_seconds = turn.seconds;
  options.cancel = stop.get_token();
  options.on_progress = [&, before = reported_nodes_](const Progress& progress) {
    (void)poll({progress.lower_bound, before + progress.generated});
    if (progress.lower_bound >= turn.length) request_stop();
  };
  Strategy proof(problem_, options, setup_, solver_, nullptr, turn.seconds_for_tables);
  try {
    while (!proof.step()) {
      if (proof.outcome().lower_bound >= turn.length) request_stop();
    }
  } catch (const TablesUnavailable& failure) {
    solver_.advise_once(going_on("without tables", failure));
  }
  heuristic_name_ = proof.heuristic();
  return proof.outcome();
}

// A search has ended after `generated` nodes. Starts the next one, or returns how the board ends.
std::optional<Ending> Strategy::move_on(Ending ending, std::uint64_t generated) {
  if (stage_ == Stage::kBestIn) return ending;
  if (options_.all_solutions ? purpose_ == Purpose::kListAll && ending == Ending::kSolved : has_answer()) {
    return Ending::kSolved;
  }
  if (ending == Ending::kCancelled || ending == Ending::kTimeLimit) return ending;

  std::optional<Ending> limit;  // Set if this stage can do no more.
  if (options_.within > 1) {
    limit = within_.advance(ending);
  } else if (ending != Ending::kSolved) {
    limit = ending;
  }
  const bool is_over_allowance = generated >= allowance_;
  if (stage_ == Stage::kProbe && (is_over_allowance || limit)) return enter(Stage::kDefaultPartitions);
  if (is_over_allowance) return enter(Stage::kPlanned);
  if (!limit) start_search();
  return limit;
}

// A probe may use a twentieth of what building or loading the pattern databases would cost, counted in nodes. Once all
// probes together have used the full cost, each gets only enough for a shallow board. Finding that cost takes
// milliseconds, so it waits until the probe has `generated` the least that it would be allowed.
std::uint64_t Strategy::probe_allowance(std::uint64_t generated) {
  constexpr double kNodesPerSecond = 15e6;
  constexpr std::uint64_t kProbesWorthOneLoad = 20;
  constexpr std::uint64_t kShallow = 10'000;  // Under a millisecond.
  constexpr std::uint64_t kQuickLoad = 50'000;
  constexpr std::uint64_t kSlowLoad = 1'000'000;
  const int cells = problem_.puzzle.size.cells();
  // On a large board the databases rarely speed up --within.
  if (options_.within > 1 && cells > kCellsInReachOfPdbs) return 50'000'000;
  const std::uint64_t earlier = setup_.pdbs().nodes_without;
  std::uint64_t allowance = cells <= 16 ? kQuickLoad : kSlowLoad;
  if (generated >= allowance || earlier > allowance * kProbesWorthOneLoad) {
    const BuildCost& cost = solver_.store.build_cost(setup_.pdbs());
    const auto build_in_nodes = static_cast<std::uint64_t>(cost.core_seconds / solver_.threads * kNodesPerSecond);
    if (!cost.is_within(seconds_for_tables_, solver_.threads)) return kNoNodeLimit;
    if (cost.disk_bytes > 0) allowance = kSlowLoad + build_in_nodes / kProbesWorthOneLoad;
  }
  return earlier > allowance * kProbesWorthOneLoad ? kShallow : allowance;
}

// ---- Running the searches

Strategy::Strategy(const Problem& problem, const Options& options, GoalSetup& setup, SolverContext& solver,
                   WorkScheduler* scheduler, double seconds_for_tables)
    : problem_(problem),
      options_(options),
      setup_(setup),
      solver_(solver),
      scheduler_(scheduler),
      seconds_for_tables_(seconds_for_tables),
      monitor_(setup.canonical().goal().size(), options, is_in_hurry() ? nullptr : &solver.warn_once),
      context_{is_textbook(options) || options.heuristic == Heuristic::kEuclidean ? setup.textbook_operators()
                                                                                  : setup.operators(),
               solver.budget, [this](const SearchProgress& progress) { return poll(progress); }},
      heuristic_name_(named_heuristic(options)) {
  context_.wait_if_paused = [this] {
    if (pdbs_ != nullptr) solver_.store.note_use(*pdbs_entry_, 0);
  };
  if (!is_traced(options)) return;
  context_.trace = [this](auto tiles, int g, double h, std::uint64_t queue) {
    options_.on_trace({setup_.canonical().board(tiles), g, h, evaluation_of(options_).f(g, h), queue});
  };
}

std::optional<Ending> Strategy::end_search(Ending ending) {
  const SearchOutcome& latest = search_->outcome();
  if (ending == Ending::kMemoryLimit && lease_->was_shared()) {  // Retry alone, and do not count this try.
    monitor_.exclude_wait(monitor_.seconds() - started_at_);
    start_search(BudgetSharing::kExclusive);
    return std::nullopt;
  }
  if (latest.path && (!outcome_.path || latest.path->size() < outcome_.path->size())) outcome_.path = latest.path;
  outcome_.max_queue = std::max(outcome_.max_queue, latest.max_queue);
  const NodeCounts nodes = latest.nodes;
  search_.reset();
  lease_.reset();
  outcome_.nodes += nodes;
  report_nodes(outcome_.nodes.generated);
  return move_on(ending, nodes.generated);
}

bool Strategy::has_answer() const {
  return outcome_.path && accepts(options_, length_in(options_.metric, *outcome_.path), outcome_.lower_bound);
}

bool Strategy::try_load_pdbs(PdbStore::Entry& entry) {
  heuristic_name_ = Heuristic::kPatternDatabase;
  if (entry.loaded() == nullptr && !options_.cancel.stop_requested()) {
    const Clock::time_point start = Clock::now();
    if (!requires_pdbs(options_) && solver_.store.build_cost(entry).disk_bytes > 0) monitor_.warn_if_out_of_reach();
    solver_.store.load(entry, options_.cancel);
    monitor_.exclude_wait(seconds_since(start));
  }
  if (entry.loaded() == nullptr) return false;
  pdbs_entry_ = &entry;
  pdbs_ = entry.loaded();
  return true;
}

void Strategy::start_search(BudgetSharing::Access access) {
  search_.reset();
  lease_.reset();
  purpose_ = next_purpose();
  set_node_limit(0);
  if (purpose_ == Purpose::kBeam || (purpose_ == Purpose::kOptimal && uses_queue(options_))) {
    started_at_ = monitor_.seconds();
    // A traced search runs alone from the start, because a second try would repeat the trace.
    lease_.emplace(solver_.budget_sharing, context_.trace ? BudgetSharing::kExclusive : access);
    monitor_.exclude_wait(monitor_.seconds() - started_at_);
  }
  search_ = make_search();
}

void Strategy::set_node_limit(std::uint64_t generated) {
  node_limit_ = allowance_ = stage_node_limit(generated);
  if (purpose_ == Purpose::kOptimal && options_.within > 1) {
    node_limit_ = std::min(allowance_, within_.optimal_search_nodes());
  }
}

std::optional<Ending> Strategy::poll(const SearchProgress& progress) {
  const std::uint64_t total = outcome_.nodes.generated + progress.generated;
  report_nodes(total);
  const int lower_bound = std::max(progress.lower_bound, outcome_.lower_bound);
  if (const auto ending = monitor_.poll({lower_bound, total, progress.fraction})) return ending;
  if (progress.generated >= allowance_) set_node_limit(progress.generated);  // A probe may get more.
  return progress.generated >= node_limit_ ? std::optional(Ending::kNodeLimit) : std::nullopt;
}

// Adds the new nodes to the counter by which the store or the GoalSetup decides what is worth preparing.
void Strategy::report_nodes(std::uint64_t total) {
  if (total <= reported_nodes_) return;
  const std::uint64_t fresh = total - std::exchange(reported_nodes_, total);
  if (pdbs_ != nullptr) {
    if (!is_in_hurry()) monitor_.exclude_wait(solver_.store.note_use(*pdbs_entry_, fresh));
  } else if (stage_ == Stage::kProbe) {
    if (options_.within == 1 || problem_.puzzle.size.cells() <= kCellsInReachOfPdbs) setup_.count_probe(fresh);
  } else if (stage_ == Stage::kTinyBoard) {
    setup_.count_tiny_search(fresh);
  }
}

}  // namespace slidestar
