#include "core/search/layer.h"

#include <algorithm>
#include <ranges>
#include <utility>

namespace slidestar {

Layer::Layer(Layer&& other) noexcept
    : budget_(other.budget_),
      node_bytes_(other.node_bytes_),
      size_(std::exchange(other.size_, 0)),
      levels_(std::exchange(other.levels_, {})) {}

Layer& Layer::operator=(Layer&& other) noexcept {
  clear();
  budget_ = other.budget_;
  node_bytes_ = other.node_bytes_;
  size_ = std::exchange(other.size_, 0);
  levels_.swap(other.levels_);
  return *this;
}

bool Layer::try_add_block(int depth) {
  constexpr std::size_t kUsualDepths = 24;
  std::byte* const nodes = budget_->try_take_block();
  if (nodes == nullptr) return false;
  if (std::cmp_greater_equal(depth, levels_.size())) levels_.resize(depth + kUsualDepths);
  const auto capacity = static_cast<std::uint32_t>(MemoryBudget::kBlockBytes / node_bytes_);
  Level& level = levels_[depth];
  level.blocks.push_back({nodes, capacity, depth});
  level.next = nodes;
  level.end = nodes + capacity * node_bytes_;
  return true;
}

NodeBlock Layer::counted(const Level& level, std::size_t index) const {
  NodeBlock block = level.blocks[index];
  if (level.next != nullptr && index + 1 == level.blocks.size()) block.count = (level.next - block.nodes) / node_bytes_;
  return block;
}

void Layer::seal(Level& level) const {
  if (level.next != nullptr) level.blocks.back() = counted(level, level.blocks.size() - 1);
  level.next = level.end = nullptr;
}

void Layer::absorb(Layer&& other) {
  if (empty()) {
    *this = std::move(other);
    return;
  }
  if (levels_.size() < other.levels_.size()) levels_.resize(other.levels_.size());
  for (std::size_t depth = 0; depth < other.levels_.size(); ++depth) {
    Level& mine = levels_[depth];
    const Level& theirs = other.levels_[depth];
    if (theirs.blocks.empty()) continue;
    seal(mine);
    mine.blocks.insert(mine.blocks.end(), theirs.blocks.begin(), theirs.blocks.end());
    mine.next = theirs.next;
    mine.end = theirs.end;
  }
  other.levels_.clear();
  size_ += std::exchange(other.size_, 0);
}

NodeBlock Layer::take_deepest() {
  Level& level = levels_[deepest()];
  seal(level);
  const NodeBlock block = level.blocks.back();
  level.blocks.pop_back();
  size_ -= block.count;
  return block;
}

void Layer::drop(int depth) {
  Level& level = levels_[depth];
  seal(level);
  for (const NodeBlock& block : level.blocks) {
    size_ -= block.count;
    budget_->return_block(block.nodes);
  }
  level.blocks.clear();
}

void Layer::clear() {
  for (int depth = 0; size_ > 0; ++depth) drop(depth);
  levels_.clear();
}

std::vector<NodeBlock> Layer::blocks() const {
  std::vector<NodeBlock> all;
  for (const Level& level : std::views::reverse(levels_)) {
    for (std::size_t index = 0; index < level.blocks.size(); ++index) all.push_back(counted(level, index));
  }
  return all;
}

int Layer::deepest() const {
  int depth = static_cast<int>(levels_.size()) - 1;
  while (depth >= 0 && levels_[depth].blocks.empty()) --depth;
  return depth;
}

int Layer::shallowest() const {
  const auto level = std::ranges::find_if(levels_, [](const Level& each) { return !each.blocks.empty(); });
  return level == levels_.end() ? -1 : static_cast<int>(level - levels_.begin());
}

}  // namespace slidestar
