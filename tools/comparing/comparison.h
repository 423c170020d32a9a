// The methods that `compare` runs, what it measured, and the means. Every mean is over the same boards for all methods,
// and one that includes a search that hit a limit is only a lower bound.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "slidestar/solver.h"

namespace slidestar {

struct ComparedMethod {
  /// The options with which `solve` would run this method.
  [[nodiscard]] Options applied_to(Options options) const;
  friend bool operator==(const ComparedMethod&, const ComparedMethod&) = default;

  Algorithm algorithm = Algorithm::kAuto;
  Heuristic heuristic = Heuristic::kAuto;
  std::string partition;  ///< Empty: the default, or no tables.
  double weight = 1;
  std::string label;  ///< "A* Manhattan", "IDA* tables 6-6-3". Safe for a terminal.
};

/// What the flags name.
struct MethodLists {
  /// Each algorithm with each heuristic, partition and weight that it can take, in the order of the lists.
  [[nodiscard]] std::vector<ComparedMethod> combined() const;

  std::vector<Algorithm> algorithms;
  std::vector<Heuristic> heuristics;
  std::vector<std::string> partitions;
  std::vector<double> weights;
};

/// One method's search of one board.
struct MethodRun {
  Result result;
  std::optional<double> initial_h;  ///< Unset where there is no search, or no one heuristic.
};

struct ComparedBoard {
  std::string name;
  std::optional<Board> board;  ///< Unset if none could be read.
  Goal goal;
  std::optional<int> depth;     ///< The optimal length, if it is proved.
  std::vector<MethodRun> runs;  ///< By method.
};

struct Mean {
  double sum = 0;
  std::uint64_t count = 0;
  bool is_lower_bound = false;

  void add(double term, bool is_cut_short);
  /// `count` must not be 0.
  [[nodiscard]] double value() const { return sum / static_cast<double>(count); }
};

/// Of one method over some boards.
struct Means {
  Mean length;
  Mean initial_h;
  Mean expanded;
  Mean generated;
  Mean max_queue;
  Mean milliseconds;
  Mean branching_factor;  ///< Over the boards of a known depth above 0.
  std::uint64_t at_limit = 0;
  std::uint64_t not_proved_optimal = 0;
};

struct BoardGroup {
  std::uint64_t boards = 0;
  std::vector<Means> methods;

  /// Leaves out each run that is no search: the board is invalid for it, or unsolvable.
  void add(const ComparedBoard& board);
};

struct Comparison {
  std::vector<ComparedMethod> methods;
  std::uint64_t boards = 0;
  BoardGroup searched;  ///< The boards that every method searched. The next two members divide them up.
  std::map<int, BoardGroup> by_depth;
  BoardGroup of_unknown_depth;

  void add(const ComparedBoard& board);
  /// Whether means by depth say more than the boards' own results do.
  [[nodiscard]] bool has_many_boards() const;
};

constexpr bool is_searched(Status status) { return status == Status::kSolved || status == Status::kLimit; }

}  // namespace slidestar
