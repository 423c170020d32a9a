#include "pdb/kernel/x86/avx2.h"

#include "pdb/kernel/lazy_evaluator.h"
#include "pdb/kernel/x86/edge_vector_evaluator.h"
#include "pdb/kernel/x86/partition_vector_evaluator.h"

namespace slidestar {
namespace {

// The batch loop, compiled for AVX2: the vector evaluators need that, and the lazy one gains wider copies.
template <class Evaluator>
class Avx2Kernel final : public BatchKernel<Evaluator> {
 public:
  using BatchKernel<Evaluator>::BatchKernel;

  [[gnu::flatten, gnu::target("avx2,bmi,bmi2")]] Expansion expand(std::byte* nodes, int count, int bound,
                                                                  NextFrontier& next_frontier) const override {
    return NodeBatch<Evaluator>(this->evaluator_, this->transitions_).expand(nodes, count, bound, next_frontier);
  }
};

}  // namespace

bool supports_avx2() { return __builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi2"); }

std::unique_ptr<const Kernel> make_avx2_kernel(const PdbHeuristic& heuristic, const Transitions& transitions,
                                               const CohortIndexes& cohorts) {
  const auto make = [&]<class Evaluator>(std::type_identity<Evaluator>, std::string_view name) {
    return std::make_unique<Avx2Kernel<Evaluator>>(name, heuristic, transitions, cohorts);
  };
  if (EdgeVectorEvaluator::suits(heuristic)) return make(std::type_identity<EdgeVectorEvaluator>(), "avx2 edge-vector");
  if (heuristic.partitions().size() >= kManyPartitions && PartitionVectorEvaluator::suits(heuristic, cohorts)) {
    return make(std::type_identity<PartitionVectorEvaluator>(), "avx2 partition-vector");
  }
  if (CompactLayout::suits(heuristic)) return make(std::type_identity<LazyEvaluator<CompactLayout>>(), "avx2 lazy");
  return make(std::type_identity<LazyEvaluator<WideLayout>>(), "avx2 lazy");
}

}  // namespace slidestar
