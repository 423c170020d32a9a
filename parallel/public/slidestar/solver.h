// The solver of the library. Nothing here prints, exits or handles signals.
#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <functional>
#include <memory>
#include <span>
#include <stop_token>
#include <string>
#include <vector>

#include "slidestar/board.h"
#include "slidestar/notice.h"

namespace slidestar {

/// kPlainIda is the IDA* of the literature, with its node counts. kDepthFirst and kGreedy need not find a shortest
/// solution.
enum class Algorithm { kAuto, kIda, kAStar, kUniformCost, kPlainIda, kBreadthFirst, kDepthFirst, kGreedy };
enum class Heuristic { kAuto, kZero, kMisplaced, kManhattan, kLinearConflict, kPatternDatabase, kEuclidean };
enum class Status { kSolved, kUnsolvable, kInvalid, kLimit };

/// Why a result is invalid or at a limit.
enum class Cause {
  kNone,
  // Status::kInvalid
  kInput,      ///< The text of the board or of its goal is damaged. Only the programs, which read files, give it.
  kSize,       ///< The goal has another size.
  kPartition,  ///< Options::partition does not suit the board.
  kOptions,    ///< Other options do not suit the board or its goal.
  // Status::kLimit
  kTimeout,
  kMemory,
  kLength,  ///< The solution is longer than the search with tables can hold.
  kTables,  ///< They can be neither read nor built. Only the programs give it, where the Solver throws.
  kCancelled,
};

/// The state of a search that is taking a while.
struct Progress {
  int lower_bound = 0;  ///< The length being tried; nothing shorter exists.
  std::uint64_t generated = 0;
  double seconds = 0;
  double seconds_left_for_bound = 0;  ///< An estimate, or 0 where there is none.
};

/// A board that a search is about to expand.
struct TracedNode {
  Board board;
  int g = 0;
  double h = 0;
  double f = 0;             ///< What the algorithm orders or bounds its nodes by.
  std::uint64_t queue = 0;  ///< The nodes that still wait; for IDA*, those on the current path.
};

/// How a Solver uses the machine.
struct SolverConfig {
  int threads = 0;               ///< 0: all that the process may use. At most what its limits allow.
  std::size_t memory_bytes = 0;  ///< For all searches together, beside the tables. 0: half of what is available.
  std::filesystem::path tables;  ///< Empty: $SLIDESTAR_TABLES, else slidestar in the XDG cache folder.
  bool share_tables = false;     ///< Keep reading the files' pages, which other processes share, at some cost in speed.
  /// Things that a user would want to hear: a table is being built or was damaged, a board may be out of reach.
  /// Like the next, it may be called from several threads at once.
  std::function<void(const Notice&)> on_notice;
  /// While a table is built, with the share done from 0 to 1.
  std::function<void(const std::string& table, double fraction)> on_table_progress;
  /// Above 0: unless Options::partition names them, no tables are built that take more bytes. Smaller ones serve,
  /// and boards of more than 16 cells get the partition "small".
  std::uint64_t most_table_bytes = 0;
};

/// What is asked about a board.
struct Options {
  Goal goal;
  Algorithm algorithm = Algorithm::kAuto;
  Heuristic heuristic = Heuristic::kAuto;
  std::string partition;          ///< A preset's name or tile groups. Empty: the default for the size.
  double timeout_seconds = 0;     ///< For each board, not counting the wait for tables. 0: none.
  double within = 1;              ///< Accept a solution of at most this many times the least length.
  bool all_solutions = false;     ///< Count every optimal solution...
  std::size_t max_listed = 1000;  ///< ...and list this many of them.
  std::stop_token cancel;         ///< Ends the search, or the wait for tables, with Status::kLimit.
  /// Called a few times a second during a long search, from any of the solver's threads; in a batch, from
  /// several at once.
  std::function<void(const Progress&)> on_progress;
  Metric metric = Metric::kSingle;  ///< What the lengths count.
  /// Above 0: the shortest solution that is found in this time for each board, or sooner if it is proved least. It
  /// stores no tables. A first solution is always found, even if that takes longer.
  double best_in_seconds = 0;
  /// Other than 1: A* with f = g + weight * h. Above 1, its solution has at most this many times the least length.
  double weight = 1;
  /// Called for each board that is expanded, in order. Makes the search serial.
  std::function<void(const TracedNode&)> on_trace{};
  /// With best_in_seconds: a known solution, written as Result::moves, which the answer is never longer than.
  std::string improve{};
};

/// At a limit, a search with `within` or `best_in_seconds` gives the length and the moves of its best solution, if any.
struct Result {
  Status status = Status::kInvalid;
  int length = -1;       ///< When solved, in Options::metric.
  std::string moves;     ///< When solved: where the blank goes, as U, D, L and R, with a letter for each tile moved.
  bool optimal = false;  ///< Whether the length is proved least.
  int lower_bound = 0;   ///< The greatest length proved necessary.
  std::string error;     ///< When invalid or at a limit: the cause, in words.

