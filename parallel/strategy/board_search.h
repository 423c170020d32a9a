// One board from the question to its Result: checks it, picks its search, steps that, and replays the answer.
// A new search goes into make_search(), or into one of the two functions that it calls: for a task, or for an
// algorithm.
#pragma once

#include <memory>
#include <optional>
#include <stdexcept>

#include "parallel/strategy/board_context.h"

namespace slidestar {

SolverContext& context_of(const Solver& solver);

/// For what was thrown because the options do not suit a board whose goal fits.
Cause cause_of(const std::invalid_argument& unsuitable);

/// Picks and composes the searches of a solvable board. One thread must make it and all its steps, in an arena. Either
/// may wait for tables, and throw TablesUnavailable.
std::unique_ptr<Search> make_search(BoardContext& board);

/// Narrows the search of a board to solutions that are shorter than `length`. It ends with Status::kLimit as soon as
/// its lower bound reaches that.
struct Cutoff {
  int length;
  /// If set, this move, as the user sees it, has led here from a board whose distance is just `length`. The search then
  /// need not try the move back, nor prove that it takes at least `length` - 1 moves.
  std::optional<Move> last_move{};
};

/// One thread must make all calls, inside the solver's arena and isolated.
class BoardSearch {
 public:
  /// The board, the options and the solver must outlive the search.
  BoardSearch(const Board& board, const Options& options, SolverContext& solver,
              std::optional<Cutoff> cutoff = std::nullopt, WorkScheduler* scheduler = nullptr);

  /// True from the start if the board is invalid or unsolvable.
  [[nodiscard]] bool has_ended() const { return has_ended_; }
  /// Throws TablesUnavailable.
  void step() {
    if (!search_) {
      search_ = make_search(*context_);
    } else if (const std::optional<Ending> ending = search_->step()) {
      return end(*ending);
    }
    if (cutoff_ && search_->outcome().lower_bound >= cutoff_->length) end(Ending::kCancelled);
  }
  /// Steps until it has ended.
  void run() {
    while (!has_ended_) step();
  }
  /// Whether the board should share its thread with another. Its next step is then brief, and waits for nothing.
  [[nodiscard]] bool takes_turns() const { return may_take_turns_ && (!search_ || search_->is_short()); }
  /// From `now` on, the board's clock runs at this fraction of real time. Only if it had not ended from the start.
  void set_share_of_thread(double share, Clock::time_point now) { context_->clock.set_pace(share, now); }
  /// Once it has ended.
  [[nodiscard]] Result take_result();

 private:
  void end(Ending ending);

  const Board& board_;
  const std::optional<Cutoff> cutoff_;
  std::shared_ptr<GoalSetup> setup_;
  Result result_;
  Problem problem_;
  std::optional<BoardContext> context_;  ///< None if the board does not suit the options.
  std::unique_ptr<Search> search_;       ///< From the first step to the last.
  std::optional<Ending> ending_;
  SearchOutcome outcome_;
  bool has_ended_ = true;
  bool may_take_turns_ = false;
};

}  // namespace slidestar
