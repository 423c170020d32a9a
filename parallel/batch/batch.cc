#include "parallel/batch/batch.h"

#include <tbb/parallel_for.h>
#include <tbb/task_arena.h>
#include <tbb/task_group.h>

#include <algorithm>
#include <atomic>
#include <condition_variable>
#include <cstdint>
#include <exception>
#include <mutex>
#include <thread>
#include <utility>

namespace slidestar {
namespace {

/// Runners are TBB tasks that run one job after another until their source has none ready.
class Runners {
 public:
  explicit Runners(std::stop_source stop) : stop_(std::move(stop)) {}

  void run(const std::function<void()>& work) {
    if (!is_stopped() && !attempt(work)) stop_.request_stop();
  }

  /// False if `work` throws. The first exception is kept for rethrow_failure().
  bool attempt(const std::function<void()>& work) try {
    work();
    return true;
  } catch (...) {
    if (!has_failed_.test_and_set()) failure_ = std::current_exception();
    return false;
  }

  void rethrow_failure() const {
    if (failure_) std::rethrow_exception(failure_);
  }

  [[nodiscard]] bool is_stopped() const { return stop_.stop_requested(); }
  [[nodiscard]] tbb::task_group& tasks() { return tasks_; }

 private:
  std::stop_source stop_;
  std::atomic_flag has_failed_;
  std::exception_ptr failure_;
  tbb::task_group_context context_{tbb::task_group_context::isolated};  // A failure elsewhere must not drop a runner.
  tbb::task_group tasks_{context_};
};

/// Counts the runners of a stream, so that none is missing while there are jobs.
class RunnerCount {
 public:
  explicit RunnerCount(int width) : width_(width) {}

  /// Returns how many runners the caller must start.
  std::size_t add_jobs(std::size_t jobs) {
    const std::lock_guard lock(mutex_);
    ++additions_;
    const std::size_t missing = std::min(jobs, width_ - runners_);
    runners_ += missing;
    has_news_.notify_one();
    return missing;
  }

  /// Whether jobs were added since the runner last asked, which it notes in `seen`. If not, it must end.
  bool goes_on(std::uint64_t& seen) {
    const std::lock_guard lock(mutex_);
    if (std::exchange(seen, additions_) != additions_) return true;
    --runners_;
    return false;
  }

  void close() {
    const std::lock_guard lock(mutex_);
    is_closed_ = true;
    has_news_.notify_one();
  }

  /// Waits until a runner is needed. False once none will be.
  bool wait_for_need() {
    std::unique_lock lock(mutex_);
    has_news_.wait(lock, [&] { return runners_ > 0 || is_closed_; });
    return runners_ > 0;
  }

 private:
  const std::size_t width_;
  std::mutex mutex_;
  std::condition_variable has_news_;
  std::uint64_t additions_ = 0;
  std::size_t runners_ = 0;
  bool is_closed_ = false;
};

}  // namespace

void run_stream(int width, std::stop_source stop, const std::function<std::size_t()>& feed,
                const std::function<void()>& work) {
  Runners runners(std::move(stop));
  RunnerCount count(width);
  const auto runner = [&] {
    for (std::uint64_t seen = 0; count.goes_on(seen);) runners.run(work);
  };
  tbb::task_arena arena{tbb::task_arena::attach{}};
  // Until the feeder drops this task, wait() does not return, and so the calling thread keeps taking work.
  tbb::task_handle stream_is_open = runners.tasks().defer([] {});
  std::jthread feeder([&] {
    runners.attempt([&] {
      while (const std::size_t jobs = runners.is_stopped() ? 0 : feed()) {
        for (std::size_t missing = count.add_jobs(jobs); missing > 0 && width > 1; --missing) {
          arena.enqueue(runners.tasks().defer(runner));
        }
      }
    });
    count.close();
    stream_is_open = {};
  });
  // A lone runner is the calling thread, because an enqueued task would make TBB add a thread to an arena of one.
  while (width == 1 && count.wait_for_need()) runner();
  runners.tasks().wait();
  feeder.join();
  runners.rethrow_failure();
}

void run_batch(int width, std::size_t count, const std::function<void(std::size_t index)>& job) {
  Runners runners{std::stop_source()};
  std::atomic<std::size_t> next = 0;
  const std::function<void()> work = [&] {
    for (std::size_t index = next++; index < count && !runners.is_stopped(); index = next++) job(index);
  };
  // The loop waits inside a task, so that this thread cannot steal a runner of an outer batch and delay this one.
  runners.tasks().run_and_wait([&] {
    const auto runner = [&](std::size_t /*number*/) { runners.run(work); };
    tbb::parallel_for(std::size_t{0}, std::min<std::size_t>(width, count), runner, tbb::simple_partitioner());
  });
  runners.rethrow_failure();
}

}  // namespace slidestar
