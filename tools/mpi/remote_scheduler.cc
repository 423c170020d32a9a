#include "tools/mpi/remote_scheduler.h"

#include <utility>

#include "parallel/ida/checkpoint_state.h"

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

void RemoteScheduler::begin(const SolveTask& task, Options& options) {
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
  const bool may_have_checkpoint = is_announced_ || (lacks_tables && rank_.settings.resume);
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
  if (task_->chunk().is_joined || rank_.settings.output.empty()) return {};  // One rank is enough to try them.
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

}  // namespace slidestar
