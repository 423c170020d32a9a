#include "pdb/kernel/choice.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cstdlib>
#include <stdexcept>
#include <string>

#include "pdb/kernel/batch_kernel.h"
#include "pdb/kernel/lazy_evaluator.h"
#include "pdb/kernel/x86/avx2.h"

namespace slidestar {
namespace {

std::unique_ptr<const Kernel> make_portable_kernel(const PdbHeuristic& heuristic, const Transitions& transitions,
                                                   const CohortIndexes& cohorts) {
  if (CompactLayout::suits(heuristic)) {
    return std::make_unique<BatchKernel<LazyEvaluator<CompactLayout>>>("portable lazy", heuristic, transitions,
                                                                       cohorts);
  }
  return std::make_unique<BatchKernel<LazyEvaluator<WideLayout>>>("portable lazy", heuristic, transitions, cohorts);
}

/// The fastest first.
constexpr std::array kKernelKinds = {
#ifdef __x86_64__
    KernelKind{"avx2", supports_avx2, make_avx2_kernel},
#endif
    KernelKind{"portable", [] { return true; }, make_portable_kernel},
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
  const char* const name = std::getenv("SLIDESTAR_KERNEL");
  if (name != nullptr && *name != '\0') return kernel_named(name);
  if (std::getenv("SLIDESTAR_PORTABLE") != nullptr) return kernel_named("portable");
  return *std::ranges::find_if(kKernelKinds, [](const KernelKind& kind) { return kind.is_supported(); });
}

}  // namespace slidestar
