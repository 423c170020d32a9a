// The door to the threads. threads.cc is the back end for oneTBB, and the only file that knows it; serial.cc is the one
// for WebAssembly. Parallel loops are in parallel_for.h.
//
// Work runs in an arena: a team of threads, of which the caller is one. A thread that has nothing to do, or that waits
// for tasks, takes over other tasks of its arena. Tasks need not run at the same time, so none may wait for another.
#pragma once

#include <absl/functional/function_ref.h>

#include <atomic>
#include <cstddef>
#include <exception>
#include <functional>
#include <memory>
#include <stop_token>
#include <thread>

namespace slidestar {

using Work = absl::FunctionRef<void()>;

/// While it lives, the process may have so many threads at work, which may be more than there are cores. Of two limits
/// the lower holds, so only a program should set one, and never a library.
class ThreadLimit {
 public:
  explicit ThreadLimit(int threads);
  ~ThreadLimit();

  /// The limit that holds, or else the number of cores.
  static int current();

 private:
  struct State;
  std::unique_ptr<State> state_;
};

/// The arenas of one Solver. An arena has one slot for a thread from outside. A second caller would have to wait until
/// the first one's batch leaves a thread idle, which may take hours, so each caller that comes meanwhile gets its own.
class Arenas {
 public:
  /// `threads` must be within ThreadLimit::current().
  explicit Arenas(int threads);
  ~Arenas();

  /// Calls `work` on this thread, in an arena. A thread that is in one of them stays there.
  void execute(Work work);

 private:
  struct State;
  std::unique_ptr<State> state_;
};

/// The size of the caller's arena.
int threads_in_arena();

/// Calls `work`. Whenever it waits, this thread takes over only tasks that `work` has started. Otherwise it could start
/// another board on top of the one that it is solving, whose clock and locks it holds.
void isolate(Work work);

/// Tasks that idle threads of the arena pick up, and busy ones ignore. A failure outside the group drops none of them.
class TaskGroup {
 public:
  TaskGroup();
  /// Drops the tasks that have not started, waits for the others, and ignores their failure.
  ~TaskGroup();

  void run(std::function<void()> task);
  /// Takes over tasks until the group has none left. If one throws, those that have not started are dropped, and its
  /// exception is rethrown.
  void wait();

 private:
  struct State;
  std::unique_ptr<State> state_;
};

/// What parallel_for() is made of: calls `work`, which must not throw, `copies` times, side by side as far as threads
/// are idle. While this thread waits for the last, it starts no `work` of run_stream().
void run_copies(std::size_t copies, Work work);

/// Runs a stream of jobs, which the caller keeps, usually in a JobPool. Returns when all have ended. A thread that
/// finds no job goes back to the arena, where it helps the jobs that are still running.
///
/// `feed` adds jobs and returns their number, or 0 at the end. It runs on a thread of its own, so it may block, as on a
/// pipe; it must return once `stop` is requested. `work` runs jobs until it finds none, on at most `width` threads at
/// once. If it throws, `stop` is requested. If `feed` throws, the earlier jobs still run. The first exception is
/// rethrown.
void run_stream(int width, std::stop_source stop, const std::function<std::size_t()>& feed,
                const std::function<void()>& work);

/// Long work calls this often. Where no other thread can request a stop, this is when the one thread looks for one.
void look_up_from_work();

/// Requests a stop after some seconds, unless it is destroyed first.
class Alarm {
 public:
  explicit Alarm(double seconds);
  ~Alarm();

  [[nodiscard]] std::stop_token token() const { return source_.get_token(); }

 private:
  struct State;
  std::stop_source source_;
  std::unique_ptr<State> state_;
};

/// A pointer for each thread, null at first. Unlike a thread_local it belongs to an object, and ends with that.
class PointerPerThread {
 public:
  PointerPerThread();
  ~PointerPerThread();

  /// Takes no lock.
  std::shared_ptr<void>& local();

 private:
  struct State;
  std::unique_ptr<State> state_;
};

// The rest is the same for every back end.

/// A value for each thread that asks for one.
template <class Value>
class PerThread {
 public:
  Value& local() {
    std::shared_ptr<void>& value = values_.local();
    if (!value) value = std::make_shared<Value>();
    return *static_cast<Value*>(value.get());
  }

 private:
  PointerPerThread values_;
};

/// For a lock that is held for nanoseconds: it takes one atomic exchange, where a std::mutex takes two.
class SpinLock {
 public:
  void lock() {
    while (is_taken_.exchange(true, std::memory_order_acquire)) wait_until_free();
  }
  void unlock() { is_taken_.store(false, std::memory_order_release); }

 private:
  void wait_until_free() const {
    constexpr int kSpins = 1000;  // After so many, the holder has probably lost its core.
    for (int spins = 0; spins < kSpins; ++spins) {
      if (!is_taken_.load(std::memory_order_relaxed)) return;
    }
    std::this_thread::yield();
  }

  std::atomic<bool> is_taken_ = false;
};

/// Carries the first exception of several threads to the one that waits for them.
class FirstFailure {
 public:
  /// False if `work` throws.
  bool attempt(Work work) try {
    work();
    return true;
  } catch (...) {
    if (!has_failed_.test_and_set()) failure_ = std::current_exception();
    return false;
  }

  /// Call it when all attempts have ended.
  void rethrow() const {
    if (failure_) std::rethrow_exception(failure_);
  }

 private:
  std::atomic_flag has_failed_;
  std::exception_ptr failure_;
};

}  // namespace slidestar
