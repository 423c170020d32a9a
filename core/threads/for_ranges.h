// Parallel loops that may be nested inside a batch of searches, and tasks whose loops are shared by all who wait for
// them.
#pragma once

#include <condition_variable>
#include <cstddef>
#include <functional>
#include <mutex>
#include <stop_token>

namespace slidestar {

using RangeBody = std::function<void(std::size_t begin, std::size_t end)>;

/// Calls `body` for ranges that cover 0 to count, in the caller's TBB arena. Unlike a plain parallel_for, it never
/// returns half done because an outer task was cancelled, and starts no outer task while it waits.
void for_ranges(std::size_t count, std::size_t grain, const RangeBody& body);

/// Work that many threads may ask for and that is done once, as with std::call_once. The first thread leads, and the
/// others help with its calls of for_ranges(). Each of them can be stopped by itself.
class SharedTask {
 public:
  /// Returns when the work is done or `stop` is requested. If the leader is stopped or throws, another starts afresh.
  void run_once(const std::stop_token& stop, const std::function<void()>& work);

  /// For work that waits outside for_ranges(): unwinds it if this thread leads a task and has been asked to stop.
  static void stop_if_requested();

 private:
  class Loop;
  friend void for_ranges(std::size_t count, std::size_t grain, const RangeBody& body);

  void lead(std::unique_lock<std::mutex>& lock, const std::stop_token& stop, const std::function<void()>& work);
  /// Null ends the offer, and waits for the helpers.
  void offer(Loop* loop);

  std::mutex mutex_;
  std::condition_variable_any changed_;
  std::stop_token leaders_stop_;
  Loop* loop_ = nullptr;
  int helpers_ = 0;
  bool has_leader_ = false;
  bool is_done_ = false;
};

}  // namespace slidestar
