// Implements the Kernel interface for any evaluator (see node_batch.h).
#pragma once

#include <algorithm>
#include <bit>
#include <cstring>
#include <utility>

#include "pdb/kernel/cohort_indexes.h"
#include "pdb/kernel/node_batch.h"
#include "pdb/lookup.h"

namespace slidestar {

template <class Evaluator>
class BatchKernel : public Kernel {
 public:
  using Layout = typename Evaluator::Layout;
  using Node = typename Layout::Node;

  BatchKernel(std::string_view name, PdbHeuristic heuristic, const Transitions& transitions,
              const CohortIndexes& cohorts)
      : name_(name),
        heuristic_(std::move(heuristic)),
        transitions_(transitions),
        evaluator_(heuristic_, transitions, cohorts) {}

  [[nodiscard]] const PdbHeuristic& heuristic() const override { return heuristic_; }
  [[nodiscard]] std::string_view name() const override { return name_; }
  [[nodiscard]] std::size_t node_bytes() const override { return evaluator_.layout().node_bytes(); }
  [[nodiscard]] int max_bound() const override { return 4 * sizeof(Node::path) - 1; }

  int make_node(const Problem& problem, const Path& path, std::byte* bytes) const override {
    const std::span tiles(problem.tiles.data(), problem.tiles.size());
    PdbHeuristic::State values{};
    const int depth = static_cast<int>(path.size());
    find_first_values(
        heuristic_.lookups(), tiles, problem.blank, values,
        [&](const Cohorts& cohorts, CellSet occupied) { return evaluator_.layout().set_of(cohorts, occupied); });
    const int f = depth + heuristic_.greatest_sum(values);
    if (f > max_bound()) return f;

    std::memset(bytes, 0, node_bytes());
    Node& node = *reinterpret_cast<Node*>(bytes);
    std::ranges::copy(tiles, node.tiles.begin());
    node.state_word = transitions_.start_state[problem.blank];
    node.depth = depth;
    for (int i = 0; i < depth; ++i) node.path[i / 4] = 4 * node.path[i / 4] + index_of(path[i]);
    for (int partition = 0; partition < evaluator_.layout().partitions(); ++partition) {
      node.f[partition] = depth + heuristic_.partition_sum(partition, values);
    }
    for (std::size_t lookup = 0; lookup < heuristic_.lookups().size(); ++lookup) {
      const auto [occupied, rank] = heuristic_.lookups()[lookup].locate(tiles);
      node.location(lookup) = occupied | static_cast<typename Layout::Location>(rank) << Layout::kRankShift;
      node.value(lookup) = values[lookup];
    }
    return f;
  }

  void forbid(std::byte* node, Move move) const override {
    reinterpret_cast<Node*>(node)->state_word &= ~(1U << index_of(move));
  }

  [[nodiscard]] bool is_goal(const std::byte* bytes) const override {
    const Node& node = *reinterpret_cast<const Node*>(bytes);
    return node.f[0] == node.depth;
  }

  [[nodiscard]] int f_of(const std::byte* node) const override {
    return std::ranges::max(reinterpret_cast<const Node*>(node)->f);
  }

  [[nodiscard]] Path path_of(const std::byte* bytes) const override {
    const Node& node = *reinterpret_cast<const Node*>(bytes);
    Path path(node.depth);
    auto packed = node.path;
    for (int i = node.depth - 1; i >= 0; packed[i-- / 4] /= 4) path[i] = kMoves[packed[i / 4] % 4];
    return path;
  }

  int list_arrivals(const std::byte* nodes, int count, int max_f, NodeArrival* list) const override {
    using Bytes [[gnu::vector_size(kMaxPartitions)]] = std::uint8_t;
    int listed = 0;
    for (int number = 0; number < count; ++number) {
      const Node& node = *reinterpret_cast<const Node*>(nodes + number * node_bytes());
      Bytes f{};
      std::memcpy(&f, &node.f, sizeof node.f);
      if (std::bit_cast<std::uint64_t>(f > static_cast<std::uint8_t>(max_f)) != 0) [[likely]]
        continue;
      list[listed++] = {Arrival::of(node), number};
    }
    return listed;
  }

  [[gnu::flatten]] Expansion expand(std::byte* nodes, int count, int bound,
                                    NextFrontier& next_frontier) const override {
    return NodeBatch<Evaluator>(evaluator_, transitions_).expand(nodes, count, bound, next_frontier);
  }

 protected:
  std::string_view name_;
  PdbHeuristic heuristic_;
  const Transitions& transitions_;
  Evaluator evaluator_;
};

}  // namespace slidestar
