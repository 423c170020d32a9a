// The kernels for x86-64 processors with AVX2 and BMI2. Only their inner loops are compiled for those instructions, so
// the program still starts on any x86-64.
#pragma once

#include <memory>

#include "pdb/kernel/batch_kernel.h"

namespace slidestar {

bool supports_avx2();
std::unique_ptr<const Kernel> make_avx2_kernel(const PdbHeuristic& heuristic, const Transitions& transitions,
                                               const CohortIndexes& cohorts);

}  // namespace slidestar
