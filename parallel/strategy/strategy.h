// The strategy for one board: which search it gets, with which heuristic, and when it moves on to the next.
#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <memory>
#include <optional>

#include "core/threads/threads.h"
#include "parallel/beam/best_in_search.h"
#include "parallel/beam/within_schedule.h"
#include "parallel/ida/work_scheduler.h"
#include "parallel/strategy/budget_sharing.h"
#include "parallel/strategy/goal_setup.h"
#include "parallel/strategy/monitor.h"
#include "parallel/strategy/solution_list.h"

namespace slidestar {

/// What the boards of one Solver share.
struct SolverContext {
  int threads;
  MemoryBudget budget;
  PdbStore store;
  Monitor::Warn warn_once;
  Monitor::Warn advise_once = warn_once;
  BudgetSharing budget_sharing{};
  PerThread<RecentSetups> setups{};
};

/// Its outcome covers all the searches that the board has had. One thread must make all its steps, in an arena.
class Strategy final : public Search {
 public:
  /// The options must be consistent, and all four arguments must outlive the strategy.
  /// With finite `seconds_for_tables` it is in a hurry: it loads no tables that are expected to take longer, builds and
  /// copies none, and gives no warning.
  Strategy(const Problem& problem, const Options& options, GoalSetup& setup, SolverContext& solver,
           WorkScheduler* scheduler = nullptr, double seconds_for_tables = INFINITY);

  std::optional<Ending> step() override {
    if (!search_) return enter(first_stage());
    const std::optional<Ending> ending = search_->step();
    outcome_.lower_bound = std::max(outcome_.lower_bound, search_->outcome().lower_bound);
    return ending ? end_search(*ending) : std::nullopt;
  }

  /// Between two steps: ends as if cancelled, if it is proved that no solution is shorter than `length`.
  std::optional<Ending> end_at_lower_bound(int length) {
    outcome_.lower_bound = std::max(outcome_.lower_bound, search_->outcome().lower_bound);
    return outcome_.lower_bound >= length ? end_search(Ending::kCancelled) : std::nullopt;
  }

  /// Whether the board should share its thread with another. Its next step is then brief, and waits for nothing.
  [[nodiscard]] bool takes_turns() const { return may_take_turns_ && (!search_ || search_->is_short()); }
  /// From `now` on, the board's clock runs at this fraction of real time.
  void set_share_of_thread(double share, Clock::time_point now) { monitor_.set_pace(share, now); }

  /// The last that was used.
  [[nodiscard]] Heuristic heuristic() const { return heuristic_name_; }
  /// Without the waits for pattern databases and for memory.
  [[nodiscard]] double seconds() const { return monitor_.seconds(); }
  /// With Options::all_solutions.
  [[nodiscard]] SolutionList& solutions() { return solutions_; }

 private:
  /// Where the heuristic comes from. A board moves from kProbe to kDefaultPartitions, and on to kPlanned.
  enum class Stage {
    kNamedHeuristic,     ///< One that needs no table, to the end.
    kTinyBoard,          ///< Linear conflict, or exact distances once enough tiny boards have been searched.
    kProbe,              ///< Linear conflict, briefly, which spares a shallow board the wait for the databases.
    kDefaultPartitions,  ///< Pattern databases.
    kPlanned,            ///< Pattern databases, with a direction and partitions that are planned for each bound.
    kBestIn,             ///< None: beams, and turns of another Strategy for the proof.
    kVariant             ///< The multi-tile metric or a partial goal: ever stronger databases of their own.
  };
  enum class Purpose { kOptimal, kBeam, kListAll };

  [[nodiscard]] Stage first_stage();
  [[nodiscard]] bool suits_turns();
  std::optional<Ending> enter(Stage stage);
  [[nodiscard]] std::uint64_t stage_node_limit(std::uint64_t generated);
  [[nodiscard]] Purpose next_purpose() const;
  [[nodiscard]] std::unique_ptr<Search> make_search();
  const PdbCollection& pdbs_for_bound(std::uint64_t nodes);
  void climb_if_due();
  SearchOutcome prove(const ProofTurn& turn);
  [[nodiscard]] bool is_in_hurry() const { return std::isfinite(seconds_for_tables_); }
  std::optional<Ending> move_on(Ending ending, std::uint64_t generated);

  std::optional<Ending> end_search(Ending ending);
  [[nodiscard]] bool has_answer() const;
  [[nodiscard]] std::uint64_t probe_allowance(std::uint64_t generated);
  [[nodiscard]] bool try_load_pdbs(PdbStore::Entry& entry);
  void start_search(BudgetSharing::Access access = BudgetSharing::kShared);
  void set_node_limit(std::uint64_t generated);
  std::optional<Ending> poll(const SearchProgress& progress);
  void report_nodes(std::uint64_t total);

  const Problem& problem_;
  const Options& options_;
  GoalSetup& setup_;
  SolverContext& solver_;
  WorkScheduler* const scheduler_;
  const double seconds_for_tables_;
  Monitor monitor_;
  SearchContext context_;
  SolutionList solutions_;
  WithinSchedule within_;
  std::uint64_t reported_nodes_ = 0;
  const bool may_take_turns_ = suits_turns();

  // The current stage.
  Stage stage_ = Stage::kNamedHeuristic;
  Heuristic heuristic_name_;
  AnyHeuristic heuristic_;
  const PdbCollection* pdbs_ = nullptr;
  PdbStore::Entry* pdbs_entry_ = nullptr;
  std::shared_ptr<VariantLadder> ladder_;

  // The current search.
  Purpose purpose_ = Purpose::kOptimal;
  std::uint64_t allowance_ = 0;
  std::uint64_t node_limit_ = 0;  ///< The allowance, or less for one turn of --within.
  std::optional<BudgetSharing::Lease> lease_;
  double started_at_ = 0;
  std::unique_ptr<Search> search_;
};

}  // namespace slidestar
