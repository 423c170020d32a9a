// Pattern databases for the tests that need valid ones, kept in the folder that all tests share.
#pragma once

#include <cstdlib>
#include <memory>
#include <string>
#include <string_view>

#include "pdb/folder.h"
#include "pdb/partitions/presets.h"

namespace slidestar::test {

inline std::unique_ptr<const PdbCollection> load_pdbs(const Canonical& canonical, std::string_view partition) {
  return PdbFolder({}).load(make_pdb_config(canonical, partition));
}

inline bool processor_has_avx2() {
#ifdef __x86_64__
  return __builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi2");
#else
  return false;
#endif
}

/// The kind of kernel that this run of the tests is meant for.
inline std::string expected_kernel() {
  if (const char* const name = std::getenv("SLIDESTAR_KERNEL")) return name;
  return processor_has_avx2() && std::getenv("SLIDESTAR_PORTABLE") == nullptr ? "avx2" : "portable";
}

}  // namespace slidestar::test
