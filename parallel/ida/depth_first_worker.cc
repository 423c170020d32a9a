#include "parallel/ida/depth_first_worker.h"

#include <algorithm>
#include <cstring>
#include <utility>

namespace slidestar {

DepthFirstWorker::DepthFirstWorker(const Kernel& kernel, int bound, NextFrontier next_frontier, Duplicates* duplicates)
    : kernel_(kernel),
      node_bytes_(kernel.node_bytes()),
      bound_(bound),
      next_frontier_(std::move(next_frontier)),
      duplicates_(duplicates) {}

// The last iteration usually ends in one straight descent from one of its first nodes, and the rest of each batch is
// then wasted. So batches start small, and shrink again whenever a node comes near the goal.
std::size_t DepthFirstWorker::batch_size() const {
  constexpr int kSmallest = 8;
  constexpr int kNearTheGoal = 20;
  const int for_distance = std::clamp(4 * (moves_left_ - kNearTheGoal), kSmallest, kMaxBatch);
  return std::min<std::size_t>(kSmallest + nodes_.expanded / 4, for_distance);
}

void DepthFirstWorker::make_room(std::size_t count) {
  if (size_ + count <= capacity_) return;
  capacity_ = 2 * (size_ + count) + 4 * kMaxBatch;
  const auto old =
      std::exchange(memory_, std::make_unique_for_overwrite<NodeUnit[]>(  // NOLINT(modernize-avoid-c-arrays)
                                 capacity_ * node_bytes_ / sizeof(NodeUnit)));
  if (size_ > 0) std::memcpy(memory_.get(), old.get(), size_ * node_bytes_);
}

void DepthFirstWorker::add_roots(const std::byte* nodes, std::size_t count) {
  make_room(count);
  std::memmove(node_at(count), node_at(0), size_ * node_bytes_);
  std::memcpy(node_at(0), nodes, count * node_bytes_);
  size_ += count;
}

NodeBuffer DepthFirstWorker::split() {
  NodeBuffer given(size_ / 2 * node_bytes_ / sizeof(NodeUnit));
  for (std::size_t index = 0; index < size_; ++index) {
    std::byte* const to = index % 2 == 0 ? node_at(index / 2) : bytes_of(given) + index / 2 * node_bytes_;
    copy_node(node_at(index), to, node_bytes_);
  }
  size_ -= size_ / 2;
  return given;
}

void DepthFirstWorker::expand(const SolutionSink& sink) {
  const std::size_t count = std::min(size_, batch_size());
  make_room(3 * count);
  size_ -= count;
  const Expansion expansion = kernel_.expand(node_at(size_), static_cast<int>(count), bound_, next_frontier_);
  moves_left_ = bound_ - expansion.deepest;
  if (moves_left_ == 0) [[unlikely]] {
    for (int child = 0; child < expansion.children; ++child) {
      if (kernel_.is_goal(node_at(size_ + child))) sink(kernel_.path_of(node_at(size_ + child)));
    }
  }
  size_ += duplicates_ != nullptr ? duplicates_->remove(node_at(size_), expansion.children) : expansion.children;
  children_ += expansion.children;
  nodes_ += {count, static_cast<std::uint64_t>(expansion.generated)};
}

}  // namespace slidestar
