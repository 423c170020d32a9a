// The searches that run on the kernel: for one shortest solution, and for all of them.
#pragma once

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

/// Passes each solution of `length` moves to `sink` once. `length` must be the optimal length, and not 0.
std::unique_ptr<Search> make_pdb_listing(const Problem& problem, const PdbCollection& pdbs, const Plan& plan,
                                         const SearchContext& context, int length, const SolutionSink& sink);

}  // namespace slidestar
