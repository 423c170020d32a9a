// Tells how far a run has come: boards done, rate and time left. A log gets a line every --progress-every seconds,
// even while no board ends. A terminal gets the line of progress.
#pragma once

#include <atomic>
#include <cstdint>
#include <string>
#include <thread>

#include "core/search/search.h"
#include "tools/arguments/settings.h"

namespace slidestar {

/// Safe to use from any thread.
class BatchProgress {
 public:
  /// `earlier` boards were answered before the run was resumed. The settings must outlive this object.
  explicit BatchProgress(const Settings& settings, std::uint64_t earlier = 0);

  void count_boards(std::uint64_t count);
  /// Redraws the line on a terminal.
  void show() const;
  /// No line follows.
  void stop() { watcher_ = {}; }

 private:
  void watch(const std::stop_token& stop);
  [[nodiscard]] std::string describe() const;

  const Settings& settings_;
  const std::uint64_t earlier_;
  const Clock::time_point start_ = Clock::now();
  std::atomic<double> first_done_at_ = 0;    ///< In seconds from the start.
  std::atomic<std::uint64_t> expected_ = 0;  ///< All the boards of the shard; 0 if unknown.
  std::atomic<std::uint64_t> done_ = 0;
  std::jthread watcher_;
};

}  // namespace slidestar
