// Takes jobs in chunks, gives them to threads one at a time, and passes their results on in runs.
//
// A thread cuts a share of some milliseconds' work off the queue, claims its jobs singly, and joins their results in
// it. So for most jobs it touches no memory that another thread writes. But one job may take a million times as long as
// the next. The unclaimed jobs of a share therefore go back to the queue when another thread has none, or when the
// share is overdue.
#pragma once

#include <algorithm>
#include <atomic>
#include <chrono>
#include <condition_variable>
#include <deque>
#include <functional>
#include <memory>
#include <mutex>
#include <optional>
#include <stop_token>
#include <utility>
#include <vector>

#include "parallel/batch/chunk_queue.h"

namespace slidestar {

/// `Results::append(later)` joins results. Safe to use from any thread.
template <class Chunk, class Results>
class JobPool {
  struct Share;

 public:
  using Run = ResultRun<Results>;

  /// One job. A thread may hold several, and finish them in any order.
  class Task {
   public:
    [[nodiscard]] const Chunk& chunk() const { return share_->chunk; }
    /// The job's place in chunk().
    [[nodiscard]] std::size_t offset() const { return offset_; }
    [[nodiscard]] std::uint64_t ticket() const { return chunk().ticket + offset_; }

   private:
    friend JobPool;
    Task(std::shared_ptr<Share> share, std::size_t offset) : share_(std::move(share)), offset_(offset) {}

    std::shared_ptr<Share> share_;
    std::size_t offset_;
  };

  /// One thread's access to the pool. Unless the pool is stopped, it must go on taking until it gets nothing.
  class Source {
   public:
    explicit Source(JobPool& pool) : pool_(pool) {}

    /// Never waits for jobs. Gives nothing if all are claimed, or once stopped.
    std::optional<Task> try_take() {
      if (pool_.stop_.stop_requested()) return std::nullopt;
      if (share_) {
        std::unique_lock lock(share_->mutex);
        if (share_->claimed < share_->end) return Task(share_, share_->claimed++);
        pool_.pass_on_if_finished(*share_, lock);
      }
      share_ = pool_.open_share();
      return share_ ? std::optional(Task(share_, 0)) : std::nullopt;
    }

    /// `add(Results&)` must append the task's result.
    void deliver(const Task& task, const auto& add) {
      std::unique_lock lock(task.share_->mutex);
      std::vector<Run>& runs = task.share_->runs;
      const auto before = std::ranges::find(runs.rbegin(), runs.rend(), task.ticket(), &Run::end);
      Run& run = before != runs.rend() ? *before : runs.emplace_back(Run{task.ticket()});
      add(run.results);
      ++run.count;
      ++task.share_->finished;
      pool_.pass_on_if_finished(*task.share_, lock);
    }

    /// Finishes a task without a result.
    void drop(const Task& task) {
      std::unique_lock lock(task.share_->mutex);
      ++task.share_->finished;
      pool_.pass_on_if_finished(*task.share_, lock);
    }

   private:
    JobPool& pool_;
    std::shared_ptr<Share> share_;
  };

  /// `pass_on` gets the runs in any order, on several threads at once, and with no lock held.
  JobPool(int threads, std::stop_token stop, std::function<void(Run)> pass_on)
      : threads_(threads), stop_(std::move(stop)), pass_on_(std::move(pass_on)) {}

  void push(Chunk chunk) {
    const std::lock_guard lock(mutex_);
    queue_.push(std::move(chunk));
    is_drained_ = false;
  }

  /// For one thread. If more than `most` jobs are in the queue, waits until half as many are, or until stopped. Being
  /// woken for each chunk would cost a good part of reading it.
  void wait_for_room(std::size_t most) {
    std::unique_lock lock(mutex_);
    if (queue_.jobs() <= most) return;
    awaited_jobs_ = most / 2;
    has_shrunk_.wait(lock, stop_, [&] { return queue_.jobs() <= most / 2; });
    awaited_jobs_.reset();
  }

