#include <gtest/gtest.h>

#include <atomic>
#include <stdexcept>
#include <thread>

#include "core/threads/parallel_for.h"
#include "core/threads/threads.h"
#include "slidestar/solver.h"
#include "support/number_stream.h"

namespace slidestar {
namespace {

/// The deadline only keeps a failure from hanging.
bool comes_true(const std::function<bool()>& condition) {
  const auto deadline = std::chrono::steady_clock::now() + std::chrono::minutes(2);
  while (!condition() && std::chrono::steady_clock::now() < deadline)
    std::this_thread::sleep_for(std::chrono::milliseconds(1));
  return condition();
}

/// The parameter is the number of threads.
class BatchDriver : public testing::TestWithParam<int> {
 protected:
  static SolverConfig config() {
    SolverConfig result;
    result.threads = GetParam();
    return result;
  }

  /// Runs the jobs 0, 1, 2 and so on, in chunks of the sizes that `next_size` gives, and writes their numbers.
  void run(const std::function<std::size_t()>& next_size, const std::function<void(std::uint64_t ticket)>& job) {
    NumberStream stream(GetParam(), 2048, stop);
    const auto feed = [&] { return stream.feed(next_size()); };
    const auto work = [&] {
      NumberPool::Source source(stream.pool);
      while (const auto task = source.try_take()) {
        job(task->ticket());
        deliver_number(source, *task);
      }
    };
    written = &stream.written;
    solver.run([&] { run_stream(GetParam(), stop, feed, work); });
    stream.writer.close();
    EXPECT_EQ(stream.written, stream.fed);
  }

  void run(std::size_t count, const std::function<void(std::uint64_t ticket)>& job) {
    const auto next_size = [&] {
      const std::size_t size = std::min<std::size_t>(count, 500);
      count -= size;
      return size;
    };
    run(next_size, job);
  }

