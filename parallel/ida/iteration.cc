#include "parallel/ida/iteration.h"

#include <algorithm>
#include <utility>

namespace slidestar {

Iteration::Iteration(std::vector<NodeBlock> roots, Parameters parameters)
    : roots_(std::move(roots)),
      parameters_(std::move(parameters)),
      own_(new_worker()),
      before_next_solution_(parameters_.budget, parameters_.kernel.node_bytes()) {}

Iteration::~Iteration() noexcept {
  stopped_ = true;
  // Nobody wants the result, and so nobody wants a helper's exception.
  if (helpers_) FirstFailure().attempt([&] { helpers_->wait(); });
}

Iteration::Outcome Iteration::finish() {
  while (step()) {
  }
  --busy_;
  if (helpers_) helpers_->wait();

  Outcome result{.cut_off = std::move(before_next_solution_), .solution = std::move(solution_)};
  const auto collect = [&result](WorkerState& state) {
    DepthFirstWorker& worker = state.worker;
    result.nodes += worker.nodes();
    result.nodes += state.scout.nodes();
    result.children += worker.children();
    result.kept_all = result.kept_all && worker.next_frontier().is_complete();
    result.cut_off.absorb(std::move(worker.next_frontier().layer()));
  };
  collect(own_);
  for (const std::unique_ptr<WorkerState>& state : idle_workers_) collect(*state);
  // A task that was dropped before it started still counts as busy, and the iteration has then proved nothing.
  result.stopped = !ending_ && busy_ != 0 ? Ending::kCancelled : ending_;
  return result;
}

Iteration::WorkerState Iteration::new_worker() const {
  const Kernel& kernel = parameters_.kernel;
  NextFrontier next;
  if (parameters_.keep > 0 || parameters_.look_ahead_level) {
    next = NextFrontier(parameters_.budget, kernel.node_bytes(), parameters_.look_ahead_level.value_or(0));
  }
  return {DepthFirstWorker(kernel, parameters_.bound, std::move(next), parameters_.duplicates),
          DepthFirstWorker(kernel, parameters_.bound + 2)};
}

bool Iteration::work(WorkerState& state) {
  DepthFirstWorker& worker = state.worker;
  if (stopped_.load(std::memory_order_relaxed)) return false;
  while (worker.wants_nodes() && has_unclaimed_roots()) {
    if (const std::size_t root = next_root_++; root < roots_.size()) {
      worker.add_roots(roots_[root].nodes, roots_[root].count);
    }
  }
  if (parameters_.look_ahead_level) look_ahead(state);
  if (worker.size() == 0) return false;
  worker.expand(sink_);
  if (state.generated() - state.reported_generated >= kNodesBetweenPolls) poll(state);
  return true;
}

void Iteration::on_solution(const Path& path) {
  const std::lock_guard lock(mutex_);
  if (ending_) return;
  solution_ = path;
  if (parameters_.sink) return parameters_.sink(path);
  ending_ = Ending::kSolved;
  stopped_ = true;
}

void Iteration::poll(WorkerState& state) {
  const std::uint64_t own = state.generated();
  const std::uint64_t generated = generated_ += own - std::exchange(state.reported_generated, own);
  if (parameters_.keep > 0) keep_within_quota(state);
  if (const std::unique_lock lock(mutex_, std::try_to_lock); lock && !ending_) {
    ending_ = parameters_.poll({parameters_.bound, generated});
    if (ending_) stopped_ = true;
  } else if (!lock) {
    parameters_.wait_if_paused();
  }
  if (generated >= kNodesBeforeSharing) share(state.worker);
}

void Iteration::keep_within_quota(WorkerState& state) {
  NextFrontier& next = state.worker.next_frontier();
  const auto total_kept = [&] {
    const std::size_t own = next.layer().size();
    return kept_ += own - std::exchange(state.reported_kept, own);
  };
  if (total_kept() > parameters_.keep && !next.layer().empty()) {
    next.drop_shallowest(next.layer().shallowest());
    total_kept();
  }
}

void Iteration::look_ahead(WorkerState& state) {
  constexpr std::size_t kNodesAtOnce = 256;  // Enough for full batches, and still in the cache.
  Layer& cut_off = state.worker.next_frontier().layer();
  if (cut_off.size() < kNodesAtOnce && state.worker.size() > 0) return;

  const SolutionSink keep_cut_off = [&](const Path&) {
    if (!has_next_solution_.exchange(true)) before_next_solution_ = std::move(cut_off);
  };
  if (!has_next_solution_) {
    for (const NodeBlock& block : cut_off.blocks()) state.scout.add_roots(block.nodes, block.count);
  }
  while (state.scout.size() > 0 && !has_next_solution_ && !stopped_) state.scout.expand(keep_cut_off);
  cut_off.clear();
}

void Iteration::share(DepthFirstWorker& worker) {
  // Only the stepping thread can get here before there are helpers.
  if (!helpers_) {
    helpers_.emplace();
    most_threads_ = threads_in_arena();
  }
  for (int offers = 0; offers < kMostHelpersPerPoll && busy_.load(std::memory_order_relaxed) < most_threads_;
       ++offers) {
    const bool must_split = !has_unclaimed_roots();
    if (must_split && (offers > 0 || worker.size() < 2)) return;
    ++busy_;
    helpers_->run([this, nodes = must_split ? worker.split() : NodeBuffer()] { help(nodes); });
  }
}

void Iteration::help(const NodeBuffer& nodes) {
  std::unique_ptr<WorkerState> state;
  if (const std::lock_guard lock(mutex_); !idle_workers_.empty()) {
    state = std::move(idle_workers_.back());
    idle_workers_.pop_back();
  }
  if (!state) state = std::make_unique<WorkerState>(new_worker());
  if (const std::span bytes = std::as_bytes(std::span(nodes)); !bytes.empty()) {
    state->worker.add_roots(bytes.data(), bytes.size() / parameters_.kernel.node_bytes());
  }
  while (work(*state)) {
  }
  --busy_;
  const std::lock_guard lock(mutex_);
  idle_workers_.push_back(std::move(state));
}

}  // namespace slidestar
