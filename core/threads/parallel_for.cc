#include "core/threads/parallel_for.h"

#include <algorithm>
#include <atomic>
#include <utility>

#include "core/threads/threads.h"

namespace slidestar {
namespace {

/// Unwinds a leader's work. It is no std::exception, so that no handler on the way takes it for a failure.
struct LeaderStopped {};

thread_local SharedTask* task_led_here = nullptr;

}  // namespace

/// Indexes that any thread may claim.
class SharedTask::Loop {
 public:
  Loop(std::size_t count, LoopBody body) : count_(count), body_(body) {}

  [[nodiscard]] bool has_unclaimed() const { return next_ < count_; }

  void run(const std::stop_token& stop) {
    const auto claim_all = [&] {
      for (std::size_t index = 0; !stop.stop_requested() && (index = next_++) < count_;) {
        body_(index);
        look_up_from_work();
      }
    };
    if (!failure_.attempt(claim_all)) next_ = count_;
  }

  void rethrow_failure() const { failure_.rethrow(); }

 private:
  const std::size_t count_;
  const LoopBody body_;
  std::atomic<std::size_t> next_ = 0;
  FirstFailure failure_;
};

void parallel_for(std::size_t count, LoopBody body, AtLoopEnd at_end) {
  SharedTask::Loop loop(count, body);
  SharedTask* const task = task_led_here;
  const std::stop_token stop = task != nullptr ? task->leaders_stop_ : std::stop_token();
  const auto run_loop = [&] { run_copies(std::min<std::size_t>(threads_in_arena(), count), [&] { loop.run(stop); }); };

  if (task != nullptr) task->offer(&loop);
  if (at_end == AtLoopEnd::kHelp) {
    run_loop();
  } else {
    isolate(run_loop);
  }
  if (task != nullptr) task->offer(nullptr);
  loop.rethrow_failure();
  SharedTask::stop_if_requested();
}

void parallel_for(std::size_t count, std::size_t grain,
                  absl::FunctionRef<void(std::size_t begin, std::size_t end)> body) {
  constexpr std::size_t kRangesPerThread = 64;
  grain = std::max(grain, count / (kRangesPerThread * threads_in_arena()));
  parallel_for((count + grain - 1) / grain,
               [&](std::size_t range) { body(range * grain, std::min((range + 1) * grain, count)); });
}

void SharedTask::run_once(const std::stop_token& stop, const std::function<void()>& work) {
  const auto has_work = [&] { return !has_leader_ || (loop_ != nullptr && loop_->has_unclaimed()); };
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
