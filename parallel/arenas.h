// The TBB arenas of one Solver.
//
// An arena has one slot for a thread from outside. A second caller would have to wait until the first one's batch
// leaves a thread idle, which may take hours, so each caller that comes meanwhile gets an arena of its own.
#pragma once

#include <tbb/enumerable_thread_specific.h>
#include <tbb/global_control.h>
#include <tbb/task_arena.h>
#include <tbb/task_scheduler_observer.h>

#include <algorithm>
#include <atomic>
#include <deque>
#include <memory>
#include <mutex>

#ifdef __SANITIZE_ADDRESS__
#include <sanitizer/lsan_interface.h>
#endif

namespace slidestar {

inline int threads_that_tbb_allows() {
  return static_cast<int>(tbb::global_control::active_value(tbb::global_control::max_allowed_parallelism));
}

class Arenas {
 public:
  explicit Arenas(int threads) : threads_(threads) {}

  /// Calls `work` on this thread, in an arena.
  auto execute(const auto& work) {
    if (depth_.local() > 0) return work();
    const auto give_back = [](Arena* arena) { arena->has_caller = false; };
    const std::unique_ptr<Arena, decltype(give_back)> taken(take(), give_back);
    return taken->arena.execute(work);
  }

 private:
  using Depths = tbb::enumerable_thread_specific<int>;

  /// Counts the threads in and out.
  struct Observer final : tbb::task_scheduler_observer {
    Observer(tbb::task_arena& arena, Depths& counts) : task_scheduler_observer(arena), depth(counts) {
#ifdef __SANITIZE_ADDRESS__
      // TBB's record of an observer may last until exit, held only from tbbmalloc's memory, where leaks are not traced.
      const __lsan::ScopedDisabler not_a_leak;
#endif
      observe(true);
    }
    ~Observer() override { observe(false); }
    void on_scheduler_entry(bool /*is_worker*/) override { ++depth.local(); }
    void on_scheduler_exit(bool /*is_worker*/) override { --depth.local(); }

    Depths& depth;
  };

  struct Arena {
    Arena(int threads, Depths& depth) : arena(threads), observer(arena, depth) {}

    tbb::task_arena arena;
    Observer observer;
    std::atomic<bool> has_caller = true;
  };

  Arena* take() {
    const std::lock_guard lock(mutex_);
    const auto vacant = std::ranges::find_if(arenas_, [](Arena& arena) { return !arena.has_caller.exchange(true); });
    if (vacant != arenas_.end()) return &*vacant;
    // All arenas draw on TBB's one pool of threads. If that is larger than the solver's share, later callers get none.
    return &arenas_.emplace_back(arenas_.empty() || threads_ >= threads_that_tbb_allows() ? threads_ : 1, depth_);
  }

  const int threads_;
  Depths depth_;  ///< In how many of these arenas the thread is.
  std::mutex mutex_;
  std::deque<Arena> arenas_;
};

}  // namespace slidestar
