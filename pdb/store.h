// The pattern databases that one Solver has in memory. Each configuration is loaded once, when it is first needed.
//
// Loading only maps the files, which gives the quickest start. A long run is faster on a private copy in huge pages, so
// the store makes that copy once the searches have generated enough nodes for it to save more than it costs.
#pragma once

#include <tbb/collaborative_call_once.h>

#include <atomic>
#include <cstdint>
#include <deque>
#include <memory>
#include <mutex>
#include <utility>

#include "core/search/search.h"
#include "pdb/folder.h"

namespace slidestar {

/// Safe to use from any thread.
class PdbStore {
 public:
  /// One configuration, loaded or not.
  class Entry {
   public:
    Entry(PdbConfig config, const BuildCost& cost) : build_cost(cost), config_(std::move(config)) {}

    /// Null until it has been loaded.
    [[nodiscard]] const PdbCollection* loaded() const { return loaded_.load(std::memory_order_acquire); }

    const BuildCost build_cost;                  ///< Of the databases that were missing when the entry was made.
    std::atomic<std::uint64_t> probe_nodes = 0;  ///< Spent by all boards that tried to do without these databases.

   private:
    friend class PdbStore;

    const PdbConfig config_;
    tbb::collaborative_once_flag loading_;
    std::unique_ptr<const PdbCollection> collection_;
    std::atomic<const PdbCollection*> loaded_ = nullptr;
    tbb::collaborative_once_flag copying_;
    std::atomic<bool> awaits_copy_ = false;
    std::atomic<std::int64_t> nodes_before_copy_ = 0;
  };

  /// With `share`, it keeps reading the files' pages, which other processes share, however long the run.
  PdbStore(FolderConfig config, bool share)
      : most_to_copy_(share ? 0 : config.available_memory / 2), folder_(std::move(config)) {}

  /// Loads nothing. The entry lives as long as the store.
  [[nodiscard]] Entry& entry(const PdbConfig& config);
  /// Threads that ask for the same entry help to build it. Throws what PdbFolder::load throws.
  void load(Entry& entry);
  /// Searches report their nodes here. Returns the seconds for which the caller was held up, which is usually 0.
  double note_use(Entry& entry, std::uint64_t generated);
  /// The wall time during which some databases were being built, loaded or copied.
  [[nodiscard]] double load_seconds() const;

 private:
  class LoadTimer;

  const std::uint64_t most_to_copy_;  ///< The system can reclaim a file's pages when memory is short, but not a copy.
  const PdbFolder folder_;
  mutable std::mutex mutex_;
  std::deque<Entry> entries_;
  int loads_running_ = 0;
  Clock::time_point loading_since_;
  double load_seconds_ = 0;
};

}  // namespace slidestar
