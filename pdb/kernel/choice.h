// The one place where a kernel is chosen. Each instruction set has a row in the table in choice.cc.
#pragma once

#include <memory>
#include <string_view>

#include "pdb/kernel/cohort_indexes.h"
#include "pdb/kernel/kernel.h"
#include "pdb/kernel/transitions.h"

namespace slidestar {

/// The kernels for one instruction set.
struct KernelKind {
  std::string_view name;
  bool (*is_supported)();
  /// Picks the evaluator that suits the heuristic. The transitions and the indexes must outlive the kernel.
  std::unique_ptr<const Kernel> (*make)(const PdbHeuristic&, const Transitions&, const CohortIndexes&);
};

/// Throws std::invalid_argument unless there is such a kind and this processor supports it.
const KernelKind& kernel_named(std::string_view name);

/// The kind that $SLIDESTAR_KERNEL names, else the fastest.
const KernelKind& chosen_kernel();

}  // namespace slidestar
