#include "tools/mpi/worker.h"

#include <algorithm>
#include <exception>
#include <stdexcept>

#include "parallel/batch/batch.h"
#include "tools/commands/solver_setup.h"
#include "tools/io/outcome.h"
#include "tools/solving/progress.h"

namespace slidestar {

void Worker::run() {
  double load_seconds = 0;
  try {
    load_seconds = solve_until_stopped();
    if (interrupted()) throw std::runtime_error("interrupted");
  } catch (const std::exception& error) {
    messenger_.send(kCoordinatorRank, compose(Message::kFailure, std::string(error.what())));
  }
  std::unique_lock lock(mutex_);
  changed_.wait(lock, [&] { return was_told_to_stop_; });
  messenger_.send(kCoordinatorRank, compose(Message::kStopped, load_seconds));
}

/// Returns the seconds spent on tables.
double Worker::solve_until_stopped() {
  const std::stop_callback stop_on_interruption(interruption(), [this] { stop_.request_stop(); });
  const std::stop_callback cancel_on_stop(stop_.get_token(), [this] {
    const std::lock_guard lock(mutex_);
    for (auto& [ticket, assignment] : assignments_) assignment.scheduler.cancel();
  });
  const Solver solver(solver_config(settings_));
  const Options common = solver_options(settings_);

  const auto answer = [&](Assignment& assignment) {
    const Query& query = assignment.task.query;
    BoardProgress board_progress(query.index);
    Options options = common;
    options.goal = query.goal;
    options.cancel = assignment.scheduler.cancellation();
    options.ledger = &assignment.scheduler;
    if (!assignment.is_helper)
      options.on_progress = [&](const Progress& progress) { board_progress.report(progress, true); };
    finish(assignment, solve_or_give_up(solver, *query.board, options));
  };

  const int width = settings_.trace ? 1 : solver.threads();
  {
    const std::lock_guard lock(mutex_);
    threads_ = width;
    ask_if_short();
  }
  const auto next_job = [&]() -> Job {
    Assignment* const assignment = next_assignment();
    if (assignment == nullptr) return nullptr;
    return [&answer, assignment] { answer(*assignment); };
  };
  solver.run([&] { run_batch(width, stop_, next_job); });
  return solver.load_seconds();
}

Worker::Assignment* Worker::next_assignment() {
  std::unique_lock lock(mutex_);
  if (!changed_.wait(lock, stop_.get_token(), [&] { return !waiting_.empty(); })) return nullptr;
  Assignment* const assignment = waiting_.front();
  waiting_.pop_front();
  return assignment;
}

void Worker::finish(Assignment& assignment, const Result& result) {
  if (stop_.stop_requested()) return;  // The search may have been cut short.
  const std::uint64_t ticket = assignment.task.ticket;
  std::string message = compose(Message::kResult, ticket);
  serialize_result(message, result);

  const std::lock_guard lock(mutex_);
  if (assignments_.size() == 1 || assignment.scheduler.was_used()) {
    messenger_.send(kCoordinatorRank, message);
  } else {
    messenger_.send_soon(kCoordinatorRank, message);
  }
  assignments_.erase(ticket);
  constexpr std::uint64_t kBoardsInAverage = 64;
  recent_seconds_ += (result.seconds - recent_seconds_) / static_cast<double>(std::min(++finished_, kBoardsInAverage));
  ask_if_short();
}

/// Keeps a board for each thread and a reserve that lasts while the next chunk is on its way. Hard boards make the
/// reserve 0, so that none waits here while another rank is idle.
void Worker::ask_if_short() {
  constexpr double kReserveSeconds = 0.1;
  constexpr std::uint64_t kLargestReserve = 4096;
  const double by_time = kReserveSeconds * static_cast<double>(threads_) / std::max(recent_seconds_, 1e-6);
  const std::size_t reserve = std::min({static_cast<std::uint64_t>(by_time), finished_, kLargestReserve});
  if (is_asking_ || assignments_.size() >= threads_ + reserve / 2) return;
  is_asking_ = true;
  messenger_.send(kCoordinatorRank, compose(Message::kWantBoards, threads_ + reserve - assignments_.size()));
}

void Worker::receive(Message kind, std::string_view values) {
  if (kind == Message::kStop) stop_.request_stop();
  const std::lock_guard lock(mutex_);
  if (kind == Message::kStop) {
    was_told_to_stop_ = true;
  } else if (kind == Message::kChunk) {
    take_chunk(values);
  } else if (const auto found = assignments_.find(deserialize<std::uint64_t>(values)); found != assignments_.end()) {
    kind == Message::kCancel ? found->second.scheduler.cancel() : found->second.scheduler.take_reply(values);
  }
  changed_.notify_all();
}

void Worker::take_chunk(std::string_view values) {
  if (stop_.stop_requested()) return;
  const bool is_helper = deserialize<bool>(values);
  const bool saves_promising = !is_helper && !settings_.output.empty();
  while (!values.empty()) {
    Task task = deserialize_task(values);
    const std::uint64_t ticket = task.ticket;
    waiting_.push_back(
        &assignments_.try_emplace(ticket, std::move(task), is_helper, messenger_, saves_promising).first->second);
  }
  is_asking_ = false;
  ask_if_short();
}

}  // namespace slidestar
