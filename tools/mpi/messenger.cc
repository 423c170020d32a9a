#include "tools/mpi/messenger.h"

#include <algorithm>
#include <exception>
#include <utility>

#include "core/search/search.h"
#include "core/serialize.h"
#include "core/system/resources.h"
#include "tools/process/console.h"
#include "tools/process/ending.h"

namespace slidestar {
namespace {

constexpr int kTag = 0;
constexpr std::chrono::microseconds kShortestPause(100);
constexpr std::chrono::microseconds kLongestPause(3000);
constexpr std::chrono::milliseconds kLongestDelay(30);

}  // namespace

void Messenger::open(Receiver receive) {
  receive_ = std::move(receive);
  thread_ = std::thread([this] {
    name_this_thread("messenger");
    try {
      run();
    } catch (const std::exception& error) {
      print_error(error.what());
      MPI_Abort(MPI_COMM_WORLD, kExitError);
    }
  });
}

void Messenger::send(int rank, const std::string& message) {
  send_soon(rank, message);
  hurry();
}

void Messenger::hurry() {
  const std::lock_guard lock(mutex_);
  is_urgent_ = true;
  wake_.notify_one();
}

void Messenger::send_soon(int rank, const std::string& message) {
  const std::lock_guard lock(mutex_);
  serialize(outbox_[rank], message);
}

void Messenger::close() {
  {
    const std::lock_guard lock(mutex_);
    is_closed_ = true;
  }
  thread_.join();
}

void Messenger::run() {
  auto pause = kShortestPause;
  auto emptied_at = Clock::now();
  for (bool is_done = false; !is_done;) {
    std::map<int, std::string> outbox;
    {
      std::unique_lock lock(mutex_);
      wake_.wait_for(lock, pause, [&] { return is_urgent_; });
      if (is_urgent_) pause = kShortestPause / 2;  // An answer is likely.
      if (std::exchange(is_urgent_, false) || is_closed_ || Clock::now() - emptied_at > kLongestDelay) {
        outbox.swap(outbox_);
        emptied_at = Clock::now();
      }
      is_done = is_closed_;
    }
    dispatch(outbox);
    // A large packet moves only while both ranks poll.
    pause = collect() || !leaving_.empty() || !arriving_.empty() ? kShortestPause : std::min(2 * pause, kLongestPause);
    is_done &= leaving_.empty();
  }
}

void Messenger::dispatch(std::map<int, std::string>& outbox) {
  for (auto& [rank, bytes] : outbox) {
    if (rank == rank_) {
      unwrap(rank, bytes);
      continue;
    }
    Packet& packet = leaving_.emplace_back(Packet{rank, std::move(bytes)});
    MPI_Isend(packet.bytes.data(), static_cast<int>(packet.bytes.size()), MPI_BYTE, rank, kTag, MPI_COMM_WORLD,
              &packet.request);
  }
  leaving_.remove_if(is_complete);
}

bool Messenger::is_complete(Packet& packet) {
  int has_ended = 0;
  MPI_Test(&packet.request, &has_ended, MPI_STATUS_IGNORE);
  return has_ended != 0;
}

/// Whether anything came. Stops after a few packets, so that the replies to them can leave.
bool Messenger::collect() {
  constexpr int kPacketsAtOnce = 16;
  int packets = 0;
  // MPI_Iprobe checks its queue before it polls the network, so only two misses mean that there is no message.
  for (int misses = 0; misses < 2 && packets < kPacketsAtOnce;) {
    int has_come = 0;
    MPI_Status status;
    MPI_Iprobe(MPI_ANY_SOURCE, kTag, MPI_COMM_WORLD, &has_come, &status);
    if (has_come == 0) {
      ++misses;
      continue;
    }
    int size = 0;
    MPI_Get_count(&status, MPI_BYTE, &size);
    Packet& packet = arriving_.emplace_back(Packet{status.MPI_SOURCE, std::string(size, 0)});
    MPI_Irecv(packet.bytes.data(), size, MPI_BYTE, packet.rank, kTag, MPI_COMM_WORLD, &packet.request);
    ++packets;
  }
  for (; !arriving_.empty() && is_complete(arriving_.front()); arriving_.pop_front()) {
    unwrap(arriving_.front().rank, arriving_.front().bytes);
  }
  return packets > 0;
}

void Messenger::unwrap(int sender, std::string_view bytes) const {
  while (!bytes.empty()) {
    const auto size = deserialize<std::uint64_t>(bytes);
    receive_(sender, bytes.substr(0, size));
    bytes.remove_prefix(size);
  }
}

}  // namespace slidestar
