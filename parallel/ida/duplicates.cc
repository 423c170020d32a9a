#include "parallel/ida/duplicates.h"

#include <algorithm>
#include <array>
#include <bit>
#include <mutex>

#include "core/threads/threads.h"

namespace slidestar {
namespace {

// Enough that threads rarely meet, and that doubling one takes little memory.
std::size_t shards_for(std::uint64_t boards) {
  constexpr std::uint64_t kBoardsPerShard = 200'000;
  constexpr std::uint64_t kMostShards = 1024;
  const std::uint64_t for_threads = 4 * threads_in_arena();
  return std::bit_ceil(std::min(std::max(boards / kBoardsPerShard, for_threads), kMostShards));
}

}  // namespace

Duplicates::Extent Duplicates::extent_worth(const TreeSample& tree, int bound, std::uint64_t nodes_so_far,
                                            std::size_t memory) {
  // Closing one layer more costs more time than it saves.
  constexpr std::size_t kOpenLayers = 2;
  // A process that shares the bound with many others has generated few nodes, and so closes few.
  constexpr std::uint64_t kNodesPerBoard = 6;
  constexpr std::size_t kBytesPerBoard = 2 * sizeof(Arrival);
  const std::uint64_t most = std::min<std::uint64_t>(nodes_so_far / kNodesPerBoard, memory / kBytesPerBoard);
  Extent extent;
  for (std::size_t layer = tree.expanded_by_layer.size(); layer-- > kOpenLayers;) {
    const std::uint64_t boards = extent.boards + tree.expanded_by_layer[layer];
    if (boards > most) break;
    extent = {bound - 2 * static_cast<int>(layer), boards};
  }
  return extent;
}

Duplicates::Duplicates(const Kernel& kernel, MemoryBudget& budget, Extent extent)
    : kernel_(kernel),
      max_f_(extent.max_f),
      locks_(shards_for(extent.boards)),
      closed_(std::in_place, budget, locks_.size(), extent.boards),
      reached_twice_(budget, locks_.size()) {}

int Duplicates::remove(std::byte* nodes, int count) {
  std::array<NodeArrival, kMoves.size() * kMaxBatch> room;
  const std::span low(room.data(), kernel_.list_arrivals(nodes, count, max_f_, room.data()));
  for (const NodeArrival& each : low) (closed_ ? *closed_ : reached_twice_).prefetch(each.arrival);

  // From the last node down, so that a gap is never filled with a duplicate.
  const std::size_t bytes = kernel_.node_bytes();
  for (std::size_t index = low.size(); index-- > 0;) {
    const auto& [arrival, node] = low[index];
    if (closed_ ? close(arrival) : is_duplicate(arrival))
      copy_node(nodes + --count * bytes, nodes + node * bytes, bytes);
  }
  return count;
}

bool Duplicates::close(const Arrival& arrival) {
  const std::lock_guard lock(locks_[closed_->shard_of(arrival)]);
  Closing closing = closed_->close(arrival);
  if (closing == Closing::kKnown) {
    std::uint64_t& earliest = closed_->find(arrival)->path_order;
    earliest = std::min(earliest, arrival.path_order);
    closing = reached_twice_.close(arrival);
    if (closing != Closing::kOutOfMemory) reached_twice_.find(arrival)->path_order = earliest;
    if (earliest < arrival.path_order) return true;
  }
  if (closing == Closing::kOutOfMemory) is_full_ = true;
  return false;
}

bool Duplicates::is_duplicate(const Arrival& arrival) const {
  const Arrival* const earliest = reached_twice_.find(arrival);
  return earliest != nullptr && earliest->path_order < arrival.path_order;
}

}  // namespace slidestar
