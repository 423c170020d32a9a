// Faster forms of the index in pdb/cohorts.h, which all kernels of a collection share. Each is built on first use.
#pragma once

#include <mutex>
#include <optional>

#include "pdb/kernel/compact_cohorts.h"
#include "pdb/kernel/packed_cohorts.h"

namespace slidestar {

/// Safe to use from any number of threads.
class CohortIndexes {
 public:
  explicit CohortIndexes(const Databases& databases) : databases_(databases) {}

  /// Only for 4x4 boards.
  [[nodiscard]] const CompactCohorts& compact() const {
    std::call_once(compacting_, [this] { compact_.emplace(databases_); });
    return *compact_;
  }

  /// Nothing if the databases have too many region maps for it.
  [[nodiscard]] const std::optional<PackedCohorts>& packed() const {
    std::call_once(packing_, [this] { packed_ = PackedCohorts::pack(databases_); });
    return packed_;
  }

 private:
  const Databases& databases_;
  mutable std::once_flag compacting_;
  mutable std::optional<CompactCohorts> compact_;
  mutable std::once_flag packing_;
  mutable std::optional<PackedCohorts> packed_;
};

}  // namespace slidestar