  std::vector<std::string> solutions;  ///< With Options::all_solutions, in alphabetical order.
  std::uint64_t solution_count = 0;    ///< With Options::all_solutions, listed or not.

  Algorithm algorithm = Algorithm::kAuto;  ///< What was used.
  Heuristic heuristic = Heuristic::kAuto;
  std::uint64_t expanded = 0;
  std::uint64_t generated = 0;
  std::uint64_t max_queue = 0;
  double seconds = 0;  ///< Of search, not counting the wait for tables.
  Cause cause = Cause::kNone;
};

struct Hint {
  char move = 0;  ///< Where the blank goes.
  Result result;  ///< For the board after that move.
  int tiles = 1;  ///< How many tiles the move slides. More than one only in Metric::kMulti.
};

/// A heuristic's value for a board, which follows the board move by move, for use in a search of your own. It must not
/// outlive its Solver. Copies are independent, and may be used by different threads.
class Estimate {
 public:
  Estimate(const Estimate& other);
  Estimate(Estimate&&) noexcept;
  Estimate& operator=(const Estimate& other);
  Estimate& operator=(Estimate&&) noexcept;
  ~Estimate();

  /// Never above the board's distance. It is a whole number, except with Heuristic::kEuclidean.
  [[nodiscard]] double value() const;
  /// Moves the blank U, D, L or R, at far less cost than a new Estimate. The opposite move undoes it.
  /// False, with nothing changed, if the blank would leave the board or `letter` is another.
  bool move(char letter);
  [[nodiscard]] bool is_solved() const;
  [[nodiscard]] Board board() const;

 private:
  friend class Solver;
  struct State;
  explicit Estimate(std::unique_ptr<State> state);
  std::unique_ptr<State> state_;
};

/// Keeps threads, memory and loaded tables from one board to the next. Its functions may be called from several threads
/// at once. They throw std::runtime_error if tables cannot be stored or read, and std::invalid_argument for options
/// that contradict each other.
class Solver {
 public:
  explicit Solver(const SolverConfig& config = {});
  Solver(Solver&&) noexcept;
  Solver& operator=(Solver&&) noexcept;
  ~Solver();

  /// Every solution has been replayed before it is returned. A board that does not suit the goal, the heuristic or the
  /// partition is Status::kInvalid.
  [[nodiscard]] Result solve(const Board& board, const Options& options = {}) const;
  /// Solves the boards side by side, on all threads.
  [[nodiscard]] std::vector<Result> solve(std::span<const Board> boards, const Options& options = {}) const;
  /// The result for the board after each legal move, in the order U, D, L, R, and the shorter slides first. With
  /// best_in_seconds, that time is for all of them together.
  [[nodiscard]] std::vector<Hint> hint(const Board& board, const Options& options = {}) const;
  /// The value of the heuristic that `options` name, with their goal and partition; kAuto stands for linear conflict.
  /// Throws std::invalid_argument if the board does not suit them, or is unsolvable and they name tables.
  /// Throws std::runtime_error if the wait for tables is cancelled.
  [[nodiscard]] Estimate estimate(const Board& board, const Options& options = {}) const;

  /// Runs `work` among the solver's threads, so that the tasks which it starts share them with the searches.
  void run(const std::function<void()>& work) const;

  [[nodiscard]] int threads() const;
  /// The time spent so far on building and loading tables.
  [[nodiscard]] double load_seconds() const;

 private:
  friend struct SolverContext& context_of(const Solver& solver);
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace slidestar
