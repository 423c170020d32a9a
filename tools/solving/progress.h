// What a user hears of a long search while `solve` runs.
#pragma once

#include <cstdint>

#include "slidestar/solver.h"

namespace slidestar {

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
