// The pattern databases that one Solver has in memory. Each configuration is planned and loaded once, when it is first
// needed, and configurations share the databases that they have in common.
//
// Loading only maps the files, which gives the quickest start. A long run is faster on a private copy in huge pages.
// The store's user decides when loading and copying pay.
#pragma once

#include <atomic>
#include <cstdint>
#include <deque>
#include <memory>
#include <mutex>
#include <optional>
#include <set>
#include <stop_token>
#include <utility>

#include "core/search/search.h"
#include "core/system/resources.h"
#include "core/threads/parallel_for.h"
#include "pdb/partitions/presets.h"
#include "pdb/storage/folder.h"
#include "pdb/variant/heuristic.h"

namespace slidestar {

/// Safe to use from any thread.
class PdbStore {
 public:
  /// One configuration, loaded or not.
  class Entry {
   public:
    explicit Entry(PartitionChoice choice) : choice_(std::move(choice)) {}

    /// Null until it has been loaded.
    [[nodiscard]] const PdbCollection* loaded() const { return loaded_.load(std::memory_order_acquire); }
    /// Once it is loaded: whether it could be copied into huge pages, and the size of its databases.
    [[nodiscard]] bool awaits_copy() const { return awaits_copy_.load(std::memory_order_relaxed); }
    [[nodiscard]] std::uint64_t bytes() const { return bytes_; }
    /// Whether it is loaded, and no search will be held up by its copy into huge pages.
    [[nodiscard]] bool is_ready() const { return loaded() != nullptr && !awaits_copy(); }

    std::atomic<std::uint64_t> nodes_without = 0;  ///< Spent by all boards that tried to do without these databases.
    std::atomic<std::uint64_t> nodes_with = 0;     ///< Spent with them, while they awaited their copy.

   private:
    friend class PdbStore;

    const PartitionChoice choice_;
    std::once_flag planning_;
    PdbConfig config_;
    BuildCost build_cost_;

    SharedTask loading_;
    std::optional<TablesUnavailable> failure_;
    Clock::time_point retry_at_;
    std::unique_ptr<const PdbCollection> collection_;
    std::uint64_t bytes_ = 0;
    std::atomic<const PdbCollection*> loaded_ = nullptr;

    SharedTask copying_;
    std::atomic<bool> awaits_copy_ = false;
  };

  /// With `share`, or where huge pages are switched off, it keeps reading the files' pages, which other processes
  /// share, however long the run. `most_unasked_bytes` is SolverConfig::most_table_bytes.
  PdbStore(FolderConfig config, bool share, std::uint64_t most_unasked_bytes = 0)
      : available_memory_(config.available_memory),
        most_unasked_bytes_(most_unasked_bytes),
        most_to_copy_(share || !has_huge_pages() ? 0 : config.available_memory / 2),
        folder_(std::move(config)) {}

  /// Plans and loads nothing. The entry lives as long as the store.
  [[nodiscard]] Entry& entry(const PartitionChoice& choice);
  /// Of the databases that were missing when this was first asked, which plans the configuration.
  [[nodiscard]] const BuildCost& build_cost(Entry& entry) const;
  [[nodiscard]] bool limits_builds() const { return most_unasked_bytes_ > 0; }
  [[nodiscard]] bool may_build_unasked(const BuildCost& cost) const {
    return !limits_builds() || cost.disk_bytes <= most_unasked_bytes_;
  }
  /// Whether all its databases, stored or not, fit the available memory beside the searches'.
  [[nodiscard]] bool fits_memory(Entry& entry, std::uint64_t search_bytes) const;
  /// Returns when the entry is loaded or `stop` is requested. Threads that ask for the same entry help to build it.
  /// Throws TablesUnavailable.
  void load(Entry& entry, const std::stop_token& stop = {});
  /// The entry must be loaded. Searches may go on reading it. Threads that ask for the same entry help with the copy.
  void copy_to_huge_pages(Entry& entry);
  /// The heuristics of a variant, of which it has loaded none at first.
  [[nodiscard]] std::shared_ptr<VariantLadder> ladder(const Variant& variant);
  /// The wall time during which some databases were being built, loaded or copied.
  [[nodiscard]] double load_seconds() const;
  [[nodiscard]] std::uint64_t copied_bytes() const;

 private:
  class LoadTimer;

  void plan(Entry& entry) const;
  /// Copies a database's pages into huge pages, unless that has been done or they do not fit.
  void copy_once(const Pages& pages, std::uint64_t payload_bytes);

  const std::uint64_t available_memory_;
  const std::uint64_t most_unasked_bytes_;
  const std::uint64_t most_to_copy_;  ///< The system can reclaim a file's pages when memory is short, but not a copy.
  const PdbFolder folder_;
  mutable std::mutex mutex_;
  std::deque<Entry> entries_;
  std::deque<std::shared_ptr<VariantLadder>> ladders_;  ///< The newest first.
  std::set<const Pages*> copied_;
  std::uint64_t copied_bytes_ = 0;
  int loads_running_ = 0;
  Clock::time_point loading_since_;
  double load_seconds_ = 0;
};

}  // namespace slidestar
