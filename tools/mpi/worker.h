// Every rank's job: asks for boards as its threads need them, solves them, and sends back the results as text.
#pragma once

#include <condition_variable>
#include <cstddef>
#include <mutex>
#include <optional>
#include <stop_token>
#include <string_view>

#include "tools/mpi/messages.h"
#include "tools/mpi/messenger.h"
#include "tools/mpi/remote_scheduler.h"
#include "tools/results/writer.h"

namespace slidestar {

class Worker {
 public:
  /// `all_threads` are those of all ranks.
  Worker(const Settings& settings, Messenger& messenger, int all_threads);

  /// Returns when the coordinator says so. A failure is reported to it, not thrown.
  void run();
  void receive(Message kind, std::string_view values);

 private:
  double solve_until_stopped();
  std::size_t wait_for_boards();
  void send_results(const ResultRun<SolveResults>& run);
  void release(std::size_t boards);

  // These need the mutex.
  void take_boards(std::string_view values);
  void give_back_surplus();
  void ask_if_short();
  [[nodiscard]] double recent_boards() const;

  const Settings& settings_;
  Messenger& messenger_;
  const std::size_t largest_reserve_;
  std::stop_source stop_;
  BoardPool<SolveResults> pool_;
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
