// A reorder buffer: takes items in any order, from any thread, and writes them in order on a thread of its own, in
// bounded memory. An item's ticket is its place in the output.
#pragma once

#include <algorithm>
#include <chrono>
#include <condition_variable>
#include <cstddef>
#include <cstdint>
#include <exception>
#include <functional>
#include <mutex>
#include <optional>
#include <span>
#include <stop_token>
#include <thread>
#include <utility>
#include <vector>

namespace slidestar {

template <class Item>
class OrderedWriter {
 public:
  using Write = std::function<void(std::span<const Item>)>;

  /// Items that are bulkier than this in all also hold back reserve().
  static constexpr std::size_t kMaxHeldBytes = std::size_t{24} << 20;

  /// At most `window` tickets are out at once. If `write` throws, `stop` is requested and nothing more is written.
  OrderedWriter(std::size_t window, std::stop_source stop, Write write)
      : window_(window), stop_(std::move(stop)), write_(std::move(write)) {
    items_.reserve(window);
    thread_ = std::thread([this] { write_until_closed(); });
  }
  ~OrderedWriter() { join(); }

  /// The next place in the output, from 0. Waits for room; gives nothing once stopped.
  std::optional<std::uint64_t> reserve() {
    std::unique_lock lock(mutex_);
    const auto has_room = [&] { return issued_ - written_ < window_ && held_bytes_ <= kMaxHeldBytes; };
    if (!has_room() && !has_room_.wait(lock, stop_.get_token(), has_room)) return std::nullopt;
    if (items_.size() < window_) {
      items_.emplace_back();
      bytes_.push_back(kAbsent);
    }
    return issued_++;
  }

  void put(std::uint64_t ticket, Item item, std::size_t bytes) {
    const std::lock_guard lock(mutex_);
    std::swap(items_[ticket % window_], item);  // The old item is freed after the lock.
    bytes_[ticket % window_] = bytes;
    held_bytes_ += bytes;
    const bool writer_was_idle = ready_ == written_;
    while (ready_ < issued_ && bytes_[ready_ % window_] != kAbsent) ++ready_;
    if (ready_ > written_ && (writer_was_idle || is_urgent())) has_work_.notify_one();
  }

  /// Writes all items before the first that is missing. Throws what `write` threw.
  void close() {
    join();
    if (failure_) std::rethrow_exception(failure_);
  }

 private:
  static constexpr std::size_t kAbsent = SIZE_MAX;
  /// How long an item may wait to be written together with later ones. Waking the writer for each would cost as much as
  /// an easy search.
  static constexpr auto kLongestDelay = std::chrono::milliseconds(100);
  /// Smaller items stay in their slots until replaced, so that memory use does not depend on timing.
  static constexpr std::size_t kBulkyBytes = 512;

  /// When nothing more is coming, a program may be waiting for this answer before it asks again.
  [[nodiscard]] bool is_urgent() const { return ready_ == issued_ || ready_ - written_ >= window_ / 4 || is_closed_; }

  void write_until_closed() try {
    std::unique_lock lock(mutex_);
    while (true) {
      has_work_.wait(lock, [&] { return ready_ > written_ || is_closed_; });
      if (ready_ == written_) return;
      has_work_.wait_for(lock, kLongestDelay, [&] { return is_urgent(); });
      const std::size_t first = written_ % window_;
      const std::span<const Item> run(&items_[first], std::min<std::size_t>(ready_ - written_, window_ - first));
      lock.unlock();
      write_(run);
      lock.lock();
      release(first, run.size());
    }
  } catch (...) {
    failure_ = std::current_exception();
    stop_.request_stop();
  }

  void release(std::size_t first, std::size_t count) {
    for (std::size_t slot = first; slot < first + count; ++slot) {
      if (bytes_[slot] > kBulkyBytes) std::exchange(items_[slot], Item());  // Assignment may keep a string's buffer.
      held_bytes_ -= std::exchange(bytes_[slot], kAbsent);
    }
    written_ += count;
    has_room_.notify_one();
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
  Write write_;
  std::mutex mutex_;
  std::condition_variable has_work_;
  std::condition_variable_any has_room_;
  std::vector<Item> items_;  ///< A ring. It never moves, so that the writer can read its part without the lock.
  std::vector<std::size_t> bytes_;
  std::size_t held_bytes_ = 0;
  std::uint64_t written_ = 0;  ///< written_ <= ready_ <= issued_
  std::uint64_t ready_ = 0;
  std::uint64_t issued_ = 0;
  bool is_closed_ = false;
  std::exception_ptr failure_;
  std::thread thread_;
};

}  // namespace slidestar
