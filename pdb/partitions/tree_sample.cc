#include "pdb/partitions/tree_sample.h"

#include <algorithm>
#include <bit>
#include <map>
#include <utility>

#include "core/random_board.h"

namespace slidestar {
namespace {

// Nodes by their weight: the number of the tree's nodes for which each stands. Weights are powers of two, and so few.
using Stratum = std::map<std::uint64_t, NodeBuffer>;

// Picks evenly from a stream of weighted items whose total is not known beforehand.
class PathPicker {
 public:
  explicit PathPicker(std::size_t count) : count_(count) {}

  void offer(const Kernel& kernel, const std::byte* node, std::uint64_t weight) {
    for (passed_ += weight; count_ > 0 && passed_ >= stride_;) {
      passed_ -= stride_;
      paths_.push_back(kernel.path_of(node));
      if (paths_.size() < 2 * count_) continue;
      paths_ = take();
      stride_ *= 2;
    }
  }

  [[nodiscard]] std::vector<Path> take() {
    std::vector<Path> picked(std::min(count_, paths_.size()));
    for (std::size_t i = 0; i < picked.size(); ++i) picked[i] = std::move(paths_[i * paths_.size() / picked.size()]);
    return picked;
  }

 private:
  const std::size_t count_;
  std::uint64_t stride_ = 1;
  std::uint64_t passed_ = 0;
  std::vector<Path> paths_;
};

class Sampler {
 public:
  Sampler(const Kernel& kernel, int bound, SampleSize size)
      : kernel_(kernel),
        bound_(bound),
        most_(size.stratum),
        units_(kernel.node_bytes() / sizeof(NodeUnit)),
        picker_(size.paths) {}

  TreeSample run(const Problem& problem) {
    NodeBuffer root = node_buffer(kernel_);
    const int f = kernel_.make_node(problem, {}, bytes_of(root));
    if (f > bound_ || bound_ > kernel_.max_bound()) return {};
    std::vector<Stratum> strata((bound_ - f) / 2 + 1);  // By layer, at the current depth.
    strata.back().emplace(1, std::move(root));
    sample_.expanded_by_layer.resize(strata.size());
    while (!std::ranges::all_of(strata, &Stratum::empty)) {
      std::vector<Stratum> children(strata.size());
      std::uint64_t& expanded_at_depth = sample_.expanded_by_depth.emplace_back();
      for (std::size_t layer = 0; layer < strata.size(); ++layer) {
        for (const auto& [weight, nodes] : strata[layer]) {
          const std::uint64_t expanded = nodes.size() / units_ * weight;
          sample_.expanded_by_layer[layer] += expanded;
          expanded_at_depth += expanded;
          expand(nodes, weight, children);
        }
      }
      strata = std::move(children);
      for (Stratum& stratum : strata) thin(stratum);
    }
    sample_.paths = picker_.take();
    return std::move(sample_);
  }

 private:
  void expand(const NodeBuffer& parents, std::uint64_t weight, std::vector<Stratum>& children) {
    NextFrontier discarded;
    for (std::size_t first = 0; first < parents.size(); first += kMaxBatch * units_) {
      const std::size_t count = std::min<std::size_t>(kMaxBatch, (parents.size() - first) / units_);
      std::copy_n(&parents[first], count * units_, batch_.begin());
      for (std::size_t i = 0; i < count; ++i) picker_.offer(kernel_, batch_[i * units_].bytes.data(), weight);
      const Expansion expansion = kernel_.expand(bytes_of(batch_), static_cast<int>(count), bound_, discarded);
      sample_.generated += expansion.generated * weight;
      for (auto child = batch_.begin(); child != batch_.begin() + expansion.children * units_; child += units_) {
        NodeBuffer& nodes = children[(bound_ - kernel_.f_of(child->bytes.data())) / 2][weight];
        nodes.insert(nodes.end(), child, child + units_);
      }
    }
  }

  // Leaves about most_ nodes at most, with the same expected total weight: a few of the light ones become heavier.
  void thin(Stratum& stratum) {
    std::uint64_t total = 0;
    for (const auto& [weight, nodes] : stratum) total += nodes.size() / units_ * weight;
    const std::uint64_t least = std::bit_ceil(total / most_);
    // Relatives lie side by side, so even steps keep more of the variety than independent draws would.
    std::uint64_t passed = random_.below(least);
    while (!stratum.empty() && stratum.begin()->first < least) {
      const auto light = stratum.extract(stratum.begin());
      for (auto node = light.mapped().begin(); node != light.mapped().end(); node += units_) {
        passed += light.key();
        if (passed < least) continue;
        passed -= least;
        NodeBuffer& kept = stratum[least];
        kept.insert(kept.end(), node, node + units_);
      }
    }
  }

  const Kernel& kernel_;
  const int bound_;
  const std::size_t most_;
  const std::size_t units_;  ///< Of one node.
  NodeBuffer batch_ = NodeBuffer(kMoves.size() * kMaxBatch * units_);
  Random random_{0, 0};
  PathPicker picker_;
  TreeSample sample_;
};

}  // namespace

TreeSample sample_tree(const Problem& problem, const Kernel& kernel, int bound, SampleSize size) {
  return Sampler(kernel, bound, size).run(problem);
}

int first_bound_with(std::uint64_t nodes, const Problem& problem, const Kernel& kernel) {
  NodeBuffer root = node_buffer(kernel);
  int bound = kernel.make_node(problem, {}, bytes_of(root));
  while (bound < kernel.max_bound() && sample_tree(problem, kernel, bound, {stratum_worth(nodes)}).generated < nodes) {
    bound += 2;
  }
  return bound;
}

}  // namespace slidestar
