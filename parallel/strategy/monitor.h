// The clock of one board, across all its searches: enforces the timeout and cancellation, and reports progress.
#pragma once

#include <functional>
#include <optional>
#include <string>

#include "core/search/search.h"
#include "slidestar/solver.h"

namespace slidestar {

/// Up to this size, pattern databases answer a usual board in seconds.
inline constexpr int kCellsInReachOfPdbs = 20;

class Monitor {
 public:
  using Warn = std::function<void(const Notice&)>;

  /// `warn` may be null.
  Monitor(Size size, const Options& options, const Warn* warn) : size_(size), options_(options), warn_(warn) {}

  /// Takes the board's totals, and returns the reason to stop, if there is one.
  std::optional<Ending> poll(const SearchProgress& progress);
  /// Warns if a board of this size may take hours. poll() does so after a second.
  void warn_if_out_of_reach() const;

  [[nodiscard]] double seconds() const { return seconds_at(Clock::now()); }
  /// Takes a wait off the board's clock.
  void exclude_wait(double seconds) { seconds_before_ -= seconds; }
  /// From `now` on, the clock runs at this fraction of real time.
  void set_pace(double pace, Clock::time_point now) {
    seconds_before_ = seconds_at(now);
    pace_since_ = now;
    pace_ = pace;
  }

 private:
  [[nodiscard]] double seconds_at(Clock::time_point time) const {
    return seconds_before_ + pace_ * std::chrono::duration<double>(time - pace_since_).count();
  }

  const Size size_;
  const Options& options_;
  const Warn* const warn_;
  double pace_ = 1;
  Clock::time_point pace_since_ = Clock::now();
  double seconds_before_ = 0;
  double reported_at_ = 0;
  SearchProgress first_of_bound_;  ///< The first progress seen for this bound; after a resume it may be part-way.
  double first_of_bound_at_ = 0;
};

}  // namespace slidestar
