#include "parallel/strategy/table_policy.h"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "pdb/partitions/planner.h"

namespace slidestar {
namespace {

bool is_in_reach(Size size, const Goal& goal, const Method& method) {
  constexpr int kCellsInReachWithoutPdbs = 10;
  constexpr int kCellsInReachOfMulti = 16;
  constexpr int kTilesInReachOfPartialGoal = 5;  // On up to kMaxPdbCells.
  if (goal.is_partial() && size.cells() <= kMaxPdbCells) {
    const auto is_named = [](int tile) { return tile > 0; };
    if (std::ranges::count_if(goal.tiles(size), is_named) <= kTilesInReachOfPartialGoal) return true;
  }
  if (method.is_variant()) return size.cells() <= kCellsInReachOfMulti;
  const bool may_have_pdbs = method.requires_pdbs() || method.may_choose_heuristic;
  return size.cells() <= (may_have_pdbs ? kCellsInReachOfPdbs : kCellsInReachWithoutPdbs);
}

}  // namespace

void TablePolicy::count_nodes(std::uint64_t total) {
  constexpr std::uint64_t kWorthSharing = 1000;  // All threads write to an entry's counter, so easy boards save up.
  if (total <= counted_nodes_) return;
  const std::uint64_t fresh = total - std::exchange(counted_nodes_, total);
  GoalSetup& setup = board_.setup;
  if (entry_ != nullptr) {
    if (has_next_stage()) setup.candidate_pdbs()->nodes_without += fresh;
    if (!may_copy()) return;
    entry_->nodes_with += fresh;
    board_.clock.exclude_wait(copy_to_huge_pages_if_due());
  } else if (stage_ == Stage::kTinyBoard) {
    setup.tiny_board_nodes += fresh;
  } else if (stage_ == Stage::kProbe && may_pdbs_help()) {
    setup.probe_nodes += fresh;
    if (setup.probe_nodes >= kWorthSharing) setup.pdbs().nodes_without += std::exchange(setup.probe_nodes, 0);
  }
}

void TablePolicy::warn_if_out_of_reach() const {
  const Method& method = board_.method;
  const Size size = board_.setup.canonical().goal().size();
  const bool ends_in_time = method.task == Method::Task::kBestInTime || is_in_hurry();
  if (ends_in_time || is_in_reach(size, board_.options.goal, method)) return;
  const char* const task = method.is_textbook  ? "this search"
                           : method.factor > 1 ? "a solution so near the shortest"
                                               : "a shortest solution";
  const std::string warning =
      fmt::format("A {} board may be out of reach: {} can take hours or far longer.", size.to_string(), task);
  if (method.is_variant() || size.cells() > kCellsInReachOfPdbs) {
    board_.solver.warn_once({Notice::Kind::kOutOfReach, warning});
  } else {
    board_.solver.warn_once(
        {Notice::Kind::kSlowMethod, warning + " The default algorithm and heuristic are far faster."});
  }
}

void TablePolicy::tell_of_failure(const char* how, const TablesUnavailable& failure) const {
  board_.solver.advise_once(
      {Notice::Kind::kWeakerTables, fmt::format("The search goes on {}: {}", how, failure.what())});
}

// ---- Stages

Stage TablePolicy::first_stage() const {
  const Method& method = board_.method;
  const Size size = board_.problem.puzzle.size;
  if (method.requires_pdbs()) return Stage::kDefaultPartitions;
  if (!method.may_choose_heuristic) return Stage::kNamedHeuristic;
  if (size.cells() <= ExactDistances::kMostCells) {
    return method.may_use_exact_distances ? Stage::kTinyBoard : Stage::kNamedHeuristic;
  }
  if (!can_have_pdbs(size)) return Stage::kNamedHeuristic;
  return board_.setup.pdbs().loaded() != nullptr ? Stage::kDefaultPartitions : Stage::kProbe;
}

bool TablePolicy::try_enter(Stage stage) {
  constexpr std::uint64_t kNodesWorthExactDistances = 500'000;  // As long as computing them takes.
  stage_ = stage;
  is_next_stage_due_ = false;
  if (stage == Stage::kDefaultPartitions) {
    // The candidates' configuration has the same default partitions, and backward ones too.
    PdbStore::Entry* const candidates = board_.setup.candidate_pdbs();
    return try_load(candidates != nullptr && candidates->loaded() != nullptr ? *candidates : board_.setup.pdbs());
  }
  if (stage == Stage::kPlanned) return try_load_candidates();
  if (stage == Stage::kTinyBoard && board_.setup.tiny_board_nodes >= kNodesWorthExactDistances) {
    heuristic_ = &board_.setup.exact_distances();
    board_.result.heuristic = Heuristic::kPatternDatabase;  // They are a database of all the tiles.
  } else {
    heuristic_ = board_.setup.heuristic(board_.method.heuristic);
  }
  return true;
}

// A slow disk may take far longer than expected. A board in a hurry then gives up, and tries no further tables.
void TablePolicy::wait_for_tables(absl::FunctionRef<void(const std::stop_token&)> load) {
  const Clock::time_point start = Clock::now();
  if (is_in_hurry()) {
    std::stop_source stop;
    const auto request_stop = [&] { stop.request_stop(); };
    const Alarm alarm(2 * seconds_for_tables_);
    const std::stop_callback on_alarm(alarm.token(), request_stop);
    const std::stop_callback on_cancel(board_.options.cancel, request_stop);
    load(stop.get_token());
    if (stop.stop_requested()) seconds_for_tables_ = 0;
  } else {
    load(board_.options.cancel);
  }
  board_.clock.exclude_wait(seconds_since(start));
}

bool TablePolicy::try_load(PdbStore::Entry& entry) {
  board_.result.heuristic = Heuristic::kPatternDatabase;
  if (entry.loaded() == nullptr && !board_.options.cancel.stop_requested()) {
    PdbStore& store = board_.solver.store;
    if (!board_.method.requires_pdbs() && store.build_cost(entry).disk_bytes > 0) warn_if_out_of_reach();
    wait_for_tables([&](const std::stop_token& stop) { store.load(entry, stop); });
  }
  if (entry.loaded() == nullptr) return false;
  entry_ = &entry;
  heuristic_ = &entry.loaded()->forward_kernel().heuristic();
  return true;
}

bool TablePolicy::try_load_candidates() {
  constexpr std::size_t kBytesOfUsualSearch = std::size_t{256} << 20;  // IDA* seldom fills its budget.
  PdbStore::Entry& candidates = *board_.setup.candidate_pdbs();
  const std::size_t search_bytes = std::min(board_.solver.budget.limit(), kBytesOfUsualSearch);
  try {
    if (candidates.loaded() == nullptr && !board_.solver.store.fits_memory(candidates, search_bytes)) {
      throw TablesUnavailable("the others do not fit the memory");
    }
    return try_load(candidates);
  } catch (const TablesUnavailable& failure) {
    tell_of_failure("with fewer tables", failure);
    stage_ = Stage::kDefaultPartitions;
    lacks_candidates_ = true;
    return true;
  }
}

bool TablePolicy::has_next_stage() const {
  if (stage_ == Stage::kDefaultPartitions) return !lacks_candidates_ && board_.setup.candidate_pdbs() != nullptr;
  return stage_ == Stage::kProbe;
}

std::uint64_t TablePolicy::allowance(std::uint64_t generated) const {
  if (!has_next_stage()) return kNoNodeLimit;
  return stage_ == Stage::kProbe ? probe_allowance(generated) : allowance_before_planning(generated);
}

// The candidates' databases are due once all searches that did without them have taken a share of what they cost. For a
// build that share is small, because the next runs gain from it too.
std::uint64_t TablePolicy::allowance_before_planning(std::uint64_t generated) const {
  constexpr std::uint64_t kNodesBetweenLooks = 1'000'000;  // A shorter search is not worth finding the cost.
  constexpr double kNodesPerCoreSecond = 40e6;
  PdbStore::Entry& candidates = *board_.setup.candidate_pdbs();
  if (const PdbCollection* const loaded = candidates.loaded()) return nodes_worth_a_plan(loaded->config());
  if (generated < kNodesBetweenLooks) return kNodesBetweenLooks;
  const int threads = board_.solver.threads;
  const BuildCost& cost = board_.solver.store.build_cost(candidates);
  if (!cost.is_within(seconds_for_tables_, threads)) return kNoNodeLimit;
  if (scheduler_ != nullptr && scheduler_->is_shared()) return generated;
  const double share = cost.disk_bytes > 0 ? 1.0 / 10 : 1.0 / 4;
  const double due = share * cost.seconds(threads) * threads * kNodesPerCoreSecond;
  return static_cast<double>(candidates.nodes_without) >= due ? generated : generated + kNodesBetweenLooks;
}

// On a large board the databases rarely speed up the search for a solution within a factor.
bool TablePolicy::may_pdbs_help() const {
  return board_.method.task != Method::Task::kWithinFactor || board_.problem.puzzle.size.cells() <= kCellsInReachOfPdbs;
}

// A probe may use a twentieth of what building or loading the pattern databases would cost, counted in nodes. Once all
// probes together have used the full cost, each gets only enough for a shallow board. Finding that cost takes
// milliseconds, so it waits until the probe has `generated` the least that it would be allowed.
std::uint64_t TablePolicy::probe_allowance(std::uint64_t generated) const {
  constexpr double kNodesPerSecond = 15e6;
  constexpr std::uint64_t kProbesWorthOneLoad = 20;
  constexpr std::uint64_t kShallow = 10'000;  // Under a millisecond.
  constexpr std::uint64_t kQuickLoad = 50'000;
  constexpr std::uint64_t kSlowLoad = 1'000'000;
  constexpr std::uint64_t kLastResort = 50'000'000;
  if (!may_pdbs_help()) return kLastResort;
  const int threads = board_.solver.threads;
  const std::uint64_t earlier = board_.setup.pdbs().nodes_without;
  const int cells = board_.problem.puzzle.size.cells();
  std::uint64_t allowance = cells <= kCellsOfQuickBoards ? kQuickLoad : kSlowLoad;
  if (is_in_hurry() && cells <= kCellsInReachOfPdbs) allowance = kShallow;  // Its turn may be too short for more.
  if (generated >= allowance || earlier > allowance * kProbesWorthOneLoad) {
    const BuildCost& cost = board_.solver.store.build_cost(board_.setup.pdbs());
    const auto build_in_nodes = static_cast<std::uint64_t>(cost.core_seconds / threads * kNodesPerSecond);
    if (!cost.is_within(seconds_for_tables_, threads)) return kNoNodeLimit;
    if (cost.disk_bytes > 0) allowance = kSlowLoad + build_in_nodes / kProbesWorthOneLoad;
  }
  return earlier > allowance * kProbesWorthOneLoad ? kShallow : allowance;
}

// ---- Long searches

// Moves to the large databases if they are stored and a bound of so many nodes repays loading them. They are never
// built unasked: the user hears of them once all the searches that did without them take much longer than building.
const PdbCollection& TablePolicy::pdbs_for_bound(std::uint64_t nodes) {
  constexpr std::uint64_t kNodesWorthLoading = 1'000'000'000;
  constexpr double kNodesPerCoreSecond = 20e6;
  constexpr double kMuchLonger = 3;
  SolverContext& solver = board_.solver;
  PdbStore::Entry* const large = nodes >= kNodesWorthLoading ? board_.setup.large_pdbs() : nullptr;
  if (large == nullptr || large == entry_ || !solver.store.fits_memory(*large, solver.budget.limit())) return *pdbs();
  const BuildCost& cost = solver.store.build_cost(*large);
  if (!cost.is_within(seconds_for_tables_, solver.threads)) return *pdbs();
  if (cost.disk_bytes == 0) {
    try {
      (void)try_load(*large);  // If it is cancelled, so is the search.
    } catch (const TablesUnavailable& failure) {
      tell_of_failure("without the large tables", failure);
    }
    return *pdbs();
  }
  const std::uint64_t so_far = large->nodes_without += nodes;
  if (static_cast<double>(so_far) / kNodesPerCoreSecond > kMuchLonger * cost.core_seconds) {
    solver.advise_once(
        {Notice::Kind::kLargeTablesWouldHelp,
         "Searches as long as this would be faster with the large tables, and use them once they are stored. "
         "Building them takes " +
             cost.in_words() + '.'});
  }
  return *pdbs();
}

// Copying takes about as long as loading.
bool TablePolicy::may_copy() const {
  return entry_->awaits_copy() && BuildCost{.stored_bytes = entry_->bytes()}.is_within(seconds_for_tables_, 1);
}

double TablePolicy::copy_to_huge_pages_if_due() const {
  // Copying this many costs about what huge pages save on one node. A plan reads only a few of the candidates' tables.
  const std::uint64_t bytes_per_node = entry_ != nullptr && entry_ != &board_.setup.pdbs() ? 50 : 200;
  if (entry_ == nullptr || !may_copy() || entry_->nodes_with < entry_->bytes() / bytes_per_node) return 0;
  const Clock::time_point start = Clock::now();
  board_.solver.store.copy_to_huge_pages(*entry_);
  return seconds_since(start);
}

// ---- Variants

VariantLadder& TablePolicy::open_ladder() {
  ladder_ = board_.solver.store.ladder({board_.problem.puzzle.size, board_.options.metric, board_.setup.target()});
  board_.result.heuristic = Heuristic::kManhattan;
  return *ladder_;
}

// A rung is due once the searches have taken a share of the time that it costs. That share is small for a whole goal
// that is in reach, because a size has only a few kinds of those, and so the next runs gain from it too.
std::size_t TablePolicy::due_rung() const {
  constexpr double kNodesPerSecond = 20e6;
  constexpr std::uint64_t kLeastNodes = 2000;  // A board that is a few moves from its goal gets no database.
  const bool is_usual = !board_.method.has_goal_set && ladder_->variant().size.cells() <= kCellsOfQuickBoards;
  const double share = is_usual ? 1.0 / 50 : 1.0 / 2;
  const int threads = board_.solver.threads;
  const std::uint64_t nodes = ladder_->nodes();
  if (nodes < kLeastNodes) return 0;
  for (std::size_t rung = ladder_->top(); rung > 0; --rung) {
    const BuildCost& cost = ladder_->cost(rung);
    const bool is_repaid = nodes >= static_cast<std::uint64_t>(share * cost.seconds(threads) * kNodesPerSecond);
    const bool is_allowed = board_.solver.store.may_build_unasked(cost) && cost.is_within(seconds_for_tables_, threads);
    if (is_repaid && is_allowed && !ladder_->has_failed(rung)) return rung;
  }
  return 0;
}

void TablePolicy::climb_if_due() {
  if (const std::size_t rung = due_rung(); rung > ladder_->reached()) {
    if (ladder_->cost(rung).disk_bytes > 0) warn_if_out_of_reach();
    wait_for_tables([&](const std::stop_token& stop) {
      try {
        ladder_->climb_to(rung, stop);
      } catch (const TablesUnavailable& failure) {
        tell_of_failure("with smaller tables", failure);
      }
    });
  }
  if (!ladder_->lookups().empty()) board_.result.heuristic = Heuristic::kPatternDatabase;
}

}  // namespace slidestar
