// What only the back end with one thread has.
#pragma once

#include <functional>
#include <stop_token>

namespace slidestar {

/// Stands in for a thread that would request a stop. While it lives, long work asks `is_due` every few milliseconds.
class StopWatcher {
 public:
  StopWatcher(std::stop_source source, std::function<bool()> is_due);
  StopWatcher(const StopWatcher&) = delete;
  StopWatcher& operator=(const StopWatcher&) = delete;
  ~StopWatcher();

 private:
  friend void look_up_from_work();

  std::stop_source source_;
  const std::function<bool()> is_due_;
  StopWatcher* const outer_;
};

}  // namespace slidestar
