#include "tools/input/coroutine.h"

namespace slidestar {

Coroutine::~Coroutine() {
  is_abandoned_ = true;
  if (thread_.joinable() && !has_ended_) take_turns(/*is_body=*/false);
}

bool Coroutine::resume() {
  if (fault_) std::rethrow_exception(fault_);
  if (has_ended_) return false;
  if (!thread_.joinable()) thread_ = std::jthread([this] { run(); });
  take_turns(/*is_body=*/false);
  return true;
}

void Coroutine::pause() {
  if (!is_abandoned_) take_turns(/*is_body=*/true);
  if (is_abandoned_) throw Abandoned();
}

void Coroutine::run() {
  std::unique_lock lock(mutex_);
  turn_changed_.wait(lock, [this] { return is_bodys_turn_; });
  lock.unlock();
  try {
    body_();
  } catch (...) {
    fault_ = std::current_exception();
  }
  lock.lock();
  has_ended_ = true;
  is_bodys_turn_ = false;
  turn_changed_.notify_one();
}

void Coroutine::take_turns(bool is_body) {
  std::unique_lock lock(mutex_);
  is_bodys_turn_ = !is_body;
  turn_changed_.notify_one();
  turn_changed_.wait(lock, [&] { return is_bodys_turn_ == is_body; });
}

}  // namespace slidestar
