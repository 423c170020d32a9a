#include "tools/mpi/worker.h"

#include <algorithm>
#include <cmath>
#include <exception>
#include <memory>
#include <stdexcept>
#include <utility>

#include "core/threads/threads.h"
#include "tools/commands/solver_setup.h"
#include "tools/solving/solving_loop.h"

namespace slidestar {

Worker::Worker(const Settings& settings, Messenger& messenger, int all_threads)
    : settings_(settings),
      messenger_(messenger),
      // The reserves must leave most of the window to the boards and results that are on their way.
      largest_reserve_(result_window(all_threads) / 4 * settings.threads / all_threads),
      pool_(settings.threads, stop_.get_token(), [this](const ResultRun<SolveResults>& run) { send_results(run); }),
      schedulers_{settings, messenger, stop_.get_token(), [this] { release(1); }} {}

void Worker::run() {
  double load_seconds = 0;
  try {
    load_seconds = solve_until_stopped();
    if (interrupted()) throw std::runtime_error("interrupted");
  } catch (const std::exception& error) {
    messenger_.send(kCoordinatorRank, compose(Message::kFailure, std::string(error.what())));
  }
  pool_.gather();
  std::unique_lock lock(mutex_);
  changed_.wait(lock, [&] { return was_told_to_stop_; });
  messenger_.send(kCoordinatorRank, compose(Message::kStopped, load_seconds));
}

/// Returns the seconds spent on tables.
double Worker::solve_until_stopped() {
  const std::stop_callback stop_on_interruption(interruption(), [this] { stop_.request_stop(); });
  const Solver solver(solver_config(settings_));
  const Options options = solver_options(settings_);
  const int width = solving_threads(options, solver);
  {
    const std::lock_guard lock(mutex_);
    threads_ = width;
    ask_if_short();
  }
  const auto work = [&] {
    SolveSource source(pool_);
    const auto make_scheduler = [this] { return std::make_unique<RemoteScheduler>(schedulers_); };
    solve_boards({settings_, solver, options, *writer_, make_scheduler}, source);
  };
  const auto feed = [this] { return wait_for_boards(); };
  solver.run([&] { run_stream(width, stop_, feed, work); });
  return solver.load_seconds();
}

/// Returns how many have come, or 0 once stopped. Meanwhile it sees to it that nothing is stuck behind a hard board.
std::size_t Worker::wait_for_boards() {
  while (!stop_.stop_requested()) {
    const bool is_due = Clock::now() >= gather_at_;
    if (is_due) {
      gather_at_ = Clock::now() + kGatherInterval;
      pool_.gather();
    }
    std::unique_lock lock(mutex_);
    if (is_due) give_back_surplus();
    if (changed_.wait_until(lock, stop_.get_token(), gather_at_, [&] { return arrived_ > 0; })) {
      return std::exchange(arrived_, 0);
    }
  }
  return 0;
}

void Worker::send_results(const ResultRun<SolveResults>& run) {
  messenger_.send_soon(kCoordinatorRank, compose(Message::kResults) + serialized(run));
  release(run.count);
}

void Worker::release(std::size_t boards) {
  const std::lock_guard lock(mutex_);
  held_ -= boards;
  if (held_ == 0) messenger_.hurry();
  ask_if_short();  // Before these boards count, so that a hard one leads to no reserve.
  recent_boards_ = recent_boards() + static_cast<double>(boards);
  released_at_ = Clock::now();
}

/// About as many as were finished in the last tenth of a second.
double Worker::recent_boards() const { return recent_boards_ * std::exp(-seconds_since(released_at_) / 0.1); }

/// Keeps a board for each thread and a reserve that lasts while the next ones are on their way. Hard boards make the
/// reserve 0, so that none waits here while another rank is idle.
void Worker::ask_if_short() {
  const std::size_t reserve = std::min(static_cast<std::size_t>(recent_boards()), largest_reserve_);
  if (is_asking_ || held_ >= threads_ + reserve / 2) return;
  is_asking_ = true;
  messenger_.send(kCoordinatorRank, compose(Message::kWantBoards, threads_ + reserve - held_));
}

/// A reserve that was taken for easy boards may turn out to stand behind hard ones.
void Worker::give_back_surplus() {
  if (held_ <= threads_ + static_cast<std::size_t>(4 * recent_boards())) return;
  for (const BoardChunk& chunk : pool_.withdraw()) {
    if (chunk.is_joined) {
      pool_.push(chunk);
      ++arrived_;
    } else {
      held_ -= chunk.size();
      messenger_.send(kCoordinatorRank, compose(Message::kGiveBack) + serialized(chunk));
    }
  }
  ask_if_short();
}

void Worker::receive(Message kind, std::string_view values) {
  if (kind == Message::kReply || kind == Message::kCancel) return schedulers_.receive(kind, values);
  if (kind == Message::kStop) stop_.request_stop();
  const std::lock_guard lock(mutex_);
  if (kind == Message::kStop) was_told_to_stop_ = true;
  if (!stop_.stop_requested()) take_boards(values);
  changed_.notify_all();
}

void Worker::take_boards(std::string_view values) {
  const ResultLayout layout = deserialize_layout(values);
  if (!writer_) writer_.emplace(settings_, layout);
  while (!values.empty()) {
    BoardChunk chunk = deserialize_chunk(values);
    held_ += chunk.size();
    arrived_ += chunk.size();
    pool_.push(std::move(chunk));
  }
  is_asking_ = false;
  ask_if_short();
}

}  // namespace slidestar
