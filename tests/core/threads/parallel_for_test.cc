#include "core/threads/parallel_for.h"

#include <gtest/gtest.h>

#include <atomic>
#include <latch>
#include <stdexcept>
#include <thread>
#include <vector>

#include "core/threads/threads.h"

namespace slidestar {
namespace {

TEST(ParallelFor, CoversEachIndexOnceAndPassesOnAFailure) {
  std::vector<std::atomic<int>> visits(1001);
  parallel_for(visits.size(), 7, [&](std::size_t begin, std::size_t end) {
    while (begin < end) ++visits[begin++];
  });
  EXPECT_EQ(std::count(visits.begin(), visits.end(), 1), visits.size());
  EXPECT_THROW(parallel_for(10, [](std::size_t) { throw std::out_of_range("body"); }), std::out_of_range);
}

TEST(SharedTask, AThreadThatWaitsHelps) {
  SharedTask task;
  std::latch both_in_the_loop(2);
  std::atomic<int> runs = 0;
  const auto ask = [&] {
    Arenas(1).execute([&] {  // So that no thread of the arena can be the helper.
      task.run_once({}, [&] {
        ++runs;
        parallel_for(2, [&](std::size_t) { both_in_the_loop.arrive_and_wait(); });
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
      while (true) parallel_for(100, [](std::size_t) {});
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
