// A function that can pause anywhere, even within a library's parser, which one of C++20's cannot. It has a thread for
// its stack, but never runs at the same time as its caller, so the two share data without locks.
#pragma once

#include <condition_variable>
#include <exception>
#include <functional>
#include <mutex>
#include <thread>

namespace slidestar {

class Coroutine {
 public:
  explicit Coroutine(std::function<void()> body) : body_(std::move(body)) {}
  /// Unwinds a body that has paused.
  ~Coroutine();

  /// Runs the body until it pauses or ends. False if it had ended already. Once it has thrown, throws that instead.
  bool resume();
  /// For the body.
  void pause();

 private:
  struct Abandoned {};

  void run();
  /// Lets the other side run, and waits for that to do the same.
  void take_turns(bool is_body);

  std::function<void()> body_;
  std::mutex mutex_;
  std::condition_variable turn_changed_;
  bool is_bodys_turn_ = false;
  bool has_ended_ = false;
  bool is_abandoned_ = false;
  std::exception_ptr fault_;
  std::jthread thread_;
};

}  // namespace slidestar
