// A board as it is posed to the searches: its question, its clock, and what it shares with the solver's other boards.
#pragma once

#include <functional>

#include "core/search/search.h"
#include "core/threads/threads.h"
#include "parallel/strategy/budget_sharing.h"
#include "parallel/strategy/goal_setup.h"
#include "parallel/strategy/method.h"

namespace slidestar {

/// What the boards of one Solver share.
struct SolverContext {
  using Tell = std::function<void(const Notice&)>;

  int threads;
  MemoryBudget budget;
  PdbStore store;
  Tell warn_once;
  Tell advise_once = warn_once;
  BudgetSharing budget_sharing{};
  PerThread<RecentSetups> setups{};
};

/// Counts a board's own time, from its construction on.
class BoardClock {
 public:
  [[nodiscard]] double seconds() const { return seconds_at(Clock::now()); }
  /// Takes a wait for tables or memory off the clock.
  void exclude_wait(double seconds) { seconds_before_ -= seconds; }
  /// From `now` on, the clock runs at this fraction of real time.
  void set_pace(double pace, Clock::time_point now) {
    seconds_before_ = seconds_at(now);
    pace_since_ = now;
    pace_ = pace;
  }

 private:
  [[nodiscard]] double seconds_at(Clock::time_point time) const {
    return seconds_before_ + pace_ * std::chrono::duration<double>(time - pace_since_).count();
  }

  double pace_ = 1;
  Clock::time_point pace_since_ = Clock::now();
  double seconds_before_ = 0;
};

struct PosedBoard {
  const Board& start;  ///< As the user gave it.
  const Problem& problem;
  const Options& options;
  const Method method;
  GoalSetup& setup;
  SolverContext& solver;
  Result& result;  ///< For what a SearchOutcome cannot say, such as the heuristic.
  BoardClock& clock;
};

}  // namespace slidestar
