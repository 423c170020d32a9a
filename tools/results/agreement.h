// Whether results make up one run: those that answer different questions are not joined or counted together, and those
// that are missing or there twice are named.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "tools/results/run_file.h"
#include "tools/results/schema.h"

namespace slidestar {

/// Throws unless two rows with one index have the same board, goal and metric.
void require_same_question(const StoredRow& first, const StoredRow& second);

/// Of two rows for one index and part: an answer before a limit, a proved answer before another, then the shorter
/// solution or the higher bound, and else the first. Throws if they answer different questions, or contradict each
/// other.
StoredRow better_of(StoredRow first, StoredRow second);

/// Something that all results must have in common, where they say it.
class Common {
 public:
  /// `what` follows "different" in the error.
  explicit Common(std::string_view what) : what_(what) {}

  /// Throws if an earlier value was another. An empty one is unknown.
  void add(std::string_view value, std::string_view place);
  template <class Enum>
  void add(std::optional<Enum> value, const StoredRow& row) {
    if (value && name_of(*value) != value_) add(name_of(*value), row.place());
  }
  [[nodiscard]] const std::string& value() const { return value_; }

 private:
  std::string_view what_;
  std::string value_;
  std::string first_place_;
};

/// Its functions throw unless all that they are given could be parts of one run.
class OneRun {
 public:
  /// For each file of results, before any rows.
  void add(const std::optional<RunFile>& run, const std::string& file);
  void add(const StoredRow& row);

 private:
  Common command_{"commands"};
  Common metric_{"--metric"};
  bool may_mix_metrics_ = true;  ///< Only if all run files show that the input chose them.
  Common notation_{"--notation"};
  Common given_goal_{"--goal"};
  Common first_goal_{"--goal"};
  Common size_{"--size"};
  Common column_{"--column"};
  Common input_{"input"};
  Common piped_input_{"input"};
  Common first_board_{"input, by its first board"};
  Common boards_{"input, by its number of boards"};
};

/// Counts all the indexes that are added, but keeps only the first few runs of them.
class IndexList {
 public:
  /// So many runs fit in a message.
  static constexpr std::size_t kRunsInText = 20;

  explicit IndexList(std::size_t most_kept = kRunsInText) : most_kept_(most_kept) {}

  /// Adds those from `first` up to, but not including, `end`. The indexes must rise from call to call.
  void add(std::uint64_t first, std::uint64_t end);

  [[nodiscard]] std::uint64_t count() const { return count_; }
  /// At most `most_kept` of them.
  [[nodiscard]] std::vector<std::uint64_t> indexes() const;
  /// "4, 7, 10-12 and 90 more", and the shard if they all lie in one.
  [[nodiscard]] std::string text() const;

 private:
  std::size_t most_kept_;
  std::vector<std::pair<std::uint64_t, std::uint64_t>> runs_;  ///< First and end.
  std::uint64_t count_ = 0;
  std::uint64_t stride_ = 0;  ///< The greatest common divisor of the differences.
};

}  // namespace slidestar
