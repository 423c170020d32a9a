// A run of `solve` apart from the searching: its input, its output and the files beside it. The threads of one process
// work through it, or the ranks of a cluster.
#pragma once

#include <atomic>
#include <cstdint>
#include <functional>
#include <optional>
#include <stop_token>
#include <string>
#include <vector>

#include "tools/batch/answers.h"
#include "tools/batch/batch.h"
#include "tools/solving/checkpoints.h"
#include "tools/solving/result_file.h"
#include "tools/solving/solving_loop.h"

namespace slidestar {

class SolveRun {
 public:
  /// Opens the inputs and the output for so many solving threads. `stop` is requested on Ctrl-C and when writing fails.
  SolveRun(const SolveSettings& settings, int threads, std::stop_source stop);

  [[nodiscard]] Batch& batch() { return batch_; }
  [[nodiscard]] Checkpoints& checkpoints() { return checkpoints_; }
  [[nodiscard]] const ResultLayout& layout() const { return results_.layout(); }
  [[nodiscard]] std::stop_token stop_token() const { return stop_.get_token(); }
  [[nodiscard]] bool has_output_file() const { return !settings_.output.path.empty(); }
  /// How many results this run has written.
  [[nodiscard]] std::uint64_t written() const { return written_; }

  /// Whether the boards must be solved one at a time, to judge by the first.
  [[nodiscard]] bool takes_boards_singly();
  /// A search that may have a checkpoint has ended. Returns the nodes that its searcher did not count. If its result
  /// would cost the checkpoint, stops the run and returns nothing.
  std::optional<NodeCounts> conclude(std::uint64_t index, int searcher, bool lacks_tables);
  /// Writes the last results, the summary and the other files. Returns the exit code.
  int finish(double load_seconds);

 private:
  void write(const Answers& results);
  void advise_next_run() const;

  const SolveSettings& settings_;
  const Clock::time_point start_ = Clock::now();
  std::stop_source stop_;
  std::stop_callback<std::function<void()>> stop_on_interruption_;
  Inputs inputs_;
  ResultFile results_;
  const bool has_hinted_at_goal_ = inputs_.hint_at_other_goal();  ///< Before any table is built for the wrong one.
  Checkpoints checkpoints_;
  std::stop_callback<std::function<void()>> save_on_stop_;
  std::atomic<bool> is_stranded_ = false;  ///< A board with a checkpoint lacked its tables.
  std::atomic<std::uint64_t> written_ = 0;

  // The writing thread's own, until finish().
  RunTotals totals_;
  Outcomes outcomes_;
  std::vector<std::string> page_entries_;

  Batch batch_;
};

/// The scheduler of a process that searches its boards alone.
class LocalScheduler final : public BoardScheduler {
 public:
  explicit LocalScheduler(SolveRun& run) : run_(run), stop_(run.stop_token()) {}

  void begin(const BoardPool::Task& task, Options& options) override;
  std::optional<NodeCounts> conclude(bool lacks_tables) override;
  [[nodiscard]] bool splits_searches() const override { return run_.has_output_file(); }
  [[nodiscard]] bool is_next_to_write() const override { return run_.written() == ticket_; }

  [[nodiscard]] bool is_shared() const override { return run_.checkpoints().holds(index_); }
  std::optional<int> next_unit(const SplitIteration& iteration) override;
  void finish_unit(const SplitIteration& iteration, int unit, const NodeCounts& nodes) override;
  void save_promising(const SplitIteration& iteration, const std::vector<Path>& paths) override;
  std::vector<Path> load_promising(const SplitIteration& iteration) override;

 private:
  static constexpr int kSearcher = 0;

  SolveRun& run_;
  const std::stop_token stop_;
  std::uint64_t ticket_ = 0;
  std::uint64_t index_ = 0;
  bool was_used_ = false;
};

}  // namespace slidestar
