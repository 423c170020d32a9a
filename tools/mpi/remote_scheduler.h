// The scheduler of one rank's search of one board. It asks the coordinator, which keeps the board's CheckpointState.
#pragma once

#include <condition_variable>
#include <cstdint>
#include <mutex>
#include <optional>
#include <stop_token>
#include <string>
#include <string_view>
#include <vector>

#include "parallel/ida/work_scheduler.h"
#include "tools/mpi/messenger.h"

namespace slidestar {

class RemoteScheduler final : public WorkScheduler {
 public:
  /// `saves_promising`: this rank's promising nodes are the ones that go into the board's checkpoint.
  RemoteScheduler(Messenger& messenger, std::uint64_t ticket, bool saves_promising)
      : messenger_(messenger), ticket_(ticket), saves_promising_(saves_promising) {}

  std::optional<int> next_unit(const SplitIteration& iteration) override;
  void finish_unit(const SplitIteration& iteration, int unit, const NodeCounts& nodes) override;
  void save_promising(const SplitIteration& iteration, const std::vector<Path>& paths) override;
  std::vector<Path> load_promising(const SplitIteration& iteration) override;

  void take_reply(std::string_view bytes);
  /// Ends any wait for a reply. The search must use cancellation(), or it would take that for an exhausted bound.
  void cancel() { cancel_.request_stop(); }
  [[nodiscard]] std::stop_token cancellation() const { return cancel_.get_token(); }
  [[nodiscard]] bool was_used() const { return was_used_; }

 private:
  /// Nothing if cancelled.
  std::optional<std::string> ask(const std::string& question);

  Messenger& messenger_;
  const std::uint64_t ticket_;
  const bool saves_promising_;
  bool was_used_ = false;
  Clock::time_point paths_sent_at_;
  std::stop_source cancel_;
  std::mutex mutex_;
  std::condition_variable_any has_reply_;
  std::optional<std::string> reply_;
};

}  // namespace slidestar
