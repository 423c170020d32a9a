// The heuristics of a variant. A database with one tile more is some ten times as costly to build and makes the search
// several times faster, so a variant starts with none and climbs a ladder of them as its searches grow.
#pragma once

#include <atomic>
#include <cmath>
#include <cstdint>
#include <deque>
#include <memory>
#include <stop_token>
#include <vector>

#include "core/threads/parallel_for.h"
#include "pdb/storage/folder.h"
#include "pdb/variant/database.h"

namespace slidestar {

/// Reads one group's value. The variant's named tiles are numbered from 0 in the order of their homes.
class VariantLookup {
 public:
  VariantLookup(const Variant& variant, const MoveGraph& graph, const VariantGroup& group,
                std::shared_ptr<const VariantPdb> database);

  [[nodiscard]] const VariantPdb& database() const { return *database_; }

  /// Makes entry `i` of the batch, unranked, the vertex to which the edge leads. `places` has those of all named tiles
  /// before the edge, and at least one.
  void put(const std::uint8_t* places, int edge, EntryBatch& batch, std::size_t i) const {
    const std::uint8_t* const images = images_.places(edge);
    batch.numbers[i] = images_.site(edge);
    batch.arrangements[i] = arrangement_of([&](int tile) { return images[places[tiles_[tile]]]; });
  }

 private:
  std::shared_ptr<const VariantPdb> database_;
  EdgeImages images_;
  std::array<std::uint8_t, kMostVariantPatternTiles> tiles_{};  ///< Those of the pattern, and then any.
};

/// Safe to use from any thread.
class VariantLadder {
 public:
  /// The heuristic is the greatest of their values.
  using Lookups = std::vector<VariantLookup>;
  /// Opens the databases of the groups, in their order, and builds those that are missing. Throws TablesUnavailable.
  using Open = std::function<VariantPdbs(const std::vector<VariantGroup>&)>;

  /// The board must have two cells or more. `threads` build the databases.
  VariantLadder(const Variant& variant, const PdbFolder& folder, int threads, Open open);

  [[nodiscard]] const Variant& variant() const { return variant_; }
  [[nodiscard]] const MoveGraph& graph() const { return graph_; }
  /// The strongest that is loaded. It stays valid as long as the ladder.
  [[nodiscard]] const Lookups& lookups() const { return rungs_[reached_.load(std::memory_order_acquire)].lookups; }

  /// Searches report their nodes here.
  void count(std::uint64_t generated) { nodes_ += generated; }
  /// Whether those nodes repay a stronger heuristic whose cost is within so many seconds; see BuildCost::is_within.
  [[nodiscard]] bool is_climb_due(double most_seconds) const { return due_rung(most_seconds) > reached_; }
  /// Whether they repay building files.
  [[nodiscard]] bool is_build_due() const { return rungs_[due_rung(INFINITY)].cost.disk_bytes > 0; }
  /// Returns when that is done or `stop` is requested. If it throws TablesUnavailable, that rung is given up.
  void climb(double most_seconds, const std::stop_token& stop);

 private:
  struct Rung {
    std::vector<VariantGroup> groups;
    BuildCost cost;
    std::atomic<std::uint64_t> due_at_nodes = 0;
    SharedTask loading;
    Lookups lookups;
  };

  [[nodiscard]] std::size_t due_rung(double most_seconds) const;

  const Variant variant_;
  const MoveGraph graph_;
  const int threads_;
  const Open open_;
  std::deque<Rung> rungs_;
  std::atomic<std::size_t> reached_ = 0;
  std::atomic<std::uint64_t> nodes_ = 0;
};

}  // namespace slidestar