  /// Passes on the results that wait for others of their share, and puts the unclaimed jobs of overdue shares back in
  /// the queue. Call it every kGatherInterval, and at the end.
  void gather() {
    std::vector<std::shared_ptr<Share>> shares;
    {
      const std::lock_guard lock(mutex_);
      std::erase_if(unfinished_, [](const std::weak_ptr<Share>& share) { return share.expired(); });
      for (const std::weak_ptr<Share>& each : unfinished_) {
        if (auto share = each.lock()) shares.push_back(std::move(share));
      }
      const auto overdue = Clock::now() - kGatherInterval;
      for (const std::shared_ptr<Share>& share : shares) {
        if (share->opened_at < overdue && take_back(*share)) share_size_ = 1;
      }
    }
    for (const std::shared_ptr<Share>& share : shares) {
      std::unique_lock lock(share->mutex);
      pass_on(*share, lock);
    }
  }

  /// Empties the queue.
  std::vector<Chunk> withdraw() {
    const std::lock_guard lock(mutex_);
    std::vector<Chunk> chunks;
    while (queue_.jobs() > 0) chunks.push_back(queue_.pop(SIZE_MAX));
    return chunks;
  }

 private:
  using Clock = std::chrono::steady_clock;
  static constexpr std::chrono::milliseconds kShareTime{10};
  static constexpr std::size_t kLargestShare = 128;

  struct Share {
    explicit Share(Chunk jobs) : chunk(std::move(jobs)) {}

    const Chunk chunk;
    const Clock::time_point opened_at = Clock::now();
    std::mutex mutex;  ///< Other threads rarely take it. They may hold the pool's.
    std::size_t finished = 0;
    std::size_t claimed = 1;
    std::size_t end = chunk.size();  ///< The jobs from here on were taken back.
    std::vector<Run> runs;
  };

  /// Its first job is claimed. Null if there is no job.
  std::shared_ptr<Share> open_share() {
    if (is_drained_) return nullptr;
    const std::lock_guard lock(mutex_);
    for (; !claimable_.empty() && (queue_.jobs() == 0 || claimable_.front().expired()); claimable_.pop_front()) {
      if (const std::shared_ptr<Share> oldest = claimable_.front().lock()) take_back(*oldest);
    }
    if (queue_.jobs() == 0) {
      is_drained_ = true;
      return nullptr;
    }
    auto share = std::make_shared<Share>(queue_.pop(std::min(share_size_.load(), queue_.fair_share(threads_))));
    if (share->end > 1) {
      claimable_.push_back(share);
      unfinished_.push_back(share);
    }
    if (awaited_jobs_ && queue_.jobs() <= *awaited_jobs_) has_shrunk_.notify_one();
    return share;
  }

  /// Whether the share had unclaimed jobs. The caller holds the pool's mutex.
  bool take_back(Share& share) {
    const std::lock_guard lock(share.mutex);
    if (share.claimed == share.end) return false;
    queue_.push(share.chunk.part(share.claimed, share.end - share.claimed));
    share.end = share.claimed;
    return true;
  }

  void pass_on_if_finished(Share& share, std::unique_lock<std::mutex>& lock) {
    if (share.finished < share.end || share.runs.empty()) return;
    // Shares grow by steps, because a few easy jobs say little about the next.
    const std::size_t fitting = share.end * kShareTime / (Clock::now() - share.opened_at + Clock::duration(1));
    share_size_ = std::clamp<std::size_t>(fitting, 1, std::min(2 * share_size_, kLargestShare));
    pass_on(share, lock);
  }

  void pass_on(Share& share, std::unique_lock<std::mutex>& lock) {
    std::vector<Run> runs = std::exchange(share.runs, {});
    lock.unlock();
    std::ranges::sort(runs, {}, &Run::ticket);
    for (auto next = runs.begin(); next != runs.end();) {
      Run run = std::move(*next);
      for (++next; next != runs.end() && next->ticket == run.end(); ++next) {
        run.results.append(next->results);
        run.count += next->count;
      }
      pass_on_(std::move(run));
    }
  }

  const std::size_t threads_;
  const std::stop_token stop_;
  const std::function<void(Run)> pass_on_;
  std::atomic<bool> is_drained_ = true;  ///< Spares the mutex when threads keep asking in vain.

  alignas(64) std::mutex mutex_;  // Away from the cache line that is read for every job.
  std::condition_variable_any has_shrunk_;
  std::optional<std::size_t> awaited_jobs_;
  std::atomic<std::size_t> share_size_ = 1;
  ChunkQueue<Chunk> queue_;
  std::deque<std::weak_ptr<Share>> claimable_;  ///< The shares that may have jobs to take back, the oldest first.
  std::vector<std::weak_ptr<Share>> unfinished_;
};

}  // namespace slidestar
