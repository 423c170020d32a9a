// run_stream() is tested with its job pool, in tests/parallel/batch.
#include "core/threads/threads.h"

#include <gtest/gtest.h>

#include <latch>
#include <mutex>
#include <stdexcept>

#include "core/threads/parallel_for.h"

namespace slidestar {
namespace {

TEST(TaskGroup, PassesOnAFailure) {
  TaskGroup group;
  group.run([] { throw std::out_of_range("task"); });
  EXPECT_THROW(group.wait(), std::out_of_range);
}

TEST(TaskGroup, AFailureAroundItDropsNoTask) {
  constexpr int kTasks = 200;
  const ThreadLimit limit(2);
  std::latch has_begun(1);
  std::atomic<int> done = 0;
  Arenas(2).execute([&] {
    TaskGroup outer;
    outer.run([&] {
      has_begun.count_down();
      std::this_thread::sleep_for(std::chrono::milliseconds(20));  // The sibling fails meanwhile.
      TaskGroup inner;
      for (int task = 0; task < kTasks; ++task) inner.run([&] { ++done; });
      inner.wait();
      parallel_for(kTasks, [&](std::size_t /*index*/) { ++done; });
    });
    has_begun.wait();
    outer.run([] { throw std::out_of_range("sibling"); });
    EXPECT_THROW(outer.wait(), std::out_of_range);
  });
  EXPECT_EQ(done, 2 * kTasks);
}

TEST(PerThread, KeepsAValueForEachThreadAndObject) {
  PerThread<int> values;
  values.local() = 7;
  std::jthread([&] { EXPECT_EQ(values.local()++, 0); }).join();
  EXPECT_EQ(values.local(), 7);
  EXPECT_EQ(PerThread<int>().local(), 0);
}

TEST(SpinLock, LetsInOneThreadAtATime) {
  constexpr int kRounds = 100'000;
  SpinLock spin_lock;
  int count = 0;
  const auto add = [&] {
    for (int round = 0; round < kRounds; ++round) {
      const std::lock_guard lock(spin_lock);
      ++count;
    }
  };
  std::jthread other(add);
  add();
  other.join();
  EXPECT_EQ(count, 2 * kRounds);
}

}  // namespace
}  // namespace slidestar
