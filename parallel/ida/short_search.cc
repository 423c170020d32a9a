#include "parallel/ida/short_search.h"

#include <algorithm>
#include <utility>

namespace slidestar {

ShortSearch::ShortSearch(const Kernel& kernel, const std::byte* root, BudgetedMemory memory, NodeCounts& counts)
    : allocation_(std::move(memory)),
      memory_(*new(allocation_.bytes().data()) Memory),
      tree_(kernel.make_short_tree(root, memory_.nodes.data())),
      counts_(counts) {
  tree_->list_root_edges(end_of_cut_off_);
}

ShortSearch::Status ShortSearch::begin_bound(int bound) {
  if (roots_.empty()) ++counts_.expanded;  // The root.
  bound_ = moves_left_ = bound;
  tried_ = 0;
  roots_ = {roots_.data() + roots_.size(), end_of_cut_off_};
  roots_below_ = deepest_ + 1;
  band_ = 2;
  return request_batch();
}

ShortSearch::Status ShortSearch::step() {
  const Expansion expansion = tree_->add_children(bound_, top_, end_of_cut_off_);
  tried_ += expansion.generated;
  tree_size_ += expansion.children;
  deepest_ = std::max(deepest_, expansion.deepest);
  moves_left_ = bound_ - expansion.deepest;
  counts_.generated += expansion.generated;
  if (moves_left_ == 0) return Status::kSolved;
  counts_.expanded += expansion.children;
  return request_batch();
}

ShortSearch::Status ShortSearch::request_batch() {
  const Edge* const bottom = memory_.stack.data();
  while (top_ == bottom && roots_below_ > 0) stack_next_roots();
  const std::size_t count = std::min<std::size_t>(batch_size(), top_ - bottom);
  if (count == 0) return Status::kBoundExhausted;

  const auto fits = [](std::size_t edges, std::ptrdiff_t room) {
    return std::cmp_less_equal(edges + ShortTree::kOverrun, room);
  };
  if (tree_size_ + count >= ShortTree::kMostNodes ||
      !fits(count, std::to_address(memory_.cut_off.end()) - end_of_cut_off_) ||
      !fits(kMoves.size() * count, std::to_address(memory_.stack.end()) - top_)) {
    return Status::kFull;
  }
  top_ -= count;
  tree_->request({top_, count});
  return Status::kRunning;
}

// As in DepthFirstWorker, batches are small at first and near the goal. They fill whole vectors of any width.
std::size_t ShortSearch::batch_size() const {
  constexpr int kWidestVector = 16;
  constexpr int kNearTheGoal = 20;
  const std::size_t for_distance =
      std::clamp<int>(kWidestVector * (moves_left_ - kNearTheGoal), kWidestVector, ShortTree::kLargestBatch);
  return std::min(kWidestVector + tried_ / 2 / kWidestVector * kWidestVector, for_distance);
}

// Fills the empty stack with the next deepest roots. The last bound ends after a few of its roots, so a scan for each
// band of depths costs less than sorting them all.
void ShortSearch::stack_next_roots() {
  constexpr std::size_t kFewRoots = 96;
  const int least = roots_.size() <= kFewRoots ? 0 : std::max(roots_below_ - band_, 0);
  tree_->list_by_depth(roots_, least, std::exchange(roots_below_, least), top_);
  band_ += (band_ + 1) / 2;
}

}  // namespace slidestar
