// A run of `solve` apart from the searching: hands out the boards, and writes their results in the input's order.
// The threads of one process work through it, or the ranks of a cluster.
#pragma once

#include <atomic>
#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <stop_token>
#include <string>
#include <utility>
#include <vector>

#include "parallel/batch/ordered_writer.h"
#include "tools/arguments/settings.h"
#include "tools/io/batch_progress.h"
#include "tools/io/inputs.h"
#include "tools/io/output.h"
#include "tools/solving/checkpoints.h"
#include "tools/solving/result_text.h"
#include "tools/solving/resume.h"
#include "tools/solving/run_totals.h"

namespace slidestar {

struct Task {
  std::uint64_t ticket = 0;  ///< The result's place in this run's output.
  Query query;
};

class SolveRun {
 public:
  /// Opens the inputs and the output. `stop` is requested on Ctrl-C and when writing fails.
  SolveRun(const Settings& settings, std::stop_source stop);

  /// For one thread. Waits for input and for room among the results; gives nothing at the end or once stopped.
  std::optional<Task> next();
  /// For any thread. The result of a cancelled search must not be delivered.
  void deliver(const Task& task, const Result& result);
  /// Writes the last results, the summary and the other files. Returns the exit code.
  int finish(double load_seconds);

  /// Whether all earlier results are written.
  [[nodiscard]] bool is_next_to_write(const Task& task) const { return written_ == task.ticket; }
  [[nodiscard]] Checkpoints& checkpoints() { return checkpoints_; }

 private:
  /// A result in the forms that are written, which the solving threads prepare.
  struct Prepared {
    std::uint64_t index = 0;
    std::string text;
    std::string page_entry;  ///< Empty if it is not to be on the page of --html.
    RunTotals::Item counts;
  };

  void write(std::span<const Prepared> results);

  const Settings& settings_;
  const Clock::time_point start_ = Clock::now();
  std::stop_source stop_;
  std::stop_callback<std::function<void()>> stop_on_interruption_;
  Inputs inputs_;
  const ResultText result_text_;
  Output output_;
  const EarlierResults earlier_;
  Checkpoints checkpoints_;
  std::stop_callback<std::function<void()>> save_on_stop_;
  BatchProgress progress_;
  std::atomic<bool> is_stranded_ = false;  ///< A board with a checkpoint lacked its tables.
  std::atomic<std::uint64_t> written_ = 0;

  // The writing thread's own, until finish().
  RunTotals totals_;
  std::vector<std::string> page_entries_;

  OrderedWriter<Prepared> writer_;
};

}  // namespace slidestar
