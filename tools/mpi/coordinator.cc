#include "tools/mpi/coordinator.h"

#include <fmt/format.h>

#include <algorithm>
#include <stdexcept>

namespace slidestar {

int Coordinator::run() {
  try {
    run_.emplace(settings_, stop_);
    while (std::optional<Task> task = run_->next()) add(std::move(*task));
  } catch (...) {
    stop_workers();
    throw;
  }
  stop_workers();
  if (!failure_.empty() && !interrupted()) throw std::runtime_error(failure_);
  return run_->finish(load_seconds_);
}

void Coordinator::add(Task task) {
  if (!task.query.board) return run_->deliver(task, invalid_result(task.query));
  const std::lock_guard lock(mutex_);
  unassigned_.push_back(task.ticket);
  open_[unassigned_.back()].task = std::move(task);
  hand_out_boards();
}

void Coordinator::stop_workers() {
  std::unique_lock lock(mutex_);
  changed_.wait(lock, stop_.get_token(), [&] { return open_.empty(); });
  has_stopped_workers_ = true;
  for (int rank = 0; rank < std::ssize(boards_assigned_); ++rank) messenger_.send(rank, compose(Message::kStop));
  changed_.wait(lock, [&] { return workers_stopped_ == boards_assigned_.size(); });
}

void Coordinator::receive(int rank, Message kind, std::string_view values) {
  const std::lock_guard lock(mutex_);
  if (kind == Message::kStopped) {
    load_seconds_ = std::max(load_seconds_, deserialize<double>(values));
    ++workers_stopped_;
    return changed_.notify_all();
  }
  if (has_stopped_workers_) return;

  if (kind == Message::kFailure) {
    if (failure_.empty()) failure_ = fmt::format("rank {}: {}", rank, deserialize<std::string>(values));
    stop_.request_stop();
  } else if (kind == Message::kWantBoards) {
    requests_.push_back({rank, deserialize<std::size_t>(values)});
    hand_out_boards();
  } else if (const auto ticket = deserialize<std::uint64_t>(values); kind == Message::kResult) {
    take_result(rank, ticket, deserialize_result(values));
  } else if (const auto board = open_.find(ticket); board != open_.end()) {
    schedule_units(rank, kind, board->second, values);
  }
  send_helpers();
}

void Coordinator::hand_out_boards() {
  for (; !requests_.empty() && !unassigned_.empty(); requests_.pop_front()) {
    // Chunks shrink towards the end of the input, so that the ranks finish together.
    const std::size_t fair_share = 1 + unassigned_.size() / (2 * boards_assigned_.size());
    const Request request = requests_.front();
    std::string chunk = compose(Message::kChunk, false);
    for (std::size_t count = std::min(request.boards, fair_share); count > 0; --count, unassigned_.pop_front()) {
      assign(open_.at(unassigned_.front()), request.rank, chunk);
    }
    messenger_.send(request.rank, chunk);
  }
}

void Coordinator::send_helpers() {
  if (long_searches_.empty()) return;
  std::erase_if(requests_, [&](const Request& request) {
    if (boards_assigned_[request.rank] > 0) return false;
    const auto searchers = [&](std::uint64_t ticket) { return open_.at(ticket).searchers.size(); };
    std::string chunk = compose(Message::kChunk, true);
    assign(open_.at(std::ranges::min(long_searches_, {}, searchers)), request.rank, chunk);
    messenger_.send(request.rank, chunk);
    return true;
  });
}

void Coordinator::assign(OpenBoard& board, int rank, std::string& chunk) {
  board.searchers.push_back(rank);
  ++boards_assigned_[rank];
  serialize_task(chunk, board.task);
}

void Coordinator::take_result(int rank, std::uint64_t ticket, Result result) {
  --boards_assigned_[rank];
  const auto entry = open_.extract(ticket);
  if (entry.empty()) return;  // Another rank was first.
  const OpenBoard& board = entry.mapped();
  for (const int other : board.searchers) {
    if (other != rank) messenger_.send(other, compose(Message::kCancel, ticket));
  }
  if (long_searches_.erase(ticket) > 0) run_->checkpoints().conclude(board.task.query.index, rank, result);
  if (!result.error.empty()) result.error = board.task.query.located(result.error);
  run_->deliver(board.task, result);
  if (open_.empty()) changed_.notify_all();
}

void Coordinator::schedule_units(int rank, Message kind, OpenBoard& board, std::string_view values) {
  Checkpoints& checkpoints = run_->checkpoints();
  const std::uint64_t index = board.task.query.index;
  const auto iteration = deserialize<SplitIteration>(values);
  long_searches_.insert(board.task.ticket);
  if (kind == Message::kLoadPromising) {
    messenger_.send(rank, compose(Message::kReply, board.task.ticket) + checkpoints.load_promising(index, iteration));
  } else if (kind == Message::kSavePromising) {
    checkpoints.save_promising(index, iteration, deserialize<std::string>(values));
  } else if (kind == Message::kFinishUnit) {
    const auto unit = deserialize<int>(values);
    checkpoints.finish(index, iteration, unit, deserialize<NodeCounts>(values), rank);
    offer_units(board);
  } else {
    board.waiting_for_units.emplace_back(rank, iteration);
    offer_units(board);
  }
}

void Coordinator::offer_units(OpenBoard& board) {
  std::erase_if(board.waiting_for_units, [&](const std::pair<int, SplitIteration>& waiting) {
    const auto& [rank, iteration] = waiting;
    const UnitOffer offer = run_->checkpoints().offer(board.task.query.index, iteration, rank);
    if (offer.kind == UnitOffer::Kind::kWait) return false;
    messenger_.send(rank, compose(Message::kReply, board.task.ticket, offer));
    return true;
  });
}

}  // namespace slidestar
