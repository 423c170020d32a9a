#include "tools/mpi/remote_scheduler.h"

#include <utility>

#include "parallel/ida/checkpoint_state.h"
#include "tools/mpi/messages.h"

namespace slidestar {

std::optional<int> RemoteScheduler::next_unit(const SplitIteration& iteration) {
  const std::optional<std::string> reply = ask(compose(Message::kNextUnit, ticket_, iteration));
  if (!reply) return std::nullopt;
  std::string_view values = *reply;
  const auto offer = deserialize<UnitOffer>(values);
  return offer.kind == UnitOffer::Kind::kExhausted ? std::nullopt : std::optional(offer.unit);
}

void RemoteScheduler::finish_unit(const SplitIteration& iteration, int unit, const NodeCounts& nodes) {
  messenger_.send_soon(kCoordinatorRank, compose(Message::kFinishUnit, ticket_, iteration, unit, nodes));
}

void RemoteScheduler::save_promising(const SplitIteration& iteration, const std::vector<Path>& paths) {
  constexpr double kSecondsBetweenSendings = 1;  // They are some hundred kilobytes.
  if (!saves_promising_ || seconds_since(paths_sent_at_) < kSecondsBetweenSendings) return;
  paths_sent_at_ = Clock::now();
  messenger_.send_soon(kCoordinatorRank, compose(Message::kSavePromising, ticket_, iteration, serialize_paths(paths)));
}

std::vector<Path> RemoteScheduler::load_promising(const SplitIteration& iteration) {
  if (!saves_promising_) return {};
  return deserialize_paths(ask(compose(Message::kLoadPromising, ticket_, iteration)).value_or(""));
}

void RemoteScheduler::take_reply(std::string_view bytes) {
  const std::lock_guard lock(mutex_);
  reply_ = bytes;
  has_reply_.notify_one();
}

std::optional<std::string> RemoteScheduler::ask(const std::string& question) {
  was_used_ = true;
  if (cancel_.stop_requested()) return std::nullopt;
  messenger_.send(kCoordinatorRank, question);
  std::unique_lock lock(mutex_);
  has_reply_.wait(lock, cancellation(), [&] { return reply_.has_value(); });
  return std::exchange(reply_, std::nullopt);
}

}  // namespace slidestar
