// What all the searches of one board share: the clock, the poll, the count of nodes and the lease of memory.
//
// A basic search, such as IDA*, A* or a beam, knows only a SearchContext. A CompositeSearch runs other searches, basic
// or not, one at a time. So at most one basic search of a board is running, and it is that one which polls.
#pragma once

#include <cmath>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <utility>

#include "core/search/search.h"
#include "parallel/ida/work_scheduler.h"
#include "parallel/strategy/table_policy.h"

namespace slidestar {

/// It must outlive the board's searches, and what it refers to must outlive it.
class BoardContext : public PosedBoard {
 public:
  BoardContext(const Board& its_start, const Problem& its_problem, const Options& its_options, const Method& its_method,
               GoalSetup& its_setup, SolverContext& its_solver, Result& its_result,
               WorkScheduler* its_scheduler = nullptr);
  /// For a question that a search of `whole` poses on its way. It shares that board's clock and lease of memory, and
  /// leaves its limits and its reports to `poll_whole`. See TablePolicy for `seconds_for_tables`.
  BoardContext(BoardContext& whole, const Problem& its_problem, const Method& its_method, GoalSetup& its_setup,
               Poll poll_whole, double seconds_for_tables = INFINITY);
  BoardContext(const BoardContext&) = delete;
  BoardContext& operator=(const BoardContext&) = delete;

  /// The Poll of the basic search that is running. Enforces all limits, and reports the board's progress.
  std::optional<Ending> poll(const SearchProgress& progress);

  /// The next basic search ends with kNodeLimit at the lower of the two. `allowance` is that of the TablePolicy.
  void limit_nodes(std::uint64_t allowance, std::uint64_t turn = kNoNodeLimit) {
    allowance_ = allowance;
    turn_ = turn;
  }
  /// Takes the board's totals after a search has been destroyed, and lifts the limits on nodes.
  void note_end_of_search(std::uint64_t generated, int lower_bound);
  /// By the searches that have ended.
  [[nodiscard]] std::uint64_t generated() const { return generated_; }
  [[nodiscard]] bool is_part_of_another() const { return poll_whole_ != nullptr; }

  WorkScheduler* const scheduler;  ///< May be null.
  TablePolicy tables;
  SearchContext search_context;

 private:
  SearchContext make_search_context();
  std::optional<Ending> enforce_limits(const SearchProgress& progress);
  std::optional<Ending> watch_clock(const SearchProgress& progress);
  /// Whether the running search has had all its nodes. The next stage is then due.
  bool spend_allowance(std::uint64_t generated);

  const Poll poll_whole_;
  BoardClock own_clock_;
  std::uint64_t generated_ = 0;
  int lower_bound_ = 0;
  std::uint64_t allowance_ = kNoNodeLimit;
  std::uint64_t turn_ = kNoNodeLimit;

  double reported_at_ = 0;
  SearchProgress first_of_bound_;  ///< The first progress seen for this bound; after a resume it may be part-way.
  double first_of_bound_at_ = 0;
};

/// Whether it ends the board, where another limit may end only one of its searches.
inline bool is_interruption(Ending ending) { return ending == Ending::kCancelled || ending == Ending::kTimeLimit; }

/// Destroys a search, whether it has ended or not. Until then its helpers may poll, so nothing else may count nodes.
inline SearchOutcome drop(std::unique_ptr<Search>& search) {
  const std::unique_ptr<Search> dropped = std::move(search);
  return dropped->outcome();
}

/// A search that runs others, its parts, one at a time. Its outcome covers them all. A derived class starts the first
/// in its constructor.
class CompositeSearch : public Search {
 public:
  std::optional<Ending> step() override {
    const std::optional<Ending> ending = step_part();
    return ending ? end_part(*ending) : std::nullopt;
  }

 protected:
  /// It begins with the solution and the lower bound of `known`, but not with its nodes.
  explicit CompositeSearch(BoardContext& board, const SearchOutcome& known = {}) : board_(board) { keep_best(known); }

  /// A part has ended, and been destroyed. Starts the next one, or returns how the whole ends.
  virtual std::optional<Ending> go_on(Ending ending) = 0;

  void start(std::unique_ptr<Search> part) {
    part_ = std::move(part);
    follow_part();
  }
  std::optional<Ending> step_part() {
    const std::optional<Ending> ending = part_->step();
    follow_part();
    return ending;
  }
  /// It may also cut the part short.
  std::optional<Ending> end_part(Ending ending) {
    add(drop(part_));
    return go_on(ending);
  }
  /// Between two parts: counts a search that has ended.
  void add(const SearchOutcome& ended);

  /// Of the best solution, which must exist.
  [[nodiscard]] int length() const { return length_in(board_.options.metric, *outcome_.path); }
  /// Whether there is a solution that the method accepts.
  [[nodiscard]] bool has_answer() const {
    return outcome_.path && board_.method.accepts(length(), outcome_.lower_bound);
  }

  BoardContext& board_;

 private:
  void follow_part();
  void keep_best(const SearchOutcome& other);

  const std::uint64_t generated_before_ = board_.generated();
  NodeCounts nodes_of_ended_parts_;
  std::unique_ptr<Search> part_;
};

/// Makes all of a board's search, as make_search() does.
using MakeSearch = std::unique_ptr<Search> (*)(BoardContext& board);
/// Makes a search that stops with kNodeLimit after `turn` nodes, and otherwise solves the board by its algorithm.
using MakeExactSearch = std::function<std::unique_ptr<Search>(BoardContext& board, std::uint64_t turn)>;

/// For a search that may fill the memory: waits for a lease, and calls `make`. If the search runs out of memory that it
/// had to share, it is made again and run alone, and neither the time nor the nodes of the first try count.
std::unique_ptr<Search> with_memory_lease(BoardContext& board, std::function<std::unique_ptr<Search>()> make);

}  // namespace slidestar
