// Everything that the command line can say, already checked and converted.
#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "slidestar/board.h"
#include "slidestar/solver.h"
#include "tools/arguments/named_boards.h"

namespace slidestar {

enum class Command {
  kSolve,
  kInspect,
  kCompare,
  kScramble,
  kCheck,
  kHint,
  kSummary,
  kMerge,
  kPdbBuild,
  kPdbList,
  kPdbVerify
};
enum class Format { kText, kJsonl, kCsv, kTsv };
enum class Notation { kBlank, kTile, kNumbers };

/// Every `count`th board, from the `first`th.
struct Shard {
  std::uint64_t first = 1;
  std::uint64_t count = 1;

  [[nodiscard]] bool holds(std::uint64_t index) const { return (index - 1) % count == first - 1; }
  /// How many boards of other shards come, from that index on, before one of this.
  [[nodiscard]] std::uint64_t boards_before_own(std::uint64_t index) const {
    return (first + count - index % count) % count;
  }
};

struct Settings {
  Command command = Command::kSolve;

  // The boards: those of --board, then of --scramble, then of --preset, then of the files.
  std::vector<std::string> boards;
  std::vector<std::string> scrambles;
  std::vector<Preset> presets;
  std::vector<std::string> files;  ///< "-" is standard input.
  std::optional<Goal> goal;        ///< Unset: what the file says, else Goal::last().
  std::string goal_file;           ///< Where that goal was read, if anywhere.
  std::optional<Size> size;
  std::string column;
  std::vector<std::string> keep;
  bool pairs = false;
  Shard shard;

  // The search.
  Metric metric = Metric::kSingle;
  bool metric_is_given = false;
  Algorithm algorithm = Algorithm::kAuto;
  Heuristic heuristic = Heuristic::kAuto;
  std::string partition;
  double timeout_seconds = 0;  ///< 0: none.
  double weight = 1;
  double within = 1;
  double best_in_seconds = 0;  ///< 0: not given.
  bool all_solutions = false;
  std::size_t max_listed = Options{}.max_listed;

  // The machine.
  int threads = 0;               ///< 0: all that the process may use.
  std::size_t memory_bytes = 0;  ///< 0: a share of what is available.
  std::filesystem::path tables;
  bool share_tables = false;

  // The results. An empty path means that the flag was not given.
  Format format = Format::kText;  ///< Unless it is given, that which the name of `output` asks for.
  bool format_is_given = false;
  Notation notation = Notation::kBlank;
  bool notation_is_given = false;
  bool runs = false;
  std::filesystem::path output;
  std::filesystem::path stats;
  std::filesystem::path html;
  bool overwrite = false;
  bool resume = false;
  bool retry = false;
  double checkpoint_seconds = 30;
  double progress_seconds = 30;  ///< 0: never.
  bool show = false;
  bool trace = false;
  bool trace_grids = false;

  // compare
  std::vector<Algorithm> algorithms;
  std::vector<Heuristic> heuristics;
  std::vector<std::string> partitions;
  std::vector<double> weights;

  // scramble
  std::uint64_t count = 1;
  std::optional<std::uint64_t> seed;
  std::optional<int> length;
  std::optional<int> longest;  ///< Set if --length is a range.

  // check
  std::optional<std::string> moves;
  bool no_search = false;

  // summary and merge
  std::uint64_t last_index = 0;  ///< Of the input; 0 if not given.

  [[nodiscard]] bool shows_queue() const { return algorithm != Algorithm::kAuto; }
  [[nodiscard]] bool names_boards() const {
    return !boards.empty() || !scrambles.empty() || !presets.empty() || !files.empty();
  }
};

}  // namespace slidestar
