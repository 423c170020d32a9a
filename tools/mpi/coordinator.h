// Rank 0's own job: reads, hands out chunks of boards to the ranks that ask, and writes.
//
// A rank that has nothing to do while no board is waiting joins a long search: it solves the same board, and the work
// units of each iteration are shared out. The first result stands, and cancels the others.
#pragma once

#include <condition_variable>
#include <cstdint>
#include <deque>
#include <map>
#include <mutex>
#include <optional>
#include <set>
#include <stop_token>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "tools/mpi/messages.h"
#include "tools/mpi/messenger.h"
#include "tools/solving/solve_run.h"

namespace slidestar {

class Coordinator {
 public:
  Coordinator(const Settings& settings, Messenger& messenger, int ranks)
      : settings_(settings), messenger_(messenger), boards_assigned_(ranks) {}

  /// As run_solve(). However it ends, all workers have been stopped.
  int run();
  void receive(int rank, Message kind, std::string_view values);

 private:
  struct OpenBoard {
    Task task;
    std::vector<int> searchers;
    std::vector<std::pair<int, SplitIteration>> waiting_for_units;
  };
  struct Request {
    int rank;
    std::size_t boards;
  };

  void add(Task task);
  void stop_workers();
  void hand_out_boards();
  void send_helpers();
  void assign(OpenBoard& board, int rank, std::string& chunk);
  void take_result(int rank, std::uint64_t ticket, Result result);
  void schedule_units(int rank, Message kind, OpenBoard& board, std::string_view values);
  void offer_units(OpenBoard& board);

  const Settings& settings_;
  Messenger& messenger_;
  std::stop_source stop_;
  std::optional<SolveRun> run_;

  std::mutex mutex_;
  std::condition_variable_any changed_;
  std::map<std::uint64_t, OpenBoard> open_;  ///< By ticket: read, and not yet answered.
  std::deque<std::uint64_t> unassigned_;
  std::set<std::uint64_t> long_searches_;
  std::deque<Request> requests_;
  std::vector<std::size_t> boards_assigned_;  ///< By rank.
  bool has_stopped_workers_ = false;
  std::size_t workers_stopped_ = 0;
  double load_seconds_ = 0;
  std::string failure_;
};

}  // namespace slidestar
