#include "parallel/ida/work_units.h"

#include <xxhash.h>

#include <algorithm>
#include <cstring>
#include <utility>

#include "parallel/ida/iteration.h"

namespace slidestar {
namespace {

constexpr std::size_t kMostRoots = 1 << 14;
constexpr std::uint64_t kMostGenerated = 8 * kMostRoots;

}  // namespace

WorkUnits::WorkUnits(const Kernel& kernel, NodeBuffer root, int root_f, int bound)
    : memory_(std::move(root)), nodes_{{bytes_of(memory_), 1, 0}}, f_(root_f) {
  MemoryBudget unlimited(SIZE_MAX);  // What others hold of the shared budget must not shape this frontier.
  const auto poll = [](const SearchProgress& progress) {
    return progress.generated > kMostGenerated ? std::optional(Ending::kNodeLimit) : std::nullopt;
  };
  for (; f_ < bound; f_ += 2) {
    const Iteration::Outcome next = Iteration(nodes_, {kernel, unlimited, f_, kMostRoots, poll}).finish();
    // The timing of polls varies with batches and threads, so the final total is tested too.
    if (next.stopped || next.nodes.generated > kMostGenerated || !next.kept_all || next.cut_off.size() > kMostRoots)
      break;
    adopt(next.cut_off, kernel.node_bytes());
  }
  for (const Partition& partition : kernel.heuristic().partitions()) {
    fingerprint_ = XXH3_64bits_withSeed(partition.data(), partition.size() * sizeof(CellSet), fingerprint_);
  }
  fingerprint_ = XXH3_64bits_withSeed(memory_.data(), memory_.size() * sizeof(NodeUnit), fingerprint_);
}

void WorkUnits::adopt(const Layer& layer, std::size_t node_bytes) {
  nodes_.clear();
  for (const NodeBlock& block : layer.blocks()) {
    for (std::size_t i = 0; i < block.count; ++i) nodes_.push_back({block.nodes + i * node_bytes, 1, block.depth});
  }
  std::ranges::sort(nodes_, [&](const NodeBlock& a, const NodeBlock& b) {
    return a.depth != b.depth ? a.depth > b.depth : std::memcmp(a.nodes, b.nodes, node_bytes) < 0;
  });
  memory_.resize(nodes_.size() * node_bytes / sizeof(NodeUnit));
  for (std::size_t i = 0; i < nodes_.size(); ++i) {
    std::byte* const copy = bytes_of(memory_) + i * node_bytes;
    copy_node(std::exchange(nodes_[i].nodes, copy), copy, node_bytes);
  }
}

int WorkUnits::count_for(int bound) const {
  const std::size_t most = std::max<std::size_t>(nodes_.size() / 2, 1);
  std::size_t count = 4;
  for (int f = f_; f < bound && count < most; f += 2) count *= 3;
  return static_cast<int>(std::min(count, most));
}

std::vector<NodeBlock> WorkUnits::roots_of(int unit, int count) const {
  std::vector<NodeBlock> blocks;
  for (std::size_t node = unit; node < nodes_.size(); node += count) blocks.push_back(nodes_[node]);
  return blocks;
}

}  // namespace slidestar
