// One iteration of IDA*, or a part of one: a depth-first search below some roots, up to one bound on f, on as many
// threads as will help.
//
// It starts on the thread that steps it. Once it has lasted a while it offers tasks, which idle threads pick up
// and busy ones ignore. So no change of mode is needed between one board for each thread and all threads on one board.
// Helpers claim blocks of roots in order; when those run out, each busy thread gives half of its stack to an idle one.
#pragma once

#include <atomic>
#include <cstdint>
#include <memory>
#include <mutex>
#include <optional>
#include <vector>

#include "core/threads/threads.h"
#include "parallel/ida/depth_first_worker.h"

namespace slidestar {

/// A fraction of a millisecond: soon enough for idle threads and limits, and rare enough to cost nothing.
inline constexpr std::uint64_t kNodesBetweenPolls = 4096;
/// Shorter iterations are over before another thread could be of use.
inline constexpr std::uint64_t kNodesBeforeSharing = 4 * kNodesBetweenPolls;
/// Idle threads that one poll may wake while there are blocks to claim.
inline constexpr int kMostHelpersPerPoll = 8;

class Iteration {
 public:
  struct Parameters {
    const Kernel& kernel;
    MemoryBudget& budget;
    int bound = 0;
    /// Of the nodes that the bound cuts off, about this many are kept: the deepest.
    std::size_t keep = 0;
    /// Gets this iteration's nodes.
    Poll poll = never_stop;
    /// If set, it gets every solution. Otherwise the first ends the iteration.
    SolutionSink sink = nullptr;
    std::function<void()> wait_if_paused = [] {};  ///< As in SearchContext.
    Duplicates* duplicates = nullptr;
    /// If set, the cut-off nodes of this level and deeper (see NextFrontier::level_of()) are searched at once under the
    /// next bound, which the kernel must allow. None are kept, unless one leads to a solution: then a few hundred are,
    /// with it among them.
    std::optional<int> look_ahead_level{};
  };

  struct Outcome {
    Layer cut_off;                    ///< The nodes that were kept.
    bool kept_all = true;             ///< If so, and with `keep`, they are a complete frontier.
    std::optional<Ending> stopped{};  ///< Nothing if the bound is exhausted below these roots.
    std::optional<Path> solution{};
    NodeCounts nodes{};
    std::uint64_t children = 0;  ///< The generated nodes that were within the bound.
  };

  /// The roots' memory must outlive the iteration.
  Iteration(std::vector<NodeBlock> roots, Parameters parameters);
  Iteration(const Iteration&) = delete;
  Iteration& operator=(const Iteration&) = delete;
  /// Stops the helpers, and waits for them.
  ~Iteration() noexcept;

  /// Expands one batch of nodes. Returns false when this thread has no more work.
  bool step() { return work(own_); }
  /// Does all the work that is left, together with the helpers. Call it once.
  Outcome finish();

 private:
  /// A worker, with what it has added to the shared counts.
  struct WorkerState {
    DepthFirstWorker worker;
    DepthFirstWorker scout;  ///< Looks ahead.
    std::uint64_t reported_generated = 0;
    std::size_t reported_kept = 0;

    [[nodiscard]] std::uint64_t generated() const { return worker.nodes().generated + scout.nodes().generated; }
  };

  [[nodiscard]] WorkerState new_worker() const;
  [[nodiscard]] bool has_unclaimed_roots() const { return next_root_.load(std::memory_order_relaxed) < roots_.size(); }
  bool work(WorkerState& state);
  void on_solution(const Path& path);
  void poll(WorkerState& state);
  void keep_within_quota(WorkerState& state);
  void look_ahead(WorkerState& state);
  void share(DepthFirstWorker& worker);
  void help(const NodeBuffer& nodes);

  const std::vector<NodeBlock> roots_;
  const Parameters parameters_;
  const SolutionSink sink_ = [this](const Path& path) { on_solution(path); };

  // These are read for every batch, so they are kept off the cache lines that polls and the stepping thread write.
  alignas(64) std::atomic<bool> stopped_ = false;
  std::atomic<bool> has_next_solution_ = false;
  alignas(64) std::atomic<std::size_t> next_root_ = 0;
  alignas(64) WorkerState own_;
  alignas(64) std::atomic<int> busy_ = 1;  ///< Threads at work, and tasks that wait for one.
  std::atomic<std::uint64_t> generated_ = 0;
  std::atomic<std::size_t> kept_ = 0;
  Layer before_next_solution_;  ///< The cut-off nodes from which the first scout found one.

  std::mutex mutex_;
  std::optional<Ending> ending_;
  std::optional<Path> solution_;
  std::vector<std::unique_ptr<WorkerState>> idle_workers_;
  std::optional<TaskGroup> helpers_;
  int most_threads_ = 1;
};

}  // namespace slidestar
