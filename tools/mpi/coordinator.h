// Rank 0's own job: reads, hands out chunks of boards to the ranks that ask, and writes the text that they send back.
//
// A rank that has nothing to do while no board is waiting joins a long search: it solves the same board, and the work
// units of each iteration are shared out. The first rank to conclude gives the result, and the others are cancelled.
#pragma once

#include <condition_variable>
#include <cstdint>
#include <deque>
#include <map>
#include <mutex>
#include <optional>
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
  /// `threads` are those of all ranks.
  Coordinator(const SolveSettings& settings, Messenger& messenger, int ranks, int threads)
      : settings_(settings), messenger_(messenger), threads_(threads), boards_held_(ranks) {}

  /// As run_solve(). However it ends, all workers have been stopped.
  int run();
  void receive(int rank, Message kind, std::string_view values);

 private:
  struct LongSearch {
    BoardChunk board;
    std::vector<int> searchers;
    std::vector<std::pair<int, SplitIteration>> waiting_for_units{};
  };
  struct Request {
    int rank;
    std::size_t boards;
  };

  void add(BoardChunk chunk);
  [[nodiscard]] bool is_short_of_boards();
  void stop_workers();
  void hand_out_boards();
  void send_helpers();
  void serve_search(int rank, Message kind, std::string_view values);
  void conclude(int rank, const LongSearch& search, bool lacks_tables);
  void schedule_units(int rank, Message kind, LongSearch& search, std::string_view values);
  void offer_units(LongSearch& search);

  const SolveSettings& settings_;
  Messenger& messenger_;
  const int threads_;
  std::stop_source stop_;
  std::optional<SolveRun> run_;

  std::mutex mutex_;
  std::condition_variable_any changed_;
  ChunkQueue<BoardChunk> unassigned_;
  std::map<std::uint64_t, LongSearch> long_searches_;  ///< By ticket.
  std::deque<Request> requests_;
  std::vector<std::size_t> boards_held_;  ///< By rank.
  bool has_stopped_workers_ = false;
  std::size_t workers_stopped_ = 0;
  double load_seconds_ = 0;
  std::string failure_;
};

}  // namespace slidestar
