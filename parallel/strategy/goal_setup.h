// What can be worked out once for all boards of one goal, size and partition. Each thread keeps its own, so that a
// board reaches its search without taking a lock.
#pragma once

#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "core/goal_set.h"
#include "core/problem.h"
#include "parallel/strategy/method.h"
#include "pdb/heuristic.h"
#include "pdb/storage/store.h"
#include "slidestar/solver.h"

namespace slidestar {

class GoalSetup {
 public:
  /// `solved` is the goal's board, or for a goal set that of a completion.
  GoalSetup(Board solved, const Options& options, PdbStore& store);

  [[nodiscard]] bool serves(Size size, const Options& options) const;
  /// For a goal set, that of its completion.
  [[nodiscard]] const Canonical& canonical() const { return canonical_; }
  /// The board must suit the goal, and this setup must be the one for it.
  [[nodiscard]] Problem problem(const Board& board) const;
  [[nodiscard]] const Target& target() const { return target_; }
  /// These two are only for a goal that is not whole. The second serves the arrangements whose blank ends on that cell.
  [[nodiscard]] const GoalSet& goal_set() const { return goal_set_.value(); }
  GoalSetup& for_arrangements(int blank_home);
  [[nodiscard]] const OperatorTable& operators() const { return operators_; }
  /// With these, a search tries the moves in the order U, L, R, D as the user sees them.
  [[nodiscard]] const OperatorTable& textbook_operators();
  [[nodiscard]] const LinearConflict& linear_conflict() const { return linear_conflict_; }
  /// The heuristic of that name, which must be one that needs no table.
  [[nodiscard]] AnyHeuristic heuristic(Heuristic name);
  /// Only for a tiny board. The first call computes them.
  [[nodiscard]] const ExactDistances& exact_distances();
  /// What a search starts with: all of a partition that the user has named, or else the default without its candidates.
  /// Plans nothing. Throws std::invalid_argument if the size cannot have databases, or the partition does not suit it.
  PdbStore::Entry& pdbs();
  /// The same with the candidates. Null if there are none.
  PdbStore::Entry* candidate_pdbs();
  /// What a long search may move on to. Null if the user has named a partition, or the size has no `large` one.
  PdbStore::Entry* large_pdbs();

  // The TablePolicy's counters.
  std::uint64_t tiny_board_nodes = 0;
  std::uint64_t probe_nodes = 0;  ///< Those that are not yet in PdbStore::Entry::nodes_without.

 private:
  std::string best_allowed_preset();

  Goal goal_;
  std::string partition_;
  PdbStore& store_;
  Canonical canonical_;
  Target target_;
  std::optional<GoalSet> goal_set_;
  std::map<int, std::unique_ptr<GoalSetup>> arrangements_setups_;
  OperatorTable operators_;
  LinearConflict linear_conflict_;
  std::map<Heuristic, TileCosts> tile_costs_;
  std::optional<OperatorTable> textbook_operators_;
  std::optional<Euclidean> euclidean_;
  std::optional<ExactDistances> exact_distances_;
  PdbStore::Entry* pdbs_ = nullptr;
  PdbStore::Entry* candidate_pdbs_ = nullptr;
};

/// The setups that one thread has made last.
class RecentSetups {
 public:
  /// Throws std::invalid_argument if the board does not suit the options.
  std::shared_ptr<GoalSetup> setup_for(const Board& board, const Options& options, const Method& method,
                                       PdbStore& store);

 private:
  std::vector<std::shared_ptr<GoalSetup>> newest_first_;
};

}  // namespace slidestar
