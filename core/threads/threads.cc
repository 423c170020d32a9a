// The back end for oneTBB.
#include "core/threads/threads.h"

#include <tbb/enumerable_thread_specific.h>
#include <tbb/global_control.h>
#include <tbb/parallel_for.h>
#include <tbb/task_arena.h>
#include <tbb/task_group.h>
#include <tbb/task_scheduler_observer.h>

#include <algorithm>
#include <chrono>
#include <condition_variable>
#include <cstdint>
#include <deque>
#include <mutex>
#include <utility>

#ifdef __SANITIZE_ADDRESS__
#include <sanitizer/lsan_interface.h>
#endif

namespace slidestar {

/// By default TBB cancels a group when a task around it throws, and its wait() then returns with the work half done.
struct IndependentGroup {
  tbb::task_group_context context{tbb::task_group_context::isolated};
  tbb::task_group tasks{context};
};

/// For each thread, in how many arenas of one Solver it is.
using ArenaDepths = tbb::enumerable_thread_specific<int>;

/// Counts the threads into and out of an arena.
class DepthCounter final : public tbb::task_scheduler_observer {
 public:
  DepthCounter(tbb::task_arena& arena, ArenaDepths& depths) : task_scheduler_observer(arena), depths_(depths) {
#ifdef __SANITIZE_ADDRESS__
    // TBB's record of an observer may last until exit, held only from tbbmalloc's memory, where leaks are not traced.
    const __lsan::ScopedDisabler not_a_leak;
#endif
    observe(true);
  }
  ~DepthCounter() override { observe(false); }

  void on_scheduler_entry(bool /*is_worker*/) override { ++depths_.local(); }
  void on_scheduler_exit(bool /*is_worker*/) override { --depths_.local(); }

 private:
  ArenaDepths& depths_;
};

struct Arena {
  Arena(int threads, ArenaDepths& depths) : arena(threads), counter(arena, depths) {}

  tbb::task_arena arena;
  DepthCounter counter;
  std::atomic<bool> has_caller = true;
};

namespace {

/// Runners are the tasks of a stream, which run one job after another until none is ready. This counts them, so that
/// none is missing while there are jobs.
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

struct ThreadLimit::State {
  explicit State(int threads) : control(tbb::global_control::max_allowed_parallelism, threads) {}

  tbb::global_control control;
};

ThreadLimit::ThreadLimit(int threads) : state_(std::make_unique<State>(threads)) {}
ThreadLimit::~ThreadLimit() = default;

int ThreadLimit::current() {
  return static_cast<int>(tbb::global_control::active_value(tbb::global_control::max_allowed_parallelism));
}

struct Arenas::State {
  explicit State(int threads_of_solver) : threads(threads_of_solver) {}

  Arena* take() {
    const std::lock_guard lock(mutex);
    const auto vacant = std::ranges::find_if(arenas, [](Arena& arena) { return !arena.has_caller.exchange(true); });
    if (vacant != arenas.end()) return &*vacant;
    // All arenas draw on TBB's one pool of threads. If that is larger than the solver's share, later callers get none.
    return &arenas.emplace_back(arenas.empty() || threads >= ThreadLimit::current() ? threads : 1, depths);
  }

  const int threads;
  ArenaDepths depths;
  std::mutex mutex;
  std::deque<Arena> arenas;
};

Arenas::Arenas(int threads) : state_(std::make_unique<State>(threads)) {}
Arenas::~Arenas() = default;

void Arenas::execute(Work work) {
  if (state_->depths.local() > 0) return work();
  const auto give_back = [](Arena* arena) { arena->has_caller = false; };
  const std::unique_ptr<Arena, decltype(give_back)> taken(state_->take(), give_back);
  taken->arena.execute(work);
}

int threads_in_arena() { return tbb::this_task_arena::max_concurrency(); }

void isolate(Work work) { tbb::this_task_arena::isolate(work); }

// No exception is left for TBB to catch: it would garble one of another C++ library than its own.
struct TaskGroup::State : IndependentGroup {
  FirstFailure failure;
};

TaskGroup::TaskGroup() : state_(std::make_unique<State>()) {}

TaskGroup::~TaskGroup() {
  state_->tasks.cancel();
  state_->tasks.wait();
}

void TaskGroup::run(std::function<void()> task) {
  state_->tasks.run([&state = *state_, work = std::move(task)] {
    if (!state.failure.attempt(work)) state.tasks.cancel();
  });
}

void TaskGroup::wait() {
  state_->tasks.wait();
  state_->failure.rethrow();
}

void run_copies(std::size_t copies, Work work) {
  // The loop waits inside a task, where TBB takes no enqueued task, such as the runner of a stream.
  IndependentGroup group;
  group.tasks.run_and_wait([&] {
    const auto run_copy = [&](std::size_t /*copy*/) { work(); };
    tbb::parallel_for(std::size_t{0}, copies, run_copy, tbb::simple_partitioner());
  });
}

void run_stream(int width, std::stop_source stop, const std::function<std::size_t()>& feed,
                const std::function<void()>& work) {
  FirstFailure failure;
  IndependentGroup runners;
  RunnerCount count(width);
  const auto runner = [&] {
    for (std::uint64_t seen = 0; count.goes_on(seen);) {
      if (!stop.stop_requested() && !failure.attempt(work)) stop.request_stop();
    }
  };
  tbb::task_arena arena{tbb::task_arena::attach{}};
  // Until the feeder drops this task, wait() does not return, and so the calling thread keeps taking work.
  tbb::task_handle stream_is_open = runners.tasks.defer([] {});
  std::jthread feeder([&] {
    failure.attempt([&] {
      while (const std::size_t jobs = stop.stop_requested() ? 0 : feed()) {
        for (std::size_t missing = count.add_jobs(jobs); missing > 0 && width > 1; --missing) {
          arena.enqueue(runners.tasks.defer(runner));
        }
      }
    });
    count.close();
    stream_is_open = {};
  });
  // A lone runner is the calling thread, because an enqueued task would make TBB add a thread to an arena of one.
  while (width == 1 && count.wait_for_need()) runner();
  runners.tasks.wait();
  feeder.join();
  failure.rethrow();
}

void look_up_from_work() {}

struct Alarm::State {
  std::jthread thread;
};

Alarm::Alarm(double seconds) : state_(std::make_unique<State>()) {
  state_->thread = std::jthread([this, seconds](const std::stop_token& destroyed) {
    std::mutex mutex;
    std::unique_lock lock(mutex);
    constexpr double kLongest = 1e9;  // The clock's ticks must not overflow.
    const std::chrono::duration<double> wait(std::min(seconds, kLongest));
    std::condition_variable_any().wait_for(lock, destroyed, wait, [] { return false; });
    source_.request_stop();
  });
}

Alarm::~Alarm() = default;

struct PointerPerThread::State {
  tbb::enumerable_thread_specific<std::shared_ptr<void>> pointers;
};

PointerPerThread::PointerPerThread() : state_(std::make_unique<State>()) {}
PointerPerThread::~PointerPerThread() = default;

std::shared_ptr<void>& PointerPerThread::local() { return state_->pointers.local(); }

}  // namespace slidestar
