// Every rank's job: asks for boards as its threads need them, solves them, and sends back the results as text.
#pragma once

#include <condition_variable>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <mutex>
#include <optional>
#include <set>
#include <stop_token>
#include <string>
#include <string_view>
#include <vector>

#include "tools/mpi/messages.h"
#include "tools/mpi/messenger.h"
#include "tools/results/writer.h"
#include "tools/solving/result_file.h"
#include "tools/solving/solving_loop.h"

namespace slidestar {

/// The scheduler of a rank's searches. It asks the coordinator, which keeps each board's CheckpointState and hears of a
/// board only once its search turns out long.
class RemoteScheduler final : public BoardScheduler {
 public:
  /// What the schedulers of a rank have in common.
  struct Rank {
    /// Takes a kReply or a kCancel to the search that it is about.
    void receive(Message kind, std::string_view values);

    const SolveSettings& settings;
    Messenger& messenger;
    std::stop_token stop;
    std::function<void()> on_drop;  ///< A board will get no result from this rank.
    std::mutex mutex{};
    std::set<RemoteScheduler*> schedulers{};
  };

  explicit RemoteScheduler(Rank& rank);
  ~RemoteScheduler() override;

  void begin(const BoardPool::Task& task, Options& options) override;
  std::optional<NodeCounts> conclude(bool lacks_tables) override;
  [[nodiscard]] bool is_next_to_write() const override { return true; }

  [[nodiscard]] bool is_shared() const override { return true; }
  std::optional<int> next_unit(const SplitIteration& iteration) override;
  void finish_unit(const SplitIteration& iteration, int unit, const NodeCounts& nodes) override;
  void save_promising(const SplitIteration& iteration, const std::vector<Path>& paths) override;
  std::vector<Path> load_promising(const SplitIteration& iteration) override;

 private:
  /// Makes the search known to the coordinator, if it is not.
  void announce();
  /// Nothing if cancelled.
  std::optional<std::string> ask(const std::string& question);

  Rank& rank_;
  const BoardPool::Task* task_ = nullptr;
  bool is_announced_ = false;

  std::mutex mutex_;
  std::condition_variable_any has_reply_;
  std::optional<std::uint64_t> ticket_;
  std::optional<std::string> reply_;
  /// Ends any wait for a reply. It cancels the search too, which would else take that for an exhausted bound.
  std::stop_source cancel_;
  std::stop_callback<std::function<void()>> cancel_on_stop_;
};

class Worker {
 public:
  /// `all_threads` are those of all ranks.
  Worker(const SolveSettings& settings, Messenger& messenger, int all_threads);

  /// Returns when the coordinator says so. A failure is reported to it, not thrown.
  void run();
  void receive(Message kind, std::string_view values);

 private:
  double solve_until_stopped();
  std::size_t wait_for_boards();
  void send_results(const ResultRun<Answers>& run);
  void release(std::size_t boards);

  // These need the mutex.
  void take_boards(std::string_view values);
  void give_back_surplus();
  void ask_if_short();
  [[nodiscard]] double recent_boards() const;

  const SolveSettings& settings_;
  Messenger& messenger_;
  const std::size_t largest_reserve_;
  std::stop_source stop_;
  BoardPool pool_;
  RemoteScheduler::Rank schedulers_;
  std::optional<ResultWriter> writer_;  ///< Set by the first boards.
  Clock::time_point gather_at_;

  std::mutex mutex_;
  std::condition_variable_any changed_;
  std::size_t threads_ = 1;
  std::size_t held_ = 0;     ///< The boards that this rank has yet to answer.
  std::size_t arrived_ = 0;  ///< Those that the threads have not been told of.
  bool is_asking_ = false;
  bool was_told_to_stop_ = false;
  double recent_boards_ = 0;  ///< As of `released_at_`.
  Clock::time_point released_at_ = Clock::now();
};

}  // namespace slidestar
