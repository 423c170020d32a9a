// A long search with candidate partitions. Before each whole iteration it asks its Planner, and if another direction or
// other partitions are better now, a new FrontierSearch takes over at that bound.
#pragma once

#include <atomic>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>

#include "parallel/ida/frontier_search.h"
#include "pdb/partitions/planner.h"

namespace slidestar {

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

}  // namespace slidestar
