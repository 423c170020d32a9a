// The output of `solve`: begins it, or carries on where an earlier run ended.
//
// A file only grows by whole results, or is replaced as a whole. So the results of --retry are first appended to a side
// file, and take their places when the run ends or, after a kill, when the next one begins.
#pragma once

#include <algorithm>
#include <cstdint>
#include <functional>
#include <optional>
#include <string_view>
#include <vector>

#include "tools/batch/batch.h"
#include "tools/input/inputs.h"
#include "tools/results/output.h"
#include "tools/results/reader.h"
#include "tools/results/run_file.h"
#include "tools/results/writer.h"

namespace slidestar {

struct SolveSettings : BatchSettings {
  [[nodiscard]] ResultWriter writer_for(const ResultLayout& layout) const { return {style, layout, output.path}; }

  bool retry = false;
  double checkpoint_seconds = 30;
  RunFlags flags;
  RunFlags default_flags;
};

/// The results that the file held before this run.
struct EarlierResults {
  [[nodiscard]] bool is_at_limit(std::uint64_t index) const { return std::ranges::binary_search(at_limit, index); }
  /// Whether this run is to search that board.
  [[nodiscard]] bool leaves_open(std::uint64_t index) const {
    return index > last_index || (index > retried_after && is_at_limit(index));
  }

  std::uint64_t count = 0;     ///< Without those that are retried.
  std::uint64_t failures = 0;  ///< Of those, the invalid ones and those at a limit.
  std::uint64_t last_index = 0;
  std::vector<std::uint64_t> at_limit;
  std::uint64_t retried_after = UINT64_MAX;
  bool had_same_input = false;  ///< Whether each index is known to stand for the same board and goal as before.
};

class ResultFile {
 public:
  /// With --resume, checks each result against its board and takes those boards from `inputs`, except the ones to
  /// retry. Throws, and loses no result, if the file belongs to other input or flags, or cannot be read.
  ResultFile(const SolveSettings& settings, Inputs& inputs);

  [[nodiscard]] const ResultLayout& layout() const { return layout_; }
  [[nodiscard]] const EarlierResults& earlier() const { return earlier_; }
  [[nodiscard]] bool is_stored() const { return output_.is_stored(); }

  /// Takes the results of the boards of `inputs`, in their order.
  void write(std::string_view lines);
  void sync() const;
  /// `is_complete`: the input has ended, and all its boards are answered.
  void close(const Inputs& inputs, bool is_complete);

 private:
  using Keep = std::function<void(const StoredRow&, const Query&)>;

  void begin(RunFile now);
  void resume(const RunFile& now, Inputs& inputs);
  void take_over_results(Inputs& inputs);
  void match_results(ResultReader& reader, Inputs& inputs, const Keep& keep);
  void absorb_retried();
  void cut_to(std::size_t bytes);

  [[nodiscard]] ResultReader read_back() const;
  [[nodiscard]] std::optional<StoredRow> next_row(ResultReader& reader) const;
  [[nodiscard]] std::uint64_t last_index_with_tables() const;
  [[nodiscard]] bool needs_goal_column(const Header& header, Inputs& inputs) const;
  [[noreturn]] void refuse(std::string_view cause) const;

  const SolveSettings& settings_;
  ResultLayout layout_;
  Output output_;
  std::optional<RunFile> run_;  ///< If the output is stored.
  EarlierResults earlier_;
  std::uint64_t retries_left_ = 0;
  std::optional<File> retried_;
};

}  // namespace slidestar
