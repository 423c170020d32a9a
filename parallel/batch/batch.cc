#include "parallel/batch/batch.h"

#include <tbb/parallel_for.h>
#include <tbb/task_arena.h>
#include <tbb/task_group.h>

#include <algorithm>
#include <atomic>
#include <condition_variable>
#include <deque>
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

  void run_jobs(const std::function<Job()>& take_job) {
    while (const Job job = take_job()) {
      if (!is_stopped() && !attempt(job)) stop_.request_stop();
    }
  }

  /// False if `work` throws. The first exception is kept for rethrow_failure().
  bool attempt(const Job& work) try {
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

/// The jobs that have been fetched ahead, and the number of runners that are taking them.
class JobQueue {
 public:
  explicit JobQueue(int width) : width_(width), capacity_(256 * width) {}

  /// Waits for room. Returns true if the caller must start a runner.
  bool push(Job job) {
    std::unique_lock lock(mutex_);
    // Waking for half a queue at a time keeps context switches off the cost of a job.
    if (jobs_.size() == capacity_) has_room_.wait(lock, [&] { return jobs_.size() <= capacity_ / 2; });
    jobs_.push_back(std::move(job));
    if (runners_ == width_) return false;
    ++runners_;
    has_news_.notify_one();
    return true;
  }

  /// A runner that gets no job must end.
  Job pop() {
    const std::lock_guard lock(mutex_);
    if (jobs_.empty()) {
      --runners_;
      return nullptr;
    }
    Job job = std::move(jobs_.front());
    jobs_.pop_front();
    if (jobs_.size() == capacity_ / 2) has_room_.notify_one();
    return job;
  }

  void close() {
    const std::lock_guard lock(mutex_);
    is_closed_ = true;
    has_news_.notify_one();
  }

  /// False once the queue is closed and empty.
  bool wait_for_job() {
    std::unique_lock lock(mutex_);
    has_news_.wait(lock, [&] { return !jobs_.empty() || is_closed_; });
    return !jobs_.empty();
  }

 private:
  const int width_;
  const std::size_t capacity_;
  std::mutex mutex_;
  std::condition_variable has_room_;
  std::condition_variable has_news_;
  std::deque<Job> jobs_;
  int runners_ = 0;
  bool is_closed_ = false;
};

}  // namespace

void run_batch(int width, std::stop_source stop, const std::function<Job()>& next_job) {
  Runners runners(std::move(stop));
  JobQueue queue(width);
  const auto run_queued_jobs = [&] { runners.run_jobs([&] { return queue.pop(); }); };
  tbb::task_arena arena{tbb::task_arena::attach{}};
  // Until the feeder drops this task, wait() does not return, and so the calling thread keeps taking work.
  tbb::task_handle stream_is_open = runners.tasks().defer([] {});
  std::jthread feeder([&] {
    runners.attempt([&] {
      while (Job job = runners.is_stopped() ? nullptr : next_job()) {
        if (queue.push(std::move(job)) && width > 1) arena.enqueue(runners.tasks().defer(run_queued_jobs));
      }
    });
    queue.close();
    stream_is_open = {};
  });
  // A lone runner is the calling thread, because an enqueued task would make TBB add a thread to an arena of one.
  while (width == 1 && queue.wait_for_job()) run_queued_jobs();
  runners.tasks().wait();
  feeder.join();
  runners.rethrow_failure();
}

void run_batch(int width, std::size_t count, const std::function<void(std::size_t index)>& job) {
  Runners runners{std::stop_source()};
  std::atomic<std::size_t> next = 0;
  const auto take_job = [&]() -> Job {
    const std::size_t index = next++;
    if (index >= count || runners.is_stopped()) return nullptr;
    return [&job, index] { job(index); };
  };
  // The loop waits inside a task, so that this thread cannot steal a runner of an outer batch and delay this one.
  runners.tasks().run_and_wait([&] {
    const auto run_jobs = [&](std::size_t /*runner*/) { runners.run_jobs(take_job); };
    tbb::parallel_for(std::size_t{0}, std::min<std::size_t>(width, count), run_jobs, tbb::simple_partitioner());
  });
  runners.rethrow_failure();
}

}  // namespace slidestar
