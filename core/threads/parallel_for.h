// The parallel loop, and tasks whose loops are shared by all who wait for them.
#pragma once

#include <absl/functional/function_ref.h>

#include <condition_variable>
#include <cstddef>
#include <functional>
#include <mutex>
#include <stop_token>

namespace slidestar {

using LoopBody = absl::FunctionRef<void(std::size_t index)>;

/// What the caller of a loop does when no index is left to claim, and other threads are still at theirs.
enum class AtLoopEnd {
  kWait,  ///< Safe anywhere, even under a lock or inside a search.
  kHelp,  ///< It takes over any task of the arena. For a batch of searches, of which the last may need every thread.
};

/// Calls body(0) to body(count - 1) on the threads of the caller's arena. They claim the indexes in order, and singly,
/// because one may take a million times as long as the next. After an exception no more start, and the first is
/// rethrown. It never returns half done. Loops may be nested.
void parallel_for(std::size_t count, LoopBody body, AtLoopEnd at_end = AtLoopEnd::kWait);

/// The same loop for indexes that are too cheap to claim singly: over ranges of at least `grain` of them.
void parallel_for(std::size_t count, std::size_t grain,
                  absl::FunctionRef<void(std::size_t begin, std::size_t end)> body);

/// Work that many threads may ask for and that is done once, as with std::call_once. The first thread leads, and the
/// others help with its calls of parallel_for(). Each of them can be stopped by itself.
class SharedTask {
 public:
  /// Returns when the work is done or `stop` is requested. If the leader is stopped or throws, another starts afresh.
  void run_once(const std::stop_token& stop, const std::function<void()>& work);

  /// For work that waits outside parallel_for(): unwinds it if this thread leads a task and has been asked to stop.
  static void stop_if_requested();

 private:
  class Loop;
  friend void parallel_for(std::size_t count, LoopBody body, AtLoopEnd at_end);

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
