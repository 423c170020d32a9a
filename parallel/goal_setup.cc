#include "parallel/goal_setup.h"

#include <algorithm>
#include <utility>

#include "pdb/partitions/presets.h"

namespace slidestar {

GoalSetup::GoalSetup(const Board& board, const Options& options, PdbStore& store)
    : goal_(options.goal),
      partition_(options.partition),
      store_(store),
      canonical_(completion(goal_, board)),
      target_(canonical_.target(goal_)),
      operators_(canonical_.puzzle().size),
      linear_conflict_(canonical_.puzzle()) {}

bool GoalSetup::serves(const Board& board, const Options& options) const {
  return board.size() == canonical_.goal().size() && options.goal == goal_ && options.partition == partition_ &&
         (!goal_.is_partial() || completion(goal_, board) == canonical_.goal());
}

AnyHeuristic GoalSetup::heuristic(Heuristic name) {
  const auto costs = [&](TileCosts (*make)(const Puzzle&)) {
    if (!tile_costs_.contains(name)) tile_costs_.emplace(name, make(canonical_.puzzle()));
    return &tile_costs_.at(name);
  };
  switch (name) {
    case Heuristic::kZero:
      return costs(TileCosts::zero);
    case Heuristic::kMisplaced:
      return costs(TileCosts::misplaced);
    case Heuristic::kManhattan:
      return costs(TileCosts::manhattan);
    case Heuristic::kPatternDatabase:
      return exact_distances();
    case Heuristic::kAuto:
    case Heuristic::kLinearConflict:
      break;
  }
  return &linear_conflict_;
}

const ExactDistances* GoalSetup::exact_distances() {
  constexpr std::uint64_t kCostInNodes = 500'000;
  if (tiny_search_nodes_ < kCostInNodes) return nullptr;
  return exact_distances_ ? &*exact_distances_ : &exact_distances_.emplace(canonical_.puzzle());
}

void GoalSetup::count_probe(std::uint64_t generated) {
  constexpr std::uint64_t kWorthReporting = 1000;
  unreported_probe_nodes_ += generated;
  if (unreported_probe_nodes_ >= kWorthReporting) pdbs().nodes_without += std::exchange(unreported_probe_nodes_, 0);
}

PdbStore::Entry& GoalSetup::pdbs() {
  if (pdbs_ == nullptr) pdbs_ = &store_.entry(choose_partitions(canonical_, partition_));
  return *pdbs_;
}

PdbStore::Entry* GoalSetup::large_pdbs() {
  if (!partition_.empty() || std::ranges::count(preset_names(canonical_.puzzle()), kLargePreset) == 0) return nullptr;
  return &store_.entry(choose_partitions(canonical_, kLargePreset));
}

}  // namespace slidestar
