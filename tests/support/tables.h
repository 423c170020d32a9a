// Pattern databases for the tests that need valid ones, kept in the folder that all tests share.
#pragma once

#include <cstdlib>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "pdb/partitions/presets.h"
#include "pdb/storage/folder.h"

namespace slidestar::test {

inline std::unique_ptr<const PdbCollection> load_pdbs(const Canonical& canonical, std::string_view partition) {
  return PdbFolder({}).load(make_pdb_config(canonical, partition));
}

/// The kinds of kernel that this processor can run, the fastest first.
inline std::vector<std::string> supported_kernels() {
  std::vector<std::string> names;
#ifdef __x86_64__
  if (__builtin_cpu_supports("avx512bw") && __builtin_cpu_supports("avx512vl")) names.emplace_back("avx512");
  if (__builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi2")) names.emplace_back("avx2");
#endif
  names.insert(names.end(), {"portable", "scalar"});
  return names;
}

/// The kind of kernel that this run of the tests is meant for.
inline std::string expected_kernel() {
  if (const char* const name = std::getenv("SLIDESTAR_KERNEL")) return name;
  return supported_kernels().front();
}

inline std::unique_ptr<const PdbCollection> load_with(std::string_view kernel, const PdbConfig& config) {
  return PdbFolder({.path = {}, .kernel = kernel_named(kernel)}).load(config);
}

}  // namespace slidestar::test
