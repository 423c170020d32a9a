// The searches that run on the kernel: for one shortest solution, with fixed or with planned partitions, and for all.
#pragma once

#include <atomic>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>

#include "parallel/ida/frontier_search.h"
#include "pdb/collection.h"
#include "pdb/partitions/planner.h"

namespace slidestar {

/// A FrontierSearch in the cheaper of the two directions. The backward problem, from the goal to the board, has the
/// same optimal length, but often takes half or twice as many nodes. The choice rests on tree sizes alone, so every
/// process makes the same one; the scheduler is used only after that.
class PdbSearch final : public Search {
 public:
  /// With the default partitions of `pdbs`. `scheduler` may be null.
  PdbSearch(const Problem& problem, const PdbCollection& pdbs, const SearchContext& context, WorkScheduler* scheduler);

  std::optional<Ending> step() override;

 private:
  void choose_direction();
  [[nodiscard]] FrontierSearch& cheaper_direction();
  void commit_to(FrontierSearch& direction);

  WorkScheduler* const scheduler_;
  std::optional<FrontierSearch> forward_;
  std::optional<FrontierSearch> backward_;
  FrontierSearch* current_ = nullptr;  ///< Null if the board is the goal.
  bool is_committed_ = false;
};

/// A long search with candidate partitions. Before each whole iteration it asks its Planner, and if another direction
/// or other partitions are better now, a new FrontierSearch takes over at that bound.
class PlannedSearch final : public Search {
 public:
  /// The collection for a bound that would take so many nodes with the present one. It must outlive the search.
  using ChoosePdbs = std::function<const PdbCollection&(std::uint64_t nodes)>;

  /// The problem must not be solved. `scheduler` may be null.
  PlannedSearch(const Problem& problem, const PdbCollection& pdbs, ChoosePdbs choose_pdbs, const SearchContext& context,
                WorkScheduler* scheduler);

  std::optional<Ending> step() override;

 private:
  void plan_bound(int bound);
  bool poll_while_planning();
  void follow(const Plan& plan, int bound);

  const Problem& problem_;
  const PdbCollection* pdbs_;
  const ChoosePdbs choose_pdbs_;
  const SearchContext& context_;
  WorkScheduler* const scheduler_;
  Planner planner_;
  int planned_bound_ = 0;
  Plan plan_;
  std::unique_ptr<const Kernel> kernel_;
  std::optional<FrontierSearch> search_;

  std::atomic<bool> is_polling_ = false;
  std::atomic<bool> is_stopped_ = false;
  std::optional<Ending> stopped_;
};

/// Passes each solution of `length` moves to `sink` once. `length` must be the optimal length, and not 0.
std::unique_ptr<Search> make_pdb_listing(const Problem& problem, const PdbCollection& pdbs, const Plan& plan,
                                         const SearchContext& context, int length, const SolutionSink& sink);

}  // namespace slidestar
