// The way of a command's boards from the inputs, through an answerer, to a sink. One thread reads and one writes, and
// both move only whole chunks. The threads in between parse, answer and format: those of this process, or those of a
// cluster.
#pragma once

#include <algorithm>
#include <atomic>
#include <cstdint>
#include <functional>
#include <optional>
#include <stop_token>
#include <string>
#include <vector>

#include "parallel/batch/job_pool.h"
#include "parallel/batch/ordered_writer.h"
#include "slidestar/solver.h"
#include "tools/batch/answers.h"
#include "tools/batch/progress.h"
#include "tools/input/inputs.h"
#include "tools/results/output.h"
#include "tools/results/text_format.h"

namespace slidestar {

/// What the commands that read boards have in common.
struct BatchSettings {
  /// Puts the query's goal and metric, and the known solution, into `own`. If that is none, the query becomes invalid.
  void pose(Query& query, Options& own) const;

  InputSettings input;
  OutputSettings output;
  RowStyle style;
  SolverConfig machine;
  Options options;               ///< Each query has a goal and a metric of its own.
  std::string improve;           ///< As it was typed.
  double progress_seconds = 30;  ///< 0: never.
};

struct BoardChunk {
  [[nodiscard]] std::size_t size() const { return queries.size(); }
  [[nodiscard]] BoardChunk part(std::size_t first, std::size_t count) const {
    return {ticket + first, queries.part(first, count), is_joined};
  }

  std::uint64_t ticket = 0;  ///< The place of the first board's result in this run's output.
  QueryChunk queries;
  bool is_joined = false;  ///< Another rank of the cluster is already searching this one board.
};

using BoardPool = JobPool<BoardChunk, Answers>;
/// What each thread runs. It takes boards, and delivers their answers, until it gets none.
using Answerer = std::function<void(BoardPool::Source&)>;
/// Gets the answers in order.
using Sink = std::function<void(const Answers&)>;

/// How far so many threads may get ahead of a slow board. Then they join its search.
inline std::size_t result_window(int threads) { return std::size_t{1024} * std::max(threads, 64); }

class Batch {
 public:
  /// `threads` answer the boards, of which a resumed run has done the `earlier`. If the sink throws, `stop` is
  /// requested.
  Batch(const BatchSettings& settings, int threads, const std::stop_source& stop, Inputs& inputs, Sink sink,
        std::uint64_t earlier = 0);

  /// Answers all boards on the solver's threads, or with `is_singly` one after another.
  void answer_on(const Solver& solver, const Answerer& answerer, bool is_singly = false);
  /// Writes the last answers. Throws what the sink threw.
  void close();

  // A cluster moves the boards and the answers itself.

  /// For one thread. Waits for input and for room among the answers; gives nothing at the end or once stopped.
  std::optional<BoardChunk> read();
  /// How many boards may wait for a thread. Half of them last while the reader wakes and reads.
  [[nodiscard]] std::size_t boards_ahead() const { return chunk_size_ * (8 + threads_ / 4); }
  /// For any thread.
  void put(ResultRun<Answers> run);
  /// Waits for the answers to all boards that were read, or until stopped.
  void wait_for_all() { writer_.wait_for_all(); }

 private:
  static constexpr std::size_t kSmallChunk = 64;

  void fit_chunks_to(const Query& sample);

  const int threads_;
  const std::size_t largest_chunk_;
  const bool keeps_fields_;
  std::atomic<std::size_t> chunk_size_ = keeps_fields_ ? kSmallChunk : largest_chunk_;
  const std::stop_source stop_;
  Inputs& inputs_;
  BatchProgress progress_;
  BoardPool pool_;
  OrderedWriter<Answers> writer_;
};

/// About one board.
struct Answer {
  std::vector<Record> records;  ///< For jsonl, csv and tsv: at least one.
  std::string text;             ///< For the text format: whole lines, safe for a terminal.
  Outcome outcome = Outcome::kAnswered;
};

/// The whole batch of a command that answers each board by one call, and writes to a plain Output. `ask` is called for
/// several boards at once. Returns the exit code.
int answer_each(const BatchSettings& settings, const Solver& solver, const std::function<Answer(const Query&)>& ask,
                bool hints_at_goal = false);

}  // namespace slidestar
