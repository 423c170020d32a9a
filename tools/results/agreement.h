// Keeps results that answer different questions from being joined or counted together.
#pragma once

#include <optional>
#include <string>
#include <string_view>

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

}  // namespace slidestar
