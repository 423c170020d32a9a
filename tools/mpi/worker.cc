#include "tools/mpi/worker.h"

#include <algorithm>
#include <cmath>
#include <exception>
#include <memory>
#include <stdexcept>
#include <utility>

#include "core/threads/threads.h"
#include "parallel/ida/checkpoint_state.h"
#include "parallel/strategy/method.h"
#include "tools/solving/solving_loop.h"

namespace slidestar {

void RemoteScheduler::Rank::receive(Message kind, std::string_view values) {
  const auto ticket = deserialize<std::uint64_t>(values);
  const std::lock_guard lock(mutex);
  for (RemoteScheduler* const scheduler : schedulers) {
    const std::lock_guard its_lock(scheduler->mutex_);
    if (scheduler->ticket_ != ticket) continue;
    if (kind == Message::kCancel) {
      scheduler->cancel_.request_stop();
    } else {
      scheduler->reply_ = values;
      scheduler->has_reply_.notify_one();
    }
  }
}

RemoteScheduler::RemoteScheduler(Rank& rank)
    : rank_(rank), cancel_on_stop_(rank.stop, [this] {
        const std::lock_guard lock(mutex_);
        cancel_.request_stop();
      }) {
  const std::lock_guard lock(rank_.mutex);
  rank_.schedulers.insert(this);
}

RemoteScheduler::~RemoteScheduler() {
  const std::lock_guard lock(rank_.mutex);
  rank_.schedulers.erase(this);
}

void RemoteScheduler::begin(const BoardPool::Task& task, Options& options) {
  task_ = &task;
  is_announced_ = task.chunk().is_joined;
  {
    const std::lock_guard lock(mutex_);
    ticket_ = task.ticket();
    reply_.reset();
    if (cancel_.stop_requested() && !rank_.stop.stop_requested()) cancel_ = {};
  }
  options.cancel = cancel_.get_token();
  // If the search was concluded before this moment, the kCancel found no scheduler.
  if (task.chunk().is_joined) rank_.messenger.send(kCoordinatorRank, compose(Message::kJoined, task.ticket()));
}

std::optional<NodeCounts> RemoteScheduler::conclude(bool lacks_tables) {
  const bool may_have_checkpoint = is_announced_ || (lacks_tables && rank_.settings.output.resume);
  if (!may_have_checkpoint && !cancel_.stop_requested()) return NodeCounts{};
  if (const std::optional<std::string> reply = ask(compose(Message::kConclude, task_->ticket(), lacks_tables))) {
    std::string_view values = *reply;
    return deserialize<NodeCounts>(values);
  }
  rank_.on_drop();
  return std::nullopt;
}

std::optional<int> RemoteScheduler::next_unit(const SplitIteration& iteration) {
  const std::optional<std::string> reply = ask(compose(Message::kNextUnit, task_->ticket(), iteration));
  if (!reply) return std::nullopt;
  std::string_view values = *reply;
  const auto offer = deserialize<UnitOffer>(values);
  return offer.kind == UnitOffer::Kind::kExhausted ? std::nullopt : std::optional(offer.unit);
}

void RemoteScheduler::finish_unit(const SplitIteration& iteration, int unit, const NodeCounts& nodes) {
  rank_.messenger.send_soon(kCoordinatorRank, compose(Message::kFinishUnit, task_->ticket(), iteration, unit, nodes));
}

void RemoteScheduler::save_promising(const SplitIteration& iteration, const std::vector<Path>& paths) {
  rank_.messenger.send_soon(kCoordinatorRank,
                            compose(Message::kSavePromising, task_->ticket(), iteration, serialize_paths(paths)));
}

std::vector<Path> RemoteScheduler::load_promising(const SplitIteration& iteration) {
  if (task_->chunk().is_joined || rank_.settings.output.path.empty()) return {};  // One rank is enough to try them.
  return deserialize_paths(ask(compose(Message::kLoadPromising, task_->ticket(), iteration)).value_or(""));
}

void RemoteScheduler::announce() {
  if (std::exchange(is_announced_, true)) return;
  const BoardChunk board = task_->chunk().part(task_->offset(), 1);
  rank_.messenger.send_soon(kCoordinatorRank, compose(Message::kLongSearch) + serialized(board));
}

std::optional<std::string> RemoteScheduler::ask(const std::string& question) {
  if (cancel_.stop_requested()) return std::nullopt;
  announce();
  rank_.messenger.send(kCoordinatorRank, question);
  std::unique_lock lock(mutex_);
  has_reply_.wait(lock, cancel_.get_token(), [&] { return reply_.has_value(); });
  return std::exchange(reply_, std::nullopt);
}

Worker::Worker(const SolveSettings& settings, Messenger& messenger, int all_threads)
    : settings_(settings),
      messenger_(messenger),
      // The reserves must leave most of the window to the boards and results that are on their way.
      largest_reserve_(result_window(all_threads) / 4 * settings.machine.threads / all_threads),
      pool_(settings.machine.threads, stop_.get_token(), [this](const ResultRun<Answers>& run) { send_results(run); }),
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
  const Solver solver(settings_.machine);
  const int width = takes_boards_singly(settings_.options, kLargestSize) ? 1 : solver.threads();  // Any may come.
  {
    const std::lock_guard lock(mutex_);
    threads_ = width;
    ask_if_short();
  }
  const auto work = [&] {
    BoardPool::Source source(pool_);
    const auto make_scheduler = [this] { return std::make_unique<RemoteScheduler>(schedulers_); };
    solve_boards({settings_, solver, *writer_, make_scheduler}, source);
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

void Worker::send_results(const ResultRun<Answers>& run) {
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
  if (!writer_) writer_.emplace(settings_.writer_for(layout));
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
