#include "core/threads/for_ranges.h"

#include <gtest/gtest.h>
#include <tbb/task_arena.h>

#include <atomic>
#include <latch>
#include <stdexcept>
#include <thread>
#include <vector>

namespace slidestar {
namespace {

TEST(ForRanges, CoversEachIndexOnceAndPassesOnAFailure) {
  std::vector<std::atomic<int>> visits(1001);
  for_ranges(visits.size(), 7, [&](std::size_t begin, std::size_t end) {
    while (begin < end) ++visits[begin++];
  });
  EXPECT_EQ(std::count(visits.begin(), visits.end(), 1), visits.size());
  EXPECT_THROW(for_ranges(10, 1, [](std::size_t, std::size_t) { throw std::out_of_range("body"); }), std::out_of_range);
}

TEST(SharedTask, AThreadThatWaitsHelps) {
  SharedTask task;
  std::latch both_in_a_range(2);
  std::atomic<int> runs = 0;
  const auto ask = [&] {
    tbb::task_arena(1).execute([&] {  // So that no thread of TBB's can be the helper.
      task.run_once({}, [&] {
        ++runs;
        for_ranges(2, 1, [&](std::size_t, std::size_t) { both_in_a_range.arrive_and_wait(); });
      });
    });
  };
  std::jthread other(ask);
  ask();
  other.join();
  ask();
  EXPECT_EQ(runs, 1);
}

TEST(SharedTask, EachThreadCanBeStoppedAndAnotherTakesOver) {
  SharedTask task;
  std::latch has_begun(1);
  std::jthread leader([&](const std::stop_token& stop) {
    task.run_once(stop, [&] {
      has_begun.count_down();
      while (true) for_ranges(100, 1, [](std::size_t, std::size_t) {});
    });
  });
  has_begun.wait();
  bool is_done = false;
  const auto ask = [&](const std::stop_token& stop) { task.run_once(stop, [&] { is_done = true; }); };
  static_cast<void>(std::jthread(ask));  // It is stopped and joined at once.
  EXPECT_FALSE(is_done);
  leader.request_stop();
  ask({});
  EXPECT_TRUE(is_done);
}

}  // namespace
}  // namespace slidestar
