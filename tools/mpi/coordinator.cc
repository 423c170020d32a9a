#include "tools/mpi/coordinator.h"

#include <fmt/format.h>

#include <algorithm>
#include <stdexcept>

#include "tools/process/ending.h"

namespace slidestar {

int Coordinator::run() {
  try {
    run_.emplace(settings_, threads_, stop_);
    while (std::optional<BoardChunk> chunk = run_->batch().read()) add(std::move(*chunk));
  } catch (...) {
    stop_workers();
    throw;
  }
  stop_workers();
  if (!failure_.empty() && !interrupted()) throw std::runtime_error(failure_);
  return run_->finish(load_seconds_);
}

void Coordinator::add(BoardChunk chunk) {
  std::unique_lock lock(mutex_);
  unassigned_.push(std::move(chunk));
  hand_out_boards();
  if (unassigned_.jobs() <= run_->batch().boards_ahead()) return;
  changed_.wait(lock, stop_.get_token(), [&] { return is_short_of_boards(); });
}

bool Coordinator::is_short_of_boards() { return unassigned_.jobs() <= run_->batch().boards_ahead() / 2; }

void Coordinator::stop_workers() {
  if (run_) run_->batch().wait_for_all();
  std::unique_lock lock(mutex_);
  has_stopped_workers_ = true;
  for (int rank = 0; rank < std::ssize(boards_held_); ++rank) messenger_.send(rank, compose(Message::kStop));
  changed_.wait(lock, [&] { return workers_stopped_ == boards_held_.size(); });
}

void Coordinator::receive(int rank, Message kind, std::string_view values) {
  const std::lock_guard lock(mutex_);
  if (kind == Message::kStopped) {
    load_seconds_ = std::max(load_seconds_, deserialize<double>(values));
    ++workers_stopped_;
    changed_.notify_all();
  } else if (kind == Message::kResults) {
    ResultRun<Answers> results = deserialize_results(values);
    boards_held_[rank] -= results.count;
    run_->batch().put(std::move(results));
  } else if (has_stopped_workers_) {
    return;
  } else if (kind == Message::kFailure) {
    if (failure_.empty()) failure_ = fmt::format("rank {}: {}", rank, deserialize<std::string>(values));
    stop_.request_stop();
  } else if (kind == Message::kWantBoards) {
    requests_.push_back({rank, deserialize<std::size_t>(values)});
  } else if (kind == Message::kGiveBack) {
    BoardChunk chunk = deserialize_chunk(values);
    boards_held_[rank] -= chunk.size();
    unassigned_.push(std::move(chunk));
  } else if (kind == Message::kLongSearch) {
    BoardChunk board = deserialize_chunk(values);
    board.is_joined = true;
    long_searches_.emplace(board.ticket, LongSearch{board, {rank}});
  } else {
    serve_search(rank, kind, values);
  }
  if (has_stopped_workers_) return;
  hand_out_boards();
  send_helpers();
}

void Coordinator::hand_out_boards() {
  for (; !requests_.empty() && unassigned_.jobs() > 0; requests_.pop_front()) {
    const Request request = requests_.front();
    std::size_t count = std::min(request.boards, unassigned_.fair_share(boards_held_.size()));
    boards_held_[request.rank] += count;
    std::string message = compose(Message::kBoards) + serialized(run_->layout());
    while (count > 0) {
      const BoardChunk chunk = unassigned_.pop(count);
      count -= chunk.size();
      message += serialized(chunk);
    }
    messenger_.send(request.rank, message);
    if (is_short_of_boards()) changed_.notify_all();
  }
}

void Coordinator::send_helpers() {
  if (long_searches_.empty()) return;
  std::erase_if(requests_, [&](const Request& request) {
    if (boards_held_[request.rank] > 0) return false;
    const auto searchers = [](const auto& entry) { return entry.second.searchers.size(); };
    LongSearch& search = std::ranges::min_element(long_searches_, {}, searchers)->second;
    search.searchers.push_back(request.rank);
    ++boards_held_[request.rank];
    messenger_.send(request.rank, compose(Message::kBoards) + serialized(run_->layout()) + serialized(search.board));
    return true;
  });
}

void Coordinator::serve_search(int rank, Message kind, std::string_view values) {
  const auto ticket = deserialize<std::uint64_t>(values);
  const auto search = long_searches_.find(ticket);
  if (search == long_searches_.end()) {
    messenger_.send(rank, compose(Message::kCancel, ticket));
  } else if (kind == Message::kConclude) {
    conclude(rank, long_searches_.extract(search).mapped(), deserialize<bool>(values));
  } else if (kind != Message::kJoined) {
    schedule_units(rank, kind, search->second, values);
  }
}

void Coordinator::conclude(int rank, const LongSearch& search, bool lacks_tables) {
  const std::optional<NodeCounts> others = run_->conclude(search.board.queries.index(0), rank, lacks_tables);
  for (const int searcher : search.searchers) {
    if (searcher == rank && others) {
      messenger_.send(searcher, compose(Message::kReply, search.board.ticket, *others));
    } else {
      --boards_held_[searcher];
      messenger_.send(searcher, compose(Message::kCancel, search.board.ticket));
    }
  }
}

void Coordinator::schedule_units(int rank, Message kind, LongSearch& search, std::string_view values) {
  Checkpoints& checkpoints = run_->checkpoints();
  const std::uint64_t index = search.board.queries.index(0);
  const auto iteration = deserialize<SplitIteration>(values);
  if (kind == Message::kLoadPromising) {
    messenger_.send(rank, compose(Message::kReply, search.board.ticket) + checkpoints.load_promising(index, iteration));
  } else if (kind == Message::kSavePromising) {
    checkpoints.save_promising(index, iteration, deserialize<std::string>(values));
  } else if (kind == Message::kFinishUnit) {
    const auto unit = deserialize<int>(values);
    checkpoints.finish(index, iteration, unit, deserialize<NodeCounts>(values), rank);
    offer_units(search);
  } else {
    search.waiting_for_units.emplace_back(rank, iteration);
    offer_units(search);
  }
}

void Coordinator::offer_units(LongSearch& search) {
  std::erase_if(search.waiting_for_units, [&](const std::pair<int, SplitIteration>& waiting) {
    const auto& [rank, iteration] = waiting;
    const UnitOffer offer = run_->checkpoints().offer(search.board.queries.index(0), iteration, rank);
    if (offer.kind == UnitOffer::Kind::kWait) return false;
    messenger_.send(rank, compose(Message::kReply, search.board.ticket, offer));
    return true;
  });
}

}  // namespace slidestar
