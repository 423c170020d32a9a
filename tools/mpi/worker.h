// Every rank's job: asks for boards as its threads become free, solves them, and sends back each result.
#pragma once

#include <condition_variable>
#include <cstdint>
#include <deque>
#include <map>
#include <mutex>
#include <stop_token>
#include <string_view>
#include <utility>

#include "tools/mpi/messages.h"
#include "tools/mpi/messenger.h"
#include "tools/mpi/remote_scheduler.h"

namespace slidestar {

class Worker {
 public:
  Worker(const Settings& settings, Messenger& messenger) : settings_(settings), messenger_(messenger) {}

  /// Returns when the coordinator says so. A failure is reported to it, not thrown.
  void run();
  void receive(Message kind, std::string_view values);

 private:
  struct Assignment {
    Assignment(Task given, bool helps, Messenger& messenger, bool saves_promising)
        : task(std::move(given)), is_helper(helps), scheduler(messenger, task.ticket, saves_promising) {}

    Task task;
    bool is_helper;  ///< Another rank was given the board first.
    RemoteScheduler scheduler;
  };

  double solve_until_stopped();
  Assignment* next_assignment();
  void finish(Assignment& assignment, const Result& result);
  void ask_if_short();
  void take_chunk(std::string_view values);

  const Settings& settings_;
  Messenger& messenger_;
  std::stop_source stop_;

  std::mutex mutex_;
  std::condition_variable_any changed_;
  std::map<std::uint64_t, Assignment> assignments_;  ///< By ticket.
  std::deque<Assignment*> waiting_;
  std::size_t threads_ = 1;
  bool is_asking_ = false;
  bool was_told_to_stop_ = false;
  std::uint64_t finished_ = 0;
  double recent_seconds_ = 0;  ///< For a board: a moving average.
};

}  // namespace slidestar
