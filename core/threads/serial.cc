// The back end with one thread, for WebAssembly. It has what the library calls, and so no run_stream().
#include "core/threads/serial.h"

#include <chrono>
#include <utility>
#include <vector>

#include "core/threads/threads.h"

namespace slidestar {
namespace {

using Steady = std::chrono::steady_clock;

StopWatcher* innermost_watcher = nullptr;
Steady::time_point next_look;

}  // namespace

StopWatcher::StopWatcher(std::stop_source source, std::function<bool()> is_due)
    : source_(std::move(source)), is_due_(std::move(is_due)), outer_(std::exchange(innermost_watcher, this)) {}

StopWatcher::~StopWatcher() { innermost_watcher = outer_; }

void look_up_from_work() {
  constexpr std::chrono::milliseconds kBetweenLooks(40);  // In a browser, each takes about a millisecond.
  if (Steady::now() < next_look) return;
  for (StopWatcher* watcher = innermost_watcher; watcher != nullptr; watcher = watcher->outer_) {
    if (!watcher->source_.stop_requested() && watcher->is_due_()) watcher->source_.request_stop();
  }
  next_look = Steady::now() + kBetweenLooks;
}

struct Alarm::State : StopWatcher {
  using StopWatcher::StopWatcher;
};

Alarm::Alarm(double seconds)
    : state_(std::make_unique<State>(source_, [seconds, start = Steady::now()] {
        return Steady::now() - start >= std::chrono::duration<double>(seconds);
      })) {}

Alarm::~Alarm() = default;

int ThreadLimit::current() { return 1; }

struct Arenas::State {};

Arenas::Arenas(int /*threads*/) {}
Arenas::~Arenas() = default;

void Arenas::execute(Work work) { work(); }

int threads_in_arena() { return 1; }

void isolate(Work work) { work(); }

struct TaskGroup::State {
  std::vector<std::function<void()>> tasks;
};

TaskGroup::TaskGroup() : state_(std::make_unique<State>()) {}
TaskGroup::~TaskGroup() = default;

void TaskGroup::run(std::function<void()> task) { state_->tasks.push_back(std::move(task)); }

void TaskGroup::wait() {
  while (!state_->tasks.empty()) {
    for (const std::function<void()>& task : std::exchange(state_->tasks, {})) task();
  }
}

void run_copies(std::size_t copies, Work work) {
  for (std::size_t copy = 0; copy < copies; ++copy) work();
}

struct PointerPerThread::State {
  std::shared_ptr<void> pointer;
};

PointerPerThread::PointerPerThread() : state_(std::make_unique<State>()) {}
PointerPerThread::~PointerPerThread() = default;

std::shared_ptr<void>& PointerPerThread::local() { return state_->pointer; }

}  // namespace slidestar
