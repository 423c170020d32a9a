// Tells how far a run has come, and how far a long search.
#pragma once

#include <atomic>
#include <cstdint>
#include <string>
#include <thread>

#include "core/search/search.h"
#include "slidestar/solver.h"
#include "tools/input/inputs.h"

namespace slidestar {

/// Boards done, rate and time left. A log gets a line every so many seconds, even while no board ends. A terminal gets
/// the line of progress. Safe to use from any thread.
class BatchProgress {
 public:
  /// `earlier` boards were answered before the run was resumed. The settings must outlive this object.
  BatchProgress(const InputSettings& settings, double log_seconds, std::uint64_t earlier = 0);

  void count_boards(std::uint64_t count);
  /// Redraws the line on a terminal.
  void show() const;
  /// No line follows.
  void stop() { watcher_ = {}; }

 private:
  void watch(const std::stop_token& stop);
  [[nodiscard]] std::string describe() const;

  const InputSettings& settings_;
  const double log_seconds_;  ///< 0: never.
  const std::uint64_t earlier_;
  const Clock::time_point start_ = Clock::now();
  std::atomic<double> first_done_at_ = 0;    ///< In seconds from the start.
  std::atomic<std::uint64_t> expected_ = 0;  ///< All the boards of the shard; 0 if unknown.
  std::atomic<std::uint64_t> done_ = 0;
  std::jthread watcher_;
};

/// Follows the search of one board. A terminal gets the line of progress; a log gets a line for each bound of a search
/// that has lasted a while.
class BoardProgress {
 public:
  explicit BoardProgress(std::uint64_t index) : index_(index) {}

  /// `is_next_to_write`: no earlier board holds up the output, so that the line of progress is this board's to use.
  void report(const Progress& progress, bool is_next_to_write);

 private:
  std::uint64_t index_;
  int logged_bound_ = 0;
  bool has_estimates_ = false;
};

}  // namespace slidestar
