#include "core/threads/for_ranges.h"

#include <tbb/parallel_for.h>
#include <tbb/task_arena.h>

#include <algorithm>
#include <atomic>
#include <exception>
#include <utility>

namespace slidestar {
namespace {

/// Unwinds a leader's work. It is no std::exception, so that no handler on the way takes it for a failure.
struct LeaderStopped {};

thread_local SharedTask* task_led_here = nullptr;

}  // namespace

/// Ranges that any thread may claim.
class SharedTask::Loop {
 public:
  Loop(std::size_t count, std::size_t grain, const RangeBody& body) : count_(count), grain_(grain), body_(body) {}

  [[nodiscard]] bool has_ranges() const { return next_ < count_; }

  void run(const std::stop_token& stop) try {
    for (std::size_t begin = 0; !stop.stop_requested() && (begin = next_.fetch_add(grain_)) < count_;) {
      body_(begin, std::min(begin + grain_, count_));
    }
  } catch (...) {
    next_ = count_;
    if (!has_failed_.test_and_set()) failure_ = std::current_exception();
  }

  void rethrow_failure() const {
    if (failure_) std::rethrow_exception(failure_);
  }

 private:
  const std::size_t count_;
  const std::size_t grain_;
  const RangeBody& body_;
  std::atomic<std::size_t> next_ = 0;
  std::atomic_flag has_failed_;
  std::exception_ptr failure_;
};

void for_ranges(std::size_t count, std::size_t grain, const RangeBody& body) {
  constexpr std::size_t kRangesPerThread = 64;
  const std::size_t threads = tbb::this_task_arena::max_concurrency();
  grain = std::max(grain, count / (kRangesPerThread * threads));
  SharedTask::Loop loop(count, grain, body);
  SharedTask* const task = task_led_here;
  const std::stop_token stop = task != nullptr ? task->leaders_stop_ : std::stop_token();

  if (task != nullptr) task->offer(&loop);
  tbb::this_task_arena::isolate([&] {
    tbb::task_group_context context(tbb::task_group_context::isolated);
    const auto run = [&](std::size_t /*thread*/) { loop.run(stop); };
    tbb::parallel_for(std::size_t{0}, std::min(threads, (count + grain - 1) / grain), run, context);
  });
  if (task != nullptr) task->offer(nullptr);
  loop.rethrow_failure();
  SharedTask::stop_if_requested();
}

void SharedTask::run_once(const std::stop_token& stop, const std::function<void()>& work) {
  const auto has_work = [&] { return !has_leader_ || (loop_ != nullptr && loop_->has_ranges()); };
  std::unique_lock lock(mutex_);
  while (changed_.wait(lock, stop, has_work) && !is_done_ && !stop.stop_requested()) {
    if (!has_leader_) return lead(lock, stop, work);
    Loop& loop = *loop_;
    ++helpers_;
    lock.unlock();
    loop.run(stop);
    lock.lock();
    if (--helpers_ == 0) changed_.notify_all();
  }
}

void SharedTask::stop_if_requested() {
  if (task_led_here != nullptr && task_led_here->leaders_stop_.stop_requested()) throw LeaderStopped{};
}

void SharedTask::lead(std::unique_lock<std::mutex>& lock, const std::stop_token& stop,
                      const std::function<void()>& work) {
  has_leader_ = true;
  leaders_stop_ = stop;
  SharedTask* const outer = std::exchange(task_led_here, this);
  const auto resign = [&](bool is_done) {
    task_led_here = outer;
    lock.lock();
    has_leader_ = false;
    is_done_ = is_done;
    changed_.notify_all();
  };
  lock.unlock();
  try {
    work();
    resign(true);
  } catch (const LeaderStopped&) {
    resign(false);
  } catch (...) {
    resign(false);
    throw;
  }
}

void SharedTask::offer(Loop* loop) {
  std::unique_lock lock(mutex_);
  loop_ = loop;
  if (loop != nullptr) return changed_.notify_all();
  changed_.wait(lock, [&] { return helpers_ == 0; });
}

}  // namespace slidestar
