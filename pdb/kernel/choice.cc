#include "pdb/kernel/choice.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <stdexcept>
#include <string>

#include "core/system/resources.h"
#include "pdb/kernel/batch_kernel.h"
#include "pdb/kernel/lazy_evaluator.h"
#include "pdb/kernel/vector/lookup_tables.h"

#if defined(__x86_64__) || defined(__aarch64__) || defined(__wasm_simd128__)
#include "pdb/kernel/vector/portable_lanes.h"

namespace slidestar::portable {
#define SLIDESTAR_TARGET SLIDESTAR_PORTABLE_LANES
#include "pdb/kernel/vector/vector_kernel.h"
#undef SLIDESTAR_TARGET
}  // namespace slidestar::portable
#endif

// Only the inner loops are compiled for these instructions, so the program still starts on any x86-64.
#ifdef __x86_64__
#include "pdb/kernel/x86/avx2_lanes.h"
#include "pdb/kernel/x86/avx512_lanes.h"
#include "pdb/kernel/x86/partition_lanes.h"

namespace slidestar::avx2 {
#define SLIDESTAR_TARGET SLIDESTAR_AVX2
#include "pdb/kernel/vector/vector_kernel.h"
// clang-format off
#include "pdb/kernel/x86/read_batch.h"
#include "pdb/kernel/x86/partition_vector_evaluator.h"
// clang-format on
#undef SLIDESTAR_TARGET
}  // namespace slidestar::avx2

namespace slidestar::avx512 {
#define SLIDESTAR_TARGET SLIDESTAR_AVX512
#include "pdb/kernel/vector/vector_kernel.h"
// clang-format off
#include "pdb/kernel/x86/read_batch.h"
#include "pdb/kernel/x86/partition_vector_evaluator.h"
// clang-format on
#undef SLIDESTAR_TARGET
}  // namespace slidestar::avx512
#endif

namespace slidestar {
namespace {

template <template <class> class AnyKernel>
std::unique_ptr<const Kernel> make_lazy_kernel(std::string_view name, const PdbHeuristic& heuristic,
                                               const Transitions& transitions, const CohortIndexes& cohorts) {
  if (CompactLayout::suits(heuristic)) {
    return std::make_unique<AnyKernel<LazyEvaluator<CompactLayout>>>(name, heuristic, transitions, cohorts);
  }
  return std::make_unique<AnyKernel<LazyEvaluator<WideLayout>>>(name, heuristic, transitions, cohorts);
}

std::unique_ptr<const Kernel> make_scalar_kernel(const PdbHeuristic& heuristic, const Transitions& transitions,
                                                 const CohortIndexes& cohorts) {
  return make_lazy_kernel<BatchKernel>("scalar lazy", heuristic, transitions, cohorts);
}

std::unique_ptr<const Kernel> make_portable_kernel(const PdbHeuristic& heuristic, const Transitions& transitions,
                                                   const CohortIndexes& cohorts) {
#ifdef SLIDESTAR_PORTABLE_LANES
  if (portable::is_supported() && LookupTables::suits(heuristic)) {
    return std::make_unique<portable::EdgeVectorKernel>("portable edge-vector", heuristic, transitions, cohorts);
  }
#endif
  return make_scalar_kernel(heuristic, transitions, cohorts);
}

#ifdef __x86_64__
// With fewer partitions, evaluating them lazily is faster than all of them in one vector.
bool has_many_partitions(const PdbHeuristic& heuristic) { return heuristic.partitions().size() >= 6; }

std::unique_ptr<const Kernel> make_avx2_kernel(const PdbHeuristic& heuristic, const Transitions& transitions,
                                               const CohortIndexes& cohorts) {
  using avx2::PartitionVectorEvaluator;
  if (LookupTables::suits(heuristic)) {
    return std::make_unique<avx2::EdgeVectorKernel>("avx2 edge-vector", heuristic, transitions, cohorts);
  }
  if (has_many_partitions(heuristic) && PartitionVectorEvaluator::suits(heuristic)) {
    return std::make_unique<avx2::VectorKernel<PartitionVectorEvaluator>>("avx2 partition-vector", heuristic,
                                                                          transitions, cohorts);
  }
  return make_lazy_kernel<avx2::VectorKernel>("avx2 lazy", heuristic, transitions, cohorts);
}

std::unique_ptr<const Kernel> make_avx512_kernel(const PdbHeuristic& heuristic, const Transitions& transitions,
                                                 const CohortIndexes& cohorts) {
  using avx512::PartitionVectorEvaluator;
  if (LookupTables::suits(heuristic)) {
    return std::make_unique<avx512::EdgeVectorKernel>("avx512 edge-vector", heuristic, transitions, cohorts);
  }
  if (has_many_partitions(heuristic) && PartitionVectorEvaluator::suits(heuristic)) {
    return std::make_unique<avx512::VectorKernel<PartitionVectorEvaluator>>("avx512 partition-vector", heuristic,
                                                                            transitions, cohorts);
  }
  return make_avx2_kernel(heuristic, transitions, cohorts);
}
#endif

/// The fastest first. Each falls back on a later one for the heuristics that it has no code for.
constexpr std::array kKernelKinds = {
#ifdef __x86_64__
    KernelKind{"avx512", avx512::is_supported, make_avx512_kernel},
    KernelKind{"avx2", avx2::is_supported, make_avx2_kernel},
#endif
    KernelKind{"portable", [] { return true; }, make_portable_kernel},
    KernelKind{"scalar", [] { return true; }, make_scalar_kernel},
};

}  // namespace

const KernelKind& kernel_named(std::string_view name) {
  std::string supported;
  for (const KernelKind& kind : kKernelKinds) {
    if (!kind.is_supported()) continue;
    if (kind.name == name) return kind;
    supported.append(supported.empty() ? "" : " or ").append(kind.name);
  }
  throw std::invalid_argument(fmt::format("SLIDESTAR_KERNEL must be {} on this processor, not {}", supported, name));
}

const KernelKind& chosen_kernel() {
  if (const std::string name = environment_variable("SLIDESTAR_KERNEL"); !name.empty()) return kernel_named(name);
  return *std::ranges::find_if(kKernelKinds, [](const KernelKind& kind) { return kind.is_supported(); });
}

}  // namespace slidestar