  const std::atomic<std::uint64_t>* written = nullptr;
  ThreadLimit limit{GetParam()};
  Solver solver{config()};
  std::stop_source stop;
};

TEST_P(BatchDriver, ResultsComeInOrderThroughASmallWindow) {
  std::atomic<int> done = 0;
  run(20'000, [&](std::uint64_t /*ticket*/) { ++done; });
  EXPECT_EQ(done, 20'000);
}

TEST_P(BatchDriver, OneJobGetsEveryThreadWhileTheInputWaits) {
  std::atomic<int> at_once = 0;
  std::atomic<bool> has_ended = false;
  bool was_given = false;
  const auto next_size = [&]() -> std::size_t {
    if (!std::exchange(was_given, true)) return 1;
    EXPECT_TRUE(comes_true([&] { return has_ended.load(); }));
    return 0;
  };
  run(next_size, [&](std::uint64_t /*ticket*/) {
    std::this_thread::sleep_for(std::chrono::milliseconds(50));  // The idle threads go to sleep.
    const auto meet = [&](std::size_t /*thread*/) {
      ++at_once;
      EXPECT_TRUE(comes_true([&] { return at_once == GetParam(); }));
    };
    parallel_for(GetParam(), meet);
    has_ended = true;
  });
}

// By the slow job, the shares have grown, so it has neighbours in its share.
TEST_P(BatchDriver, ASlowJobHoldsUpNeitherEarlierResultsNorLaterJobs) {
  constexpr std::uint64_t kSlow = 5003;
  constexpr std::uint64_t kJobs = 6000;
  std::atomic<std::uint64_t> done = 0;
  run(kJobs, [&](std::uint64_t ticket) {
    if (ticket == kSlow) {
      EXPECT_TRUE(comes_true([&] { return *written == kSlow && (GetParam() == 1 || done == kJobs - 1); }));
    }
    ++done;
  });
}

TEST_P(BatchDriver, JobsBeforeAFaultOfTheInputStillRun) {
  std::atomic<int> done = 0;
  int given = 0;
  const auto next_size = [&]() -> std::size_t {
    if (given++ == 10) throw std::out_of_range("input");
    return 10;
  };
  EXPECT_THROW(run(next_size, [&](std::uint64_t /*ticket*/) { ++done; }), std::out_of_range);
  EXPECT_EQ(done, 100);
}

TEST_P(BatchDriver, AFailingJobEndsAnEndlessStream) {
  EXPECT_THROW(run(SIZE_MAX, [](std::uint64_t /*ticket*/) { throw std::out_of_range("job"); }), std::out_of_range);
  EXPECT_TRUE(stop.stop_requested());
}

TEST_P(BatchDriver, RunsEachIndexOnceAndAllThreadsAtOnce) {
  std::vector<std::atomic<int>> runs(5000);
  std::atomic<int> started = 0;
  const auto job = [&](std::size_t index) {
    ++started;
    EXPECT_TRUE(comes_true([&] { return started >= GetParam(); }));
    ++runs[index];
  };
  solver.run([&] { parallel_for(runs.size(), job); });
  EXPECT_EQ(std::count(runs.begin(), runs.end(), 1), runs.size());
}

TEST_P(BatchDriver, AFailingIndexEndsAnEndlessRange) {
  const auto job = [](std::size_t index) {
    if (index == 100) throw std::out_of_range("job");
  };
  EXPECT_THROW(solver.run([&] { parallel_for(SIZE_MAX / 2, job); }), std::out_of_range);
}

TEST_P(BatchDriver, TheLastIndexOfABatchGetsEveryThread) {
  std::atomic<int> started = 0;
  std::atomic<int> at_once = 0;
  const auto meet = [&](std::size_t /*thread*/) {
    ++at_once;
    EXPECT_TRUE(comes_true([&] { return at_once == GetParam(); }));
  };
  const auto job = [&](std::size_t /*index*/) {
    const bool is_last = ++started == GetParam();
    EXPECT_TRUE(comes_true([&] { return started == GetParam(); }));
    if (is_last) parallel_for(GetParam(), meet);
  };
  solver.run([&] { parallel_for(GetParam(), job, AtLoopEnd::kHelp); });
}

// As `hint` does. A job that ran inside another's wait would hold that one's result back.
TEST_P(BatchDriver, AJobThatWaitsForItsOwnBatchStartsNoOtherJob) {
  static thread_local int jobs_on_this_stack = 0;
  int given = 0;
  const auto next_size = [&]() -> std::size_t {
    std::this_thread::sleep_for(std::chrono::milliseconds(1));
    return given++ < 200 ? 1 : 0;
  };
  run(next_size, [&](std::uint64_t /*ticket*/) {
    EXPECT_EQ(++jobs_on_this_stack, 1);
    const auto nap = [](std::size_t index) {
      std::this_thread::sleep_for(std::chrono::microseconds(200 + 2000 * index));
    };
    solver.run([&] { parallel_for(2, nap, AtLoopEnd::kHelp); });
    --jobs_on_this_stack;
  });
}

INSTANTIATE_TEST_SUITE_P(Threads, BatchDriver, testing::Values(1, 2, 5));

/// Gives the pool so many quick jobs that its shares grow, and leaves the first job of a new chunk in hand.
NumberPool::Task take_from_large_share(NumberStream& stream, NumberPool::Source& source) {
  while (true) {
    stream.feed(1000);
    while (const auto task = source.try_take()) {
      if (task->offset() == 0 && task->chunk().size() >= 3) return *task;
      deliver_number(source, *task);
    }
  }
}

TEST(JobPool, TheEndWritesWhatIsFinishedBeforeAGap) {
  NumberStream stream(1, 1 << 20, {});
  NumberPool::Source source(stream.pool);
  const NumberPool::Task first = take_from_large_share(stream, source);
  const NumberPool::Task second = source.try_take().value();
  const NumberPool::Task third = source.try_take().value();
  deliver_number(source, third);
  deliver_number(source, first);
  stream.writer.close();
  EXPECT_EQ(stream.written, second.ticket());
}

TEST(JobPool, TheUnclaimedJobsOfAnOverdueShareComeFirst) {
  NumberStream stream(1, 1 << 20, {});
  NumberPool::Source source(stream.pool);
  const NumberPool::Task slow = take_from_large_share(stream, source);
  std::this_thread::sleep_for(2 * kGatherInterval);
  stream.pool.gather();
  EXPECT_EQ(NumberPool::Source(stream.pool).try_take().value().ticket(), slow.ticket() + 1);
}

TEST(OrderedWriter, BulkyResultsHoldBackTheInput) {
  std::stop_source stop;
  OrderedWriter<Numbers> writer(
      8, stop, [](const Numbers&) {}, [] {});
  writer.reserve(2);
  writer.put({1, 1, {std::vector<std::uint64_t>(OrderedWriter<Numbers>::kBytesPerTicket + 1)}});
  stop.request_stop();
  EXPECT_FALSE(writer.reserve(1));
}

TEST(OrderedWriter, AFailedWriteStopsTheRun) {
  const std::stop_source stop;
  OrderedWriter<Numbers> writer(
      1, stop, [](const Numbers&) { throw std::out_of_range("disk"); }, [] {});
  writer.put({writer.reserve(1).value(), 1, {{0}}});
  EXPECT_FALSE(writer.reserve(1));
  EXPECT_THROW(writer.close(), std::out_of_range);
}

}  // namespace
}  // namespace slidestar
