// The loaded databases of one configuration, and the kernels that search with them.
#pragma once

#include <functional>
#include <memory>
#include <mutex>
#include <vector>

#include "pdb/kernel/choice.h"
#include "pdb/partitions/config.h"

namespace slidestar {

/// Safe to use from any number of threads.
class PdbCollection {
 public:
  using Open = std::function<std::shared_ptr<const PatternDatabase>(const Pattern&)>;

  PdbCollection(PdbConfig config, const Open& open, const KernelKind& kind);

  [[nodiscard]] const PdbConfig& config() const { return config_; }
  [[nodiscard]] const Databases& databases() const { return databases_; }

  /// With the configuration's default partitions.
  [[nodiscard]] const Kernel& forward_kernel() const { return *forward_; }
  /// For the backward problem of a board whose blank is on `blank`. Null if the configuration has no partitions for it.
  [[nodiscard]] const Kernel* backward_kernel(int blank) const {
    return backward_.empty() ? nullptr : backward_[blank].get();
  }
  /// The puzzle and the partitions come from the configuration, or from one of its backward configurations.
  [[nodiscard]] std::unique_ptr<const Kernel> make_kernel(const Puzzle& puzzle,
                                                          std::vector<Partition> partitions) const;
  /// The same with an automaton for longer detours, which the first call has to build.
  [[nodiscard]] std::unique_ptr<const Kernel> make_long_search_kernel(const Puzzle& puzzle,
                                                                      std::vector<Partition> partitions) const;
  /// A kernel without duplicate pruning, which therefore finds every shortest path.
  [[nodiscard]] std::unique_ptr<const Kernel> make_listing_kernel(const Puzzle& puzzle,
                                                                  std::vector<Partition> partitions) const;

 private:
  PdbConfig config_;
  const KernelKind& kind_;
  Databases databases_;
  CohortIndexes cohort_indexes_{databases_};
  Transitions pruned_transitions_;
  Transitions all_transitions_;
  mutable std::once_flag building_long_transitions_;
  mutable Transitions long_transitions_;
  std::unique_ptr<const Kernel> forward_;
  std::vector<std::unique_ptr<const Kernel>> backward_;
};

}  // namespace slidestar
