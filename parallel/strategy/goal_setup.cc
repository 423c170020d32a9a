#include "parallel/strategy/goal_setup.h"

#include <algorithm>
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
      linear_conflict_(canonical_.puzzle()) {
  if (!goal_.is_whole()) goal_set_.emplace(goal_, canonical_.goal().size());
}

Problem GoalSetup::problem(const Board& board) const {
  return goal_set_ ? canonical_.problem(numbered_board(goal_set_->near_arrangement(board))) : canonical_.problem(board);
}

GoalSetup& GoalSetup::for_arrangements(int blank_home) {
  std::unique_ptr<GoalSetup>& setup = arrangements_setups_[blank_home];
  if (setup) return *setup;
  const Board solved = numbered_goal({canonical_.goal().size(), blank_home});
  Options options;
  options.goal = Goal(solved);
  setup = std::make_unique<GoalSetup>(solved, options, store_);
  return *setup;
}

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

std::string GoalSetup::best_allowed_preset() {
  if (!store_.limits_builds() || !can_have_pdbs(canonical_.puzzle().size)) return "default";
  // Planning the candidates of a larger board takes long, only to find that they need a gigabyte.
  if (canonical_.puzzle().size.cells() > kCellsOfQuickBoards) return "small";
  const std::vector<std::string> presets = preset_names(canonical_.puzzle());
  for (const char* const name : {"default", "6-6-3"}) {
    if (std::ranges::count(presets, name) == 0) continue;
    if (store_.may_build_unasked(store_.build_cost(store_.entry(choose_partitions(canonical_, name))))) return name;
  }
  return "small";
}

PdbStore::Entry& GoalSetup::pdbs() {
  if (pdbs_ != nullptr) return *pdbs_;
  PartitionChoice choice = choose_partitions(canonical_, partition_.empty() ? best_allowed_preset() : partition_);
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
  method.check_goal(goal);
  goal.require_tiles_of(board);
  // In the completion of a partial goal, the blank's home may depend on the board.
  const auto completed = goal.is_partial() ? std::optional(completion(goal, board).goal) : std::nullopt;
  auto setup = std::ranges::find_if(newest_first_, [&](const auto& each) {
    return each->serves(board.size(), options) && (!completed || completed == each->canonical().goal());
  });
  if (setup == newest_first_.end()) {
    if (newest_first_.size() == kSetupsKept) newest_first_.pop_back();
    Board solved = completed ? *completed : completion(goal, board).goal;
    setup = newest_first_.insert(newest_first_.begin(), std::make_shared<GoalSetup>(std::move(solved), options, store));
  }
  if (method.requires_pdbs()) (*setup)->pdbs();
  return *setup;
}

}  // namespace slidestar
