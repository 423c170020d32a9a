// Estimates the size of an iteration without searching it, and draws a sample of its nodes, by stratified sampling
// (Chen, 1992). It goes down the tree a depth at a time. Wherever a stratum, the nodes of one depth and one f, has too
// many, it keeps a random few, which stand for the others too. A few nodes of low f have most of the tree below them,
// so a sample without strata would miss it.
//
// All its arithmetic is in integers, so the result is the same on every processor.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <vector>

#include "pdb/kernel/kernel.h"

namespace slidestar {

struct TreeSample {
  std::uint64_t generated = 0;
  /// Element i is the expanded nodes whose f is 2 * i below the bound.
  std::vector<std::uint64_t> expanded_by_layer;
  std::vector<std::uint64_t> expanded_by_depth{};
  /// To expanded nodes, each equally likely.
  std::vector<Path> paths;
};

struct SampleSize {
  std::size_t stratum;    ///< The most nodes that a stratum keeps. It generates about 300 times as many in all.
  std::size_t paths = 0;  ///< At most.
};

/// The stratum with which a sample costs under a hundredth of so many nodes, unless that is uselessly small or large.
inline std::size_t stratum_worth(std::uint64_t nodes) { return std::clamp<std::uint64_t>(nodes / 40'000, 64, 4096); }

TreeSample sample_tree(const Problem& problem, const Kernel& kernel, int bound, SampleSize size);

/// The least bound whose tree has about so many generated nodes or more, or else one at the kernel's limit.
int first_bound_with(std::uint64_t nodes, const Problem& problem, const Kernel& kernel);

}  // namespace slidestar
