#include "parallel/batch/batch.h"

#include <gtest/gtest.h>
#include <tbb/global_control.h>
#include <tbb/parallel_for.h>

#include <atomic>
#include <numeric>
#include <stdexcept>
#include <thread>

#include "parallel/batch/ordered_writer.h"
#include "slidestar/solver.h"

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

  void run(const std::function<Job()>& next_job) const {
    solver.run([&] { run_batch(GetParam(), stop, next_job); });
  }

  tbb::global_control limit{tbb::global_control::max_allowed_parallelism, static_cast<std::size_t>(GetParam())};
  Solver solver{config()};
  std::stop_source stop;
};

TEST_P(BatchDriver, ResultsComeInOrderThroughASmallWindow) {
  std::vector<int> expected(20'000);
  std::iota(expected.begin(), expected.end(), 0);
  std::vector<int> written;
  OrderedWriter<int> writer(64, stop, [&](auto items) { written.insert(written.end(), items.begin(), items.end()); });
  std::size_t given = 0;
  run([&]() -> Job {
    if (given++ == expected.size()) return nullptr;
    return [&, ticket = writer.reserve().value()] { writer.put(ticket, static_cast<int>(ticket), sizeof(int)); };
  });
  writer.close();
  EXPECT_EQ(written, expected);
}

TEST_P(BatchDriver, OneJobGetsEveryThreadWhileTheInputWaits) {
  std::atomic<int> at_once = 0;
  std::atomic<bool> has_ended = false;
  bool was_given = false;
  run([&]() -> Job {
    if (std::exchange(was_given, true)) {
      EXPECT_TRUE(comes_true([&] { return has_ended.load(); }));
      return nullptr;
    }
    return [&] {
      std::this_thread::sleep_for(std::chrono::milliseconds(50));  // The idle threads go to sleep.
      const auto meet = [&](int) {
        ++at_once;
        EXPECT_TRUE(comes_true([&] { return at_once == GetParam(); }));
      };
      tbb::parallel_for(0, GetParam(), meet, tbb::simple_partitioner());
      has_ended = true;
    };
  });
}

TEST_P(BatchDriver, ASlowJobDoesNotHoldUpTheOthers) {
  if (GetParam() == 1) GTEST_SKIP() << "one thread runs one job at a time";
  constexpr int kOthers = 5000;
  std::atomic<int> done = 0;
  int given = 0;
  run([&]() -> Job {
    if (given++ == 0) return [&] { EXPECT_TRUE(comes_true([&] { return done == kOthers; })); };
    return given > kOthers + 1 ? Job() : [&] { ++done; };
  });
}

TEST_P(BatchDriver, JobsBeforeAFaultOfTheInputStillRun) {
  std::atomic<int> done = 0;
  int given = 0;
  const auto next_job = [&]() -> Job {
    if (given++ == 100) throw std::out_of_range("input");
    return [&] { ++done; };
  };
  EXPECT_THROW(run(next_job), std::out_of_range);
  EXPECT_EQ(done, 100);
}

TEST_P(BatchDriver, AFailingJobEndsAnEndlessStream) {
  EXPECT_THROW(run([]() -> Job { return [] { throw std::out_of_range("job"); }; }), std::out_of_range);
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
  solver.run([&] { run_batch(GetParam(), runs.size(), job); });
  EXPECT_EQ(std::count(runs.begin(), runs.end(), 1), runs.size());
}

TEST_P(BatchDriver, AFailingIndexEndsAnEndlessRange) {
  const auto job = [](std::size_t index) {
    if (index == 100) throw std::out_of_range("job");
  };
  EXPECT_THROW(solver.run([&] { run_batch(GetParam(), SIZE_MAX, job); }), std::out_of_range);
}

// As `hint` does. A job that ran inside another's wait would hold that one's result back.
TEST_P(BatchDriver, AJobThatWaitsForItsOwnBatchStartsNoOtherJob) {
  static thread_local int jobs_on_this_stack = 0;
  int given = 0;
  run([&]() -> Job {
    if (given++ == 200) return nullptr;
    std::this_thread::sleep_for(std::chrono::milliseconds(1));
    return [&] {
      EXPECT_EQ(++jobs_on_this_stack, 1);
      const auto nap = [](std::size_t index) {
        std::this_thread::sleep_for(std::chrono::microseconds(200 + 2000 * index));
      };
      solver.run([&] { run_batch(GetParam(), 2, nap); });
      --jobs_on_this_stack;
    };
  });
}

INSTANTIATE_TEST_SUITE_P(Threads, BatchDriver, testing::Values(1, 2, 5));

TEST(OrderedWriter, WritesNothingBeyondAGap) {
  std::vector<int> written;
  OrderedWriter<int> writer(8, {}, [&](auto items) { written.insert(written.end(), items.begin(), items.end()); });
  for (int ticket = 0; ticket < 4; ++ticket) writer.reserve();
  for (const int ticket : {3, 1, 0}) writer.put(ticket, ticket, 1);
  writer.close();
  EXPECT_EQ(written, std::vector({0, 1}));
}

TEST(OrderedWriter, BulkyItemsHoldBackTheInput) {
  std::stop_source stop;
  OrderedWriter<int> writer(8, stop, [](auto) {});
  writer.reserve();
  writer.put(writer.reserve().value(), 1, OrderedWriter<int>::kMaxHeldBytes + 1);
  stop.request_stop();
  EXPECT_FALSE(writer.reserve());
}

TEST(OrderedWriter, AFailedWriteStopsTheRun) {
  const std::stop_source stop;
  OrderedWriter<int> writer(1, stop, [](auto) { throw std::out_of_range("disk"); });
  writer.put(writer.reserve().value(), 0, 1);
  EXPECT_FALSE(writer.reserve());
  EXPECT_THROW(writer.close(), std::out_of_range);
}

}  // namespace
}  // namespace slidestar
