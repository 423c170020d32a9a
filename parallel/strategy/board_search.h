// One board from the question to its Result: checks it, steps its Strategy, and replays the answer.
#pragma once

#include <memory>
#include <optional>
#include <stdexcept>
#include <string>

#include "parallel/strategy/predecessor.h"
#include "parallel/strategy/strategy.h"

namespace slidestar {

SolverContext& context_of(const Solver& solver);

/// For what was thrown because the options do not suit a board whose goal fits.
Cause cause_of(const std::invalid_argument& unsuitable);

/// One thread must make all calls, inside the solver's arena and isolated.
class BoardSearch {
 public:
  /// The options must be consistent, and they, the board and the solver must outlive the search.
  BoardSearch(const Board& board, const Options& options, SolverContext& solver,
              std::optional<Predecessor> predecessor = std::nullopt, WorkScheduler* scheduler = nullptr);

  /// True from the start if the board is invalid or unsolvable.
  [[nodiscard]] bool has_ended() const { return has_ended_; }
  /// Throws TablesUnavailable.
  void step() {
    std::optional<Ending> ending = strategy_->step();
    if (predecessor_ && !ending) ending = strategy_->end_at_lower_bound(predecessor_->distance);
    if (ending) {
      ending_ = ending;
      has_ended_ = true;
    }
  }
  /// Steps until it has ended.
  void run() {
    while (!has_ended_) step();
  }
  /// See Strategy.
  [[nodiscard]] bool takes_turns() const { return !has_ended_ && strategy_->takes_turns(); }
  /// Only if it had not ended from the start.
  void set_share_of_thread(double share, Clock::time_point now) { strategy_->set_share_of_thread(share, now); }
  /// Once it has ended.
  [[nodiscard]] Result take_result();

 private:
  const Board& board_;
  const Options& options_;
  SolverContext& solver_;
  const std::optional<Predecessor> predecessor_;
  std::shared_ptr<GoalSetup> setup_;
  Cause cause_ = Cause::kNone;  ///< Set if the board does not suit the options. There is no strategy then.
  std::string error_;
  Problem problem_;
  std::optional<Strategy> strategy_;
  std::optional<Ending> ending_;
  bool has_ended_ = true;
};

}  // namespace slidestar
