// Generates a pattern database: a backward breadth-first search from the goal, over one bit for each entry.
#pragma once

#include <cstdint>
#include <functional>

#include "core/system/pages.h"
#include "pdb/cohorts.h"
#include "pdb/storage/file_format.h"

namespace slidestar {

struct GeneratedPdb {
  PdbHeader header;
  Pages memory;

  [[nodiscard]] std::span<const std::byte> payload() const { return memory.bytes().first(header.payload_bytes()); }
};

/// The most memory that generate_pdb() takes.
std::uint64_t generation_bytes(const PdbHeader& header);

/// Runs in the caller's arena; the result is the same for any number of threads. `on_progress` gets the share done.
GeneratedPdb generate_pdb(const Pattern& pattern, const Cohorts& cohorts,
                          const std::function<void(double)>& on_progress);

}  // namespace slidestar
