// When tables repay loading, building or copying.
//
// An easy board must not wait for tables, and a batch of a thousand easy ones must not do without them. So all boards
// add their nodes to counters that outlast them: in the PdbStore's entries, the VariantLadder and the GoalSetup. Those
// classes only count and load. Every decision is made here, by comparing a counter with a cost.
#pragma once

#include <absl/functional/function_ref.h>

#include <cmath>
#include <cstdint>
#include <memory>

#include "parallel/ida/work_scheduler.h"
#include "parallel/strategy/posed_board.h"
#include "pdb/heuristic.h"
#include "pdb/storage/store.h"

namespace slidestar {

inline constexpr std::uint64_t kNoNodeLimit = UINT64_MAX;

/// Where the heuristic comes from. A board moves from kProbe to kDefaultPartitions, and on to kPlanned.
enum class Stage {
  kNamedHeuristic,     ///< One that needs no table, to the end.
  kTinyBoard,          ///< Linear conflict, or exact distances once enough tiny boards have been searched.
  kProbe,              ///< Linear conflict, briefly, which spares a shallow board the wait for the databases.
  kDefaultPartitions,  ///< Pattern databases.
  kPlanned,            ///< Pattern databases, with a direction and partitions that are planned for each bound.
};

/// The policy as it applies to one board, with the tables that it has given that board. It takes its waits off the
/// board's clock, and names the heuristic in the board's result.
class TablePolicy {
 public:
  /// With finite `seconds_for_tables` it is in a hurry: it loads and copies no tables that are expected to take longer,
  /// and stores none. `scheduler` may be null.
  TablePolicy(PosedBoard& board, const WorkScheduler* scheduler, double seconds_for_tables)
      : board_(board), scheduler_(scheduler), seconds_for_tables_(seconds_for_tables) {}

  [[nodiscard]] double seconds_for_tables() const { return seconds_for_tables_; }
  [[nodiscard]] bool is_in_hurry() const { return std::isfinite(seconds_for_tables_); }
  /// Takes all that the board has generated so far.
  void count_nodes(std::uint64_t total);

  /// Loads nothing.
  [[nodiscard]] Stage first_stage() const;
  /// Loads or builds what the stage needs. False if that is cancelled. Throws TablesUnavailable, except that a board
  /// that cannot get the tables for Stage::kPlanned stays in the stage before for good.
  [[nodiscard]] bool try_enter(Stage stage);
  [[nodiscard]] Stage stage() const { return stage_; }
  [[nodiscard]] AnyHeuristic heuristic() const { return heuristic_; }
  /// Null before Stage::kDefaultPartitions.
  [[nodiscard]] const PdbCollection* pdbs() const { return entry_ == nullptr ? nullptr : entry_->loaded(); }

  [[nodiscard]] bool has_next_stage() const;
  /// The nodes that one search may generate before it must ask again. The next stage is due only when the answer is no
  /// more than what the search has `generated`.
  [[nodiscard]] std::uint64_t allowance(std::uint64_t generated = 0) const;
  void note_allowance_spent() { is_next_stage_due_ = true; }
  [[nodiscard]] bool is_next_stage_due() const { return is_next_stage_due_; }

  /// In Stage::kPlanned: the databases for a bound that would take so many nodes with the present ones.
  const PdbCollection& pdbs_for_bound(std::uint64_t nodes);
  /// Returns the seconds of the wait, which other threads of the board may join.
  [[nodiscard]] double copy_to_huge_pages_if_due() const;

  /// A variant has no stages. Its search reads this ladder, and calls climb_if_due() before each step.
  VariantLadder& open_ladder();
  void climb_if_due();

  /// Warns if a board of this size may take hours, whatever its tables.
  void warn_if_out_of_reach() const;
  /// Tells the user that the search goes on, `how`, although it could not get some tables.
  void tell_of_failure(const char* how, const TablesUnavailable& failure) const;

 private:
  void wait_for_tables(absl::FunctionRef<void(const std::stop_token&)> load);
  [[nodiscard]] bool may_copy() const;
  [[nodiscard]] bool try_load(PdbStore::Entry& entry);
  [[nodiscard]] bool try_load_candidates();
  [[nodiscard]] bool may_pdbs_help() const;
  [[nodiscard]] std::uint64_t probe_allowance(std::uint64_t generated) const;
  [[nodiscard]] std::uint64_t allowance_before_planning(std::uint64_t generated) const;
  [[nodiscard]] std::size_t due_rung() const;

  PosedBoard& board_;
  const WorkScheduler* const scheduler_;
  double seconds_for_tables_;
  std::uint64_t counted_nodes_ = 0;
  Stage stage_ = Stage::kNamedHeuristic;
  bool is_next_stage_due_ = false;
  bool lacks_candidates_ = false;  ///< They could be neither loaded nor built.
  AnyHeuristic heuristic_;
  PdbStore::Entry* entry_ = nullptr;
  std::shared_ptr<VariantLadder> ladder_;
};

}  // namespace slidestar
