// The kernels whose loops use an instruction set's vectors. Included once for each: see portable_lanes.h.

// clang-format off
#include "pdb/kernel/vector/lookup_batch.h"
#include "pdb/kernel/vector/edge_vector_evaluator.h"
#include "pdb/kernel/vector/vector_tree.h"
// clang-format on

/// The batch loop, compiled for the instruction set: the vector evaluators need that, and the lazy one gains wider
/// copies.
template <class Evaluator>
class VectorKernel : public BatchKernel<Evaluator> {
 public:
  using BatchKernel<Evaluator>::BatchKernel;

  [[gnu::flatten, SLIDESTAR_TARGET]] Expansion expand(std::byte* nodes, int count, int bound,
                                                      NextFrontier& next_frontier) const override {
    return NodeBatch<Evaluator>(this->evaluator_, this->transitions_).expand(nodes, count, bound, next_frontier);
  }
};

/// For the heuristics that suit LookupTables.
class EdgeVectorKernel final : public VectorKernel<EdgeVectorEvaluator> {
 public:
  using VectorKernel::VectorKernel;

  [[nodiscard]] bool has_short_trees() const override { return VectorTree::suits(transitions_); }

  [[nodiscard]] std::unique_ptr<ShortTree> make_short_tree(const std::byte* root, std::byte* memory) const override {
    return std::make_unique<VectorTree>(evaluator_.tables(), transitions_, *reinterpret_cast<const Node*>(root),
                                        memory);
  }
};
