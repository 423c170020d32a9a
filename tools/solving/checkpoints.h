// The checkpoints of a run's long searches, by the board's index. With --output each is saved as FILE.checkpoint-INDEX
// until its result is in the file. Easy boards never get here. Safe to use from any thread.
#pragma once

#include <cstdint>
#include <filesystem>
#include <map>
#include <mutex>
#include <optional>

#include "parallel/ida/checkpoint_state.h"
#include "parallel/ida/work_scheduler.h"
#include "tools/arguments/settings.h"
#include "tools/io/output.h"

namespace slidestar {

class Checkpoints {
 public:
  /// Reads the checkpoints of boards after `last_answered` if the run is resumed, and removes all others.
  Checkpoints(const Settings& settings, const Output& output, std::uint64_t last_answered);

  UnitOffer offer(std::uint64_t index, const SplitIteration& iteration, int searcher);
  /// Saves the checkpoint if that is due.
  void finish(std::uint64_t index, const SplitIteration& iteration, int unit, const NodeCounts& nodes, int searcher);
  void save_promising(std::uint64_t index, const SplitIteration& iteration, std::string paths);
  std::string load_promising(std::uint64_t index, const SplitIteration& iteration);
  /// The search has ended. Adds to the result the nodes that this searcher did not count.
  void conclude(std::uint64_t index, int searcher, Result& result);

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
  void restore(std::uint64_t index);
  void save(std::uint64_t index, Checkpoint& checkpoint);

  const Settings& settings_;
  const Output& output_;
  std::mutex mutex_;
  std::map<std::uint64_t, Checkpoint> boards_;
};

/// The scheduler of a process that searches a board alone.
class LocalScheduler final : public WorkScheduler {
 public:
  LocalScheduler(Checkpoints& checkpoints, std::uint64_t index) : checkpoints_(checkpoints), index_(index) {}

  std::optional<int> next_unit(const SplitIteration& iteration) override;
  void finish_unit(const SplitIteration& iteration, int unit, const NodeCounts& nodes) override;
  void save_promising(const SplitIteration& iteration, const std::vector<Path>& paths) override;
  std::vector<Path> load_promising(const SplitIteration& iteration) override;
  void conclude(Result& result);

 private:
  static constexpr int kSearcher = 0;

  Checkpoints& checkpoints_;
  std::uint64_t index_;
  bool was_used_ = false;
};

}  // namespace slidestar
