// The checkpoints of a run's long searches, by the board's index. With --output each is saved as FILE.checkpoint-INDEX
// until its result is in the file. Easy boards never get here. Safe to use from any thread.
#pragma once

#include <cstdint>
#include <filesystem>
#include <map>
#include <mutex>
#include <string>

#include "parallel/ida/checkpoint_state.h"
#include "parallel/ida/work_scheduler.h"
#include "tools/solving/result_file.h"

namespace slidestar {

class Checkpoints {
 public:
  /// If the run is resumed, reads the checkpoints of the boards that it will search, and leaves those that a later
  /// --retry could use. Removes all others.
  Checkpoints(const SolveSettings& settings, const ResultFile& results);

  UnitOffer offer(std::uint64_t index, const SplitIteration& iteration, int searcher);
  /// Saves the checkpoint if that is due.
  void finish(std::uint64_t index, const SplitIteration& iteration, int unit, const NodeCounts& nodes, int searcher);
  void save_promising(std::uint64_t index, const SplitIteration& iteration, std::string paths);
  std::string load_promising(std::uint64_t index, const SplitIteration& iteration);
  /// The search has ended. Returns the nodes that this searcher did not count.
  NodeCounts conclude(std::uint64_t index, int searcher);

  [[nodiscard]] bool holds(std::uint64_t index);
  void save_all();
  /// The results up to this board have been written.
  void forget_up_to(std::uint64_t index);

 private:
  struct Checkpoint {
    CheckpointState state;
    Clock::time_point saved_at = Clock::now();
    bool has_file = false;
    bool is_final = false;       ///< The board is answered; only the file is left to remove.
    bool is_unverified = false;  ///< Restored, and not yet known to fit the search.
  };

  [[nodiscard]] std::filesystem::path file_of(std::uint64_t index) const;
  void restore(std::uint64_t index, bool had_same_input);
  void save(std::uint64_t index, Checkpoint& checkpoint);

  const SolveSettings& settings_;
  const ResultFile& results_;
  std::mutex mutex_;
  std::map<std::uint64_t, Checkpoint> boards_;
};

}  // namespace slidestar
