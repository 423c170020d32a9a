// A JobPool and an OrderedWriter for jobs whose results are their own tickets.
#pragma once

#include <gtest/gtest.h>

#include <atomic>
#include <cstdint>
#include <stop_token>
#include <utility>
#include <vector>

#include "parallel/batch/job_pool.h"
#include "parallel/batch/ordered_writer.h"

namespace slidestar {

struct NumberChunk {
  [[nodiscard]] std::size_t size() const { return count; }
  [[nodiscard]] NumberChunk part(std::size_t first, std::size_t size) const { return {ticket + first, size}; }

  std::uint64_t ticket;
  std::size_t count;
};

struct Numbers {
  void append(const Numbers& later) { values.insert(values.end(), later.values.begin(), later.values.end()); }
  void clear() { values.clear(); }
  [[nodiscard]] std::size_t bytes() const { return values.size() * sizeof(std::uint64_t); }

  std::vector<std::uint64_t> values;
};

using NumberPool = JobPool<NumberChunk, Numbers>;

inline void deliver_number(NumberPool::Source& source, const NumberPool::Task& task) {
  source.deliver(task, [&](Numbers& numbers) { numbers.values.push_back(task.ticket()); });
}

/// Fails the test if a result is written out of order.
struct NumberStream {
  NumberStream(int threads, std::size_t window, const std::stop_source& stop)
      : pool(threads, stop.get_token(), [this](NumberPool::Run run) { writer.put(std::move(run)); }),
        writer(
            window, stop,
            [this](const Numbers& numbers) {
              for (const std::uint64_t number : numbers.values) EXPECT_EQ(number, written++);
            },
            [this] { pool.gather(); }) {}

  /// Adds so many jobs, and returns their number, or 0 once stopped.
  std::size_t feed(std::size_t count) {
    pool.wait_for_room(1000);
    const auto ticket = count > 0 ? writer.reserve(count) : std::nullopt;
    if (!ticket) return 0;
    pool.push({*ticket, count});
    fed += count;
    return count;
  }

  std::uint64_t fed = 0;
  std::atomic<std::uint64_t> written = 0;
  NumberPool pool;
  OrderedWriter<Numbers> writer;
};

}  // namespace slidestar
