// The scheduler of a rank's searches. It asks the coordinator, which keeps each board's CheckpointState and hears of a
// board only once its search turns out long.
#pragma once

#include <condition_variable>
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
#include "tools/solving/board_scheduler.h"

namespace slidestar {

class RemoteScheduler final : public BoardScheduler {
 public:
  /// What the schedulers of a rank have in common.
  struct Rank {
    /// Takes a kReply or a kCancel to the search that it is about.
    void receive(Message kind, std::string_view values);

    const Settings& settings;
    Messenger& messenger;
    std::stop_token stop;
    std::function<void()> on_drop;  ///< A board will get no result from this rank.
    std::mutex mutex{};
    std::set<RemoteScheduler*> schedulers{};
  };

  explicit RemoteScheduler(Rank& rank);
  ~RemoteScheduler() override;

  void begin(const SolveTask& task, Options& options) override;
  std::optional<NodeCounts> conclude(bool lacks_tables) override;
  [[nodiscard]] bool is_next_to_write() const override { return true; }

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
  const SolveTask* task_ = nullptr;
  bool is_announced_ = false;

  std::mutex mutex_;
  std::condition_variable_any has_reply_;
  std::optional<std::uint64_t> ticket_;
  std::optional<std::string> reply_;
  /// Ends any wait for a reply. It cancels the search too, which would else take that for an exhausted bound.
  std::stop_source cancel_;
  std::stop_callback<std::function<void()>> cancel_on_stop_;
};

}  // namespace slidestar
