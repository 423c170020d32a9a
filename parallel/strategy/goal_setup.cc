#include "parallel/strategy/goal_setup.h"

#include <fmt/format.h>

#include <algorithm>
#include <stdexcept>
#include <utility>

#include "pdb/partitions/presets.h"

namespace slidestar {

GoalSetup::GoalSetup(Board solved, const Options& options, PdbStore& store)
    : goal_(options.goal),
      partition_(options.partition),
      store_(store),
      canonical_(std::move(solved)),
      target_(canonical_.target(goal_)),
      operators_(canonical_.puzzle().size),
      linear_conflict_(canonical_.puzzle()) {}

bool GoalSetup::serves(Size size, const Options& options) const {
  return size == canonical_.goal().size() && options.goal == goal_ && options.partition == partition_;
}

const OperatorTable& GoalSetup::textbook_operators() {
  if (textbook_operators_) return *textbook_operators_;
  std::array<Move, 4> last_to_first{};
  std::ranges::transform(kMoves, last_to_first.rbegin(), [&](Move move) { return canonical_.image(move); });
  return textbook_operators_.emplace(canonical_.puzzle().size, last_to_first);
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
    case Heuristic::kEuclidean:
      return euclidean_ ? &*euclidean_ : &euclidean_.emplace(canonical_.puzzle());
    case Heuristic::kAuto:
    case Heuristic::kPatternDatabase:
    case Heuristic::kLinearConflict:
      break;
  }
  return &linear_conflict_;
}

const ExactDistances& GoalSetup::exact_distances() {
  return exact_distances_ ? *exact_distances_ : exact_distances_.emplace(canonical_.puzzle());
}

PdbStore::Entry& GoalSetup::pdbs() {
  if (pdbs_ != nullptr) return *pdbs_;
  PartitionChoice choice = choose_partitions(canonical_, partition_);
  if (choice.candidates != Candidates::kNone) candidate_pdbs_ = &store_.entry(choice);
  if (partition_.empty()) choice.candidates = Candidates::kNone;
  pdbs_ = &store_.entry(choice);
  return *pdbs_;
}

PdbStore::Entry* GoalSetup::candidate_pdbs() {
  pdbs();
  return candidate_pdbs_;
}

PdbStore::Entry* GoalSetup::large_pdbs() {
  if (!partition_.empty() || std::ranges::count(preset_names(canonical_.puzzle()), kLargePreset) == 0) return nullptr;
  return &store_.entry(choose_partitions(canonical_, kLargePreset));
}

std::shared_ptr<GoalSetup> RecentSetups::setup_for(const Board& board, const Options& options, const Method& method,
                                                   PdbStore& store) {
  constexpr std::size_t kSetupsKept = 16;  // Every board of a file may bring a goal of its own.
  const Goal& goal = options.goal;
  method.check_goal();
  if (!goal.fits(board.size())) {
    throw std::invalid_argument(
        fmt::format("the board is {}, but the goal is {}", board.size().to_string(), goal.to_string()));
  }
  // The completion of a partial goal depends on the board.
  const std::optional<Board> completed = goal.is_partial() ? std::optional(completion(goal, board)) : std::nullopt;
  auto setup = std::ranges::find_if(newest_first_, [&](const auto& each) {
    return each->serves(board.size(), options) && (!completed || completed == each->canonical().goal());
  });
  if (setup == newest_first_.end()) {
    if (newest_first_.size() == kSetupsKept) newest_first_.pop_back();
    setup = newest_first_.insert(newest_first_.begin(),
                                 std::make_shared<GoalSetup>(completion(goal, board), options, store));
  }
  if (method.requires_pdbs()) (*setup)->pdbs();
  return *setup;
}

}  // namespace slidestar
