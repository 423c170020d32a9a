#include "tools/solving/local_scheduler.h"

namespace slidestar {

void LocalScheduler::begin(const SolveTask& task, Options& options) {
  ticket_ = task.ticket();
  index_ = task.chunk().queries.index(task.offset());
  was_used_ = false;
  if (options.cancel != stop_) options.cancel = stop_;  // A copy writes to a count that all threads share.
}

std::optional<NodeCounts> LocalScheduler::conclude(bool lacks_tables) {
  if (stop_.stop_requested()) return std::nullopt;
  return was_used_ || lacks_tables ? run_.conclude(index_, kSearcher, lacks_tables) : NodeCounts{};
}

std::optional<int> LocalScheduler::next_unit(const SplitIteration& iteration) {
  was_used_ = true;
  const UnitOffer offer = run_.checkpoints().offer(index_, iteration, kSearcher);
  return offer.kind == UnitOffer::Kind::kExhausted ? std::nullopt : std::optional(offer.unit);
}

void LocalScheduler::finish_unit(const SplitIteration& iteration, int unit, const NodeCounts& nodes) {
  run_.checkpoints().finish(index_, iteration, unit, nodes, kSearcher);
}

void LocalScheduler::save_promising(const SplitIteration& iteration, const std::vector<Path>& paths) {
  run_.checkpoints().save_promising(index_, iteration, serialize_paths(paths));
}

std::vector<Path> LocalScheduler::load_promising(const SplitIteration& iteration) {
  return deserialize_paths(run_.checkpoints().load_promising(index_, iteration));
}

}  // namespace slidestar
