// What every search is told, what it reports, and how it is driven.
#pragma once

#include <chrono>
#include <cstdint>
#include <functional>
#include <optional>
#include <span>

#include "core/geometry.h"
#include "core/search/operators.h"
#include "core/system/memory_budget.h"

namespace slidestar {

using Clock = std::chrono::steady_clock;

inline double seconds_since(Clock::time_point start) {
  return std::chrono::duration<double>(Clock::now() - start).count();
}

struct NodeCounts {
  std::uint64_t expanded = 0;
  std::uint64_t generated = 0;

  NodeCounts& operator+=(const NodeCounts& other) {
    expanded += other.expanded;
    generated += other.generated;
    return *this;
  }
  NodeCounts operator-(const NodeCounts& earlier) const {
    return {expanded - earlier.expanded, generated - earlier.generated};
  }
};

/// Why a search ended. All but kSolved mean that it was cut short.
enum class Ending : std::uint8_t { kSolved, kTimeLimit, kNodeLimit, kMemoryLimit, kLengthLimit, kCancelled };

/// What a search has found and proved so far.
struct SearchOutcome {
  std::optional<Path> path;  ///< The shortest solution found. It is optimal if its length equals the lower bound.
  int lower_bound = 0;       ///< No solution is shorter.
  NodeCounts nodes;
  std::uint64_t max_queue = 0;
};

struct SearchProgress {
  int lower_bound = 0;
  std::uint64_t generated = 0;
  double fraction = 0;  ///< The share of the current iteration that is done, or 0 where that is unknown.
};

/// A search calls this every few thousand nodes, from any thread but from one at a time, and stops if it returns an
/// Ending. All limits on time and nodes are enforced this way.
using Poll = std::function<std::optional<Ending>(const SearchProgress&)>;
inline std::optional<Ending> never_stop(const SearchProgress& /*progress*/) { return std::nullopt; }

/// Receives each board as it is expanded. `queue` is the present value of what SearchOutcome::max_queue counts.
using Trace = std::function<void(std::span<const std::uint8_t> tiles, int g, double h, std::uint64_t queue)>;
/// Receives each optimal solution, one call at a time.
using SolutionSink = std::function<void(const Path&)>;

/// What a search needs beside its problem and its heuristic. The context and those two must outlive the search.
struct SearchContext {
  const OperatorTable& operators;
  MemoryBudget& budget;
  Poll poll = never_stop;
  Trace trace = nullptr;  ///< If set, the search is serial.
  /// Called when another thread is in `poll`. Blocks while that one copies the PDBs to huge pages, which is not timed.
  std::function<void()> wait_if_paused = [] {};
  /// After this many nodes, IDA* on the kernel detects duplicates. Tests lower it.
  std::uint64_t nodes_before_duplicate_detection = 50'000'000;
};

/// A search of one solvable problem. It keeps its state in the object and not on the call stack, so one thread can
/// advance several searches in turn. To stop one early, read outcome() and destroy it.
class Search {
 public:
  Search() = default;
  Search(const Search&) = delete;
  Search& operator=(const Search&) = delete;
  virtual ~Search() = default;

  /// Does a small piece of work. Returns nothing while there is more; once it returns an Ending, do not call it again.
  virtual std::optional<Ending> step() = 0;

  /// Steps until the search ends.
  Ending run() {
    while (true) {
      if (const std::optional<Ending> ending = step()) return *ending;
    }
  }

  /// Valid between any two steps. Until the search has ended, its node counts may lag behind.
  [[nodiscard]] const SearchOutcome& outcome() const { return outcome_; }
  /// Whether the next step is on one thread, takes about a microsecond, and reads memory that the last has prefetched.
  [[nodiscard]] bool is_short() const { return is_short_; }

 protected:
  SearchOutcome outcome_;
  bool is_short_ = false;
};

}  // namespace slidestar
