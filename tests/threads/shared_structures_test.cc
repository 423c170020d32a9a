// The structures that threads share, each under contention from plain threads, for ThreadSanitizer to watch.
#include <gtest/gtest.h>

#include <algorithm>
#include <atomic>
#include <numeric>
#include <thread>
#include <vector>

#include "core/search/closed_list.h"
#include "core/search/layer.h"
#include "parallel/strategy/budget_sharing.h"
#include "support/number_stream.h"

namespace slidestar {
namespace {

constexpr int kThreads = 8;

void on_all_threads(const std::function<void(int thread)>& work) {
  std::vector<std::jthread> threads;
  threads.reserve(kThreads);
  for (int thread = 0; thread < kThreads; ++thread) threads.emplace_back(work, thread);
}

TEST(SharedBudget, GivesNoByteToTwoThreadsAndGetsAllBack) {
  constexpr std::size_t kLimit = 40 * MemoryBudget::kBlockBytes;  // Too little for all, so that caches are flushed.
  MemoryBudget budget(kLimit);
  std::atomic<int> granted = 0;
  on_all_threads([&](int thread) {
    const auto mark = static_cast<std::byte>(thread + 1);
    for (int round = 0; round < 100; ++round) {
      std::vector<BudgetedMemory> held;
      for (const std::size_t bytes : {100, 100, 100, 100, 70'000}) {
        if (auto memory = BudgetedMemory::try_take(budget, bytes)) held.push_back(*std::move(memory));
      }
      for (const BudgetedMemory& memory : held) memory.bytes().front() = memory.bytes().back() = mark;
      std::this_thread::yield();
      for (const BudgetedMemory& memory : held)
        EXPECT_TRUE(memory.bytes().front() == mark && memory.bytes().back() == mark);
      granted += static_cast<int>(held.size());
    }
  });
  EXPECT_GT(granted, 100);
  EXPECT_LE(budget.peak(), kLimit);
  EXPECT_TRUE(budget.try_reserve(kLimit));
}

TEST(SharedBudget, LayersThatThreadsFillAreJoinedWhole) {
  MemoryBudget budget(std::size_t{64} << 20);
  Layer all(budget, sizeof(int));
  std::mutex joining;
  on_all_threads([&](int /*thread*/) {
    Layer own(budget, sizeof(int));
    for (int node = 0; node < 20'000; ++node) *reinterpret_cast<int*>(own.try_add(node % 3)) = 1;
    const std::lock_guard lock(joining);
    all.absorb(std::move(own));
  });
  int sum = 0;
  for (const NodeBlock& block : all.blocks()) {
    const auto* const nodes = reinterpret_cast<const int*>(block.nodes);
    sum = std::accumulate(nodes, nodes + block.count, sum);
  }
  EXPECT_EQ(sum, kThreads * 20'000);
}

struct NumberKey {
  struct Hash {
    std::size_t operator()(const NumberKey& key) const { return key.hash(); }
  };
  [[nodiscard]] std::uint64_t hash() const { return number * 0x9e37'79b9'7f4a'7c15; }
  friend bool operator==(const NumberKey&, const NumberKey&) = default;

  std::uint64_t number;
};

TEST(SharedClosedList, ShardsGrowOnDifferentThreads) {
  constexpr std::uint64_t kKeys = 50'000;
  MemoryBudget budget(std::size_t{64} << 20);
  ClosedList<NumberKey> closed(budget, kThreads);
  std::atomic<std::uint64_t> fresh = 0;
  on_all_threads([&](int thread) {
    for (std::uint64_t number = 0; number < 2 * kKeys; ++number) {
      const NumberKey key{number % kKeys};
      if (std::cmp_equal(closed.shard_of(key), thread) && closed.close(key) == Closing::kNew) ++fresh;
    }
  });
  EXPECT_EQ(fresh, kKeys);
}

TEST(SharedLeases, AnExclusiveOneIsAlone) {
  BudgetSharing sharing;
  int writes = 0;
  on_all_threads([&](int thread) {
    for (int round = 0; round < 200; ++round) {
      const BudgetSharing::Lease lease(sharing, thread % 2 == 0 ? BudgetSharing::kExclusive : BudgetSharing::kShared);
      const int before = thread % 2 == 0 ? ++writes : writes;
      std::this_thread::yield();
      EXPECT_EQ(writes, before);
      EXPECT_TRUE(thread % 2 == 1 || !lease.was_shared());
    }
  });
  EXPECT_EQ(writes, kThreads / 2 * 200);
}

TEST(SharedPool, EveryResultIsWrittenInOrderThoughThreadsHoldSeveralTasks) {
  constexpr std::uint64_t kJobs = 50'000;
  NumberStream stream(kThreads, 4096, {});
  const std::jthread feeder([&] {
    while (stream.fed < kJobs) stream.feed(1000);
  });
  on_all_threads([&](int thread) {
    NumberPool::Source source(stream.pool);
    while (stream.written < kJobs) {
      std::vector<NumberPool::Task> held;
      for (int turn = 0; turn <= thread % 3; ++turn) {
        if (auto task = source.try_take()) held.insert(held.begin(), *task);
      }
      if (thread == 0) stream.pool.gather();
      if (held.empty()) std::this_thread::yield();
      for (const NumberPool::Task& task : held) deliver_number(source, task);
    }
  });
  stream.writer.close();
  EXPECT_EQ(stream.written, kJobs);
}

}  // namespace
}  // namespace slidestar
