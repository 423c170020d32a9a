// A reorder buffer: takes runs of results in any order, from any thread, and writes them in order on a thread of its
// own, in bounded memory.
#pragma once

#include <chrono>
#include <condition_variable>
#include <cstddef>
#include <cstdint>
#include <exception>
#include <functional>
#include <map>
#include <mutex>
#include <optional>
#include <stop_token>
#include <thread>
#include <utility>
#include <vector>

#include "core/system/resources.h"
#include "parallel/batch/chunk_queue.h"

namespace slidestar {

/// `Results::append(later)` joins results, `bytes()` is their size, and `clear()` empties them.
template <class Results>
class OrderedWriter {
 public:
  /// Results that are bulkier than this on average fill the window sooner.
  static constexpr std::size_t kBytesPerTicket = 384;

  /// `gather` is called every kGatherInterval and at the end, to put() the results that are held elsewhere. If it or
  /// `write` throws, `stop` is requested and nothing more is written.
  OrderedWriter(std::size_t window, std::stop_source stop, std::function<void(const Results&)> write,
                std::function<void()> gather)
      : window_(window), stop_(std::move(stop)), write_(std::move(write)), gather_(std::move(gather)) {
    thread_ = std::thread([this] { write_until_closed(); });
  }
  ~OrderedWriter() { join(); }

  /// The first of the next `count` tickets. Waits while `window` tickets are out; gives nothing once stopped.
  std::optional<std::uint64_t> reserve(std::size_t count) {
    std::unique_lock lock(mutex_);
    const auto has_room = [&] { return issued_ - written_ < window_ && held_bytes_ <= window_ * kBytesPerTicket; };
    if (!has_room_.wait(lock, stop_.get_token(), has_room)) return std::nullopt;
    return std::exchange(issued_, issued_ + count);
  }

  void put(ResultRun<Results> run) {
    const std::lock_guard lock(mutex_);
    held_bytes_ += run.results.bytes();
    const std::uint64_t ticket = run.ticket;
    early_.emplace(ticket, std::move(run));
    while (!early_.empty() && early_.begin()->first == ready_end_) {
      ResultRun<Results> next = std::move(early_.extract(early_.begin()).mapped());
      ready_end_ = next.end();
      ready_bytes_ += next.results.bytes();
      ready_.push_back(std::move(next.results));
    }
    if (is_urgent()) has_work_.notify_one();
  }

  /// Waits for the results of all tickets, or until stopped.
  void wait_for_all() {
    std::unique_lock lock(mutex_);
    has_room_.wait(lock, stop_.get_token(), [&] { return written_ == issued_; });
  }

  /// Writes all results before the first that is missing. Throws what `write` threw.
  void close() {
    join();
    if (failure_) std::rethrow_exception(failure_);
  }

 private:
  static constexpr std::size_t kBytesWorthWaking = std::size_t{512} << 10;
  static constexpr std::size_t kBytesPerWrite = std::size_t{64} << 10;

  /// When nothing more is coming, a program may be waiting for this answer before it asks again.
  [[nodiscard]] bool is_urgent() const {
    return !ready_.empty() &&
           (ready_end_ == issued_ || ready_bytes_ >= kBytesWorthWaking || ready_end_ - written_ >= window_ / 4);
  }

  void write_until_closed() try {
    name_this_thread("writer");
    auto gather_at = std::chrono::steady_clock::now() + kGatherInterval;
    std::unique_lock lock(mutex_);
    for (bool is_last = false; !is_last;) {
      has_work_.wait_until(lock, gather_at, [&] { return is_urgent() || is_closed_; });
      is_last = is_closed_;
      if (const auto now = std::chrono::steady_clock::now(); is_last || now >= gather_at) {
        gather_at = now + kGatherInterval;
        lock.unlock();
        gather_();
        lock.lock();
      }
      if (!ready_.empty()) write_ready(lock);
    }
  } catch (...) {
    failure_ = std::current_exception();
    stop_.request_stop();
  }

  void write_ready(std::unique_lock<std::mutex>& lock) {
    std::vector<Results> ready = std::exchange(ready_, {});
    const std::size_t bytes = std::exchange(ready_bytes_, 0);
    const std::uint64_t end = ready_end_;
    lock.unlock();
    for (const Results& results : ready) {
      joined_.append(results);
      if (joined_.bytes() < kBytesPerWrite && &results != &ready.back()) continue;
      write_(joined_);
      joined_.clear();
    }
    ready.clear();
    lock.lock();
    written_ = end;
    held_bytes_ -= bytes;
    has_room_.notify_all();
  }

  void join() {
    {
      const std::lock_guard lock(mutex_);
      is_closed_ = true;
    }
    has_work_.notify_one();
    if (thread_.joinable()) thread_.join();
  }

  const std::size_t window_;
  std::stop_source stop_;
  const std::function<void(const Results&)> write_;
  const std::function<void()> gather_;
  Results joined_{};  ///< The writing thread's buffer.

  std::mutex mutex_;
  std::condition_variable has_work_;
  std::condition_variable_any has_room_;
  std::map<std::uint64_t, ResultRun<Results>> early_;  ///< By ticket: those behind a gap.
  std::vector<Results> ready_;
  std::size_t ready_bytes_ = 0;
  std::size_t held_bytes_ = 0;
  std::uint64_t written_ = 0;  ///< written_ <= ready_end_ <= issued_
  std::uint64_t ready_end_ = 0;
  std::uint64_t issued_ = 0;
  bool is_closed_ = false;
  std::exception_ptr failure_;
  std::thread thread_;
};

}  // namespace slidestar
