// The way of a command's boards from the input to the output. One thread reads and one writes, and both move only whole
// chunks. The threads in between parse, answer and format: those of this process, or those of a cluster.
#pragma once

#include <algorithm>
#include <atomic>
#include <cstdint>
#include <functional>
#include <optional>
#include <stop_token>
#include <utility>

#include "core/threads/threads.h"
#include "parallel/batch/job_pool.h"
#include "parallel/batch/ordered_writer.h"
#include "slidestar/solver.h"
#include "tools/io/batch_progress.h"
#include "tools/io/inputs.h"
#include "tools/io/query_chunk.h"

namespace slidestar {

struct BoardChunk {
  [[nodiscard]] std::size_t size() const { return queries.size(); }
  [[nodiscard]] BoardChunk part(std::size_t first, std::size_t count) const {
    return {ticket + first, queries.part(first, count), is_joined};
  }

  std::uint64_t ticket = 0;  ///< The place of the first board's result in this run's output.
  QueryChunk queries;
  bool is_joined = false;  ///< Another rank of the cluster is already searching this one board.
};

template <class Results>
using BoardPool = JobPool<BoardChunk, Results>;

/// How far so many threads may get ahead of a slow board. Then they join its search.
inline std::size_t result_window(int threads) { return std::size_t{1024} * std::max(threads, 64); }

template <class Results>
class BoardStream {
 public:
  /// `threads` answer the boards. `write` gets the results in order; if it throws, `stop` is requested.
  BoardStream(const Settings& settings, int threads, const std::stop_source& stop, Inputs& inputs,
              BatchProgress& progress, std::function<void(const Results&)> write)
      : threads_(threads),
        // Boards that have been read are answered however much output is waiting, so bulky results need small chunks.
        largest_chunk_(settings.all_solutions || settings.show ? kSmallChunk : 1024),
        keeps_fields_(!settings.keep.empty()),
        stop_(stop),
        inputs_(inputs),
        progress_(progress),
        pool_(threads, stop.get_token(), [this](ResultRun<Results> run) { put(std::move(run)); }),
        writer_(
            result_window(threads), stop,
            [&progress, write = std::move(write)](const Results& results) {
              write(results);
              progress.show();
            },
            [this] { pool_.gather(); }) {}

  /// Answers all boards on the solver's threads. Each calls `work`, which takes tasks until it gets none.
  void answer_on(const Solver& solver, const std::function<void(typename BoardPool<Results>::Source&)>& work) {
    const auto feed = [&]() -> std::size_t {
      pool_.wait_for_room(boards_ahead());
      const std::optional<BoardChunk> chunk = read();
      if (!chunk) return 0;
      pool_.push(*chunk);
      return chunk->size();
    };
    const auto work_on_pool = [&] {
      typename BoardPool<Results>::Source source(pool_);
      work(source);
    };
    solver.run([&] { run_stream(threads_, stop_, feed, work_on_pool); });
  }

  /// For one thread. Waits for input and for room among the results; gives nothing at the end or once stopped.
  std::optional<BoardChunk> read() {
    std::optional<QueryChunk> queries = inputs_.next_chunk(chunk_size_);
    const auto ticket = queries ? writer_.reserve(queries->size()) : std::nullopt;
    if (!ticket) return std::nullopt;
    if (keeps_fields_) fit_chunks_to(queries->query(queries->size() - 1));
    return BoardChunk{*ticket, std::move(*queries)};
  }
  /// How many boards may wait for a thread. Half of them last while the reader wakes and reads.
  [[nodiscard]] std::size_t boards_ahead() const { return chunk_size_ * (8 + threads_ / 4); }

  /// For any thread.
  void put(ResultRun<Results> run) {
    progress_.count_boards(run.count);
    writer_.put(std::move(run));
  }
  /// Waits for the results of all boards that were read, or until stopped.
  void wait_for_all() { writer_.wait_for_all(); }
  /// Writes the last results. Throws what `write` threw.
  void close() { writer_.close(); }

 private:
  static constexpr std::size_t kSmallChunk = 64;

  // The fields of --keep may be long, and stay with a board until it is written.
  void fit_chunks_to(const Query& sample) {
    constexpr std::size_t kKeptBytesInChunk = std::size_t{256} << 10;
    std::size_t bytes = 1;
    for (const std::optional<std::string>& text : sample.kept) bytes += text ? text->size() : 0;
    chunk_size_ = std::clamp<std::size_t>(kKeptBytesInChunk / bytes, 1, largest_chunk_);
  }

  const int threads_;
  const std::size_t largest_chunk_;
  const bool keeps_fields_;
  std::atomic<std::size_t> chunk_size_ = keeps_fields_ ? kSmallChunk : largest_chunk_;
  const std::stop_source stop_;
  Inputs& inputs_;
  BatchProgress& progress_;
  BoardPool<Results> pool_;
  OrderedWriter<Results> writer_;
};

}  // namespace slidestar
