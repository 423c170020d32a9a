// The heuristics of a variant. A database with one tile more is some ten times as costly to build and makes the search
// several times faster, so a variant starts with none and climbs a ladder of them as its searches grow.
#pragma once

#include <atomic>
#include <cstdint>
#include <deque>
#include <memory>
#include <mutex>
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

  /// The board must have two cells or more, and the folder must outlive the ladder.
  VariantLadder(const Variant& variant, const PdbFolder& folder, Open open);

  [[nodiscard]] const Variant& variant() const { return variant_; }
  [[nodiscard]] const MoveGraph& graph() const { return graph_; }
  /// Rung 0 has no database. Each further one, up to top(), has a tile more in its patterns.
  [[nodiscard]] std::size_t top() const { return rungs_.size() - 1; }
  [[nodiscard]] const BuildCost& cost(std::size_t rung) { return planned(rung).cost; }
  [[nodiscard]] bool has_failed(std::size_t rung) const { return rungs_[rung].has_failed; }
  /// The highest rung that is loaded, and its heuristic, which stays valid as long as the ladder.
  [[nodiscard]] std::size_t reached() const { return reached_.load(std::memory_order_acquire); }
  [[nodiscard]] const Lookups& lookups() const { return rungs_[reached()].lookups; }
  /// Returns when the rung is loaded or `stop` is requested. If it throws TablesUnavailable, that rung has failed.
  void climb_to(std::size_t rung, const std::stop_token& stop);

  /// Searches report their nodes here, for whoever decides when to climb.
  void count(std::uint64_t generated) { nodes_ += generated; }
  [[nodiscard]] std::uint64_t nodes() const { return nodes_; }

 private:
  struct Rung {
    std::once_flag planning;
    std::vector<VariantGroup> groups;
    BuildCost cost;
    std::atomic<bool> has_failed = false;
    SharedTask loading;
    Lookups lookups;
  };

  /// Planning the rungs takes far longer than solving a shallow board.
  Rung& planned(std::size_t rung);

  const Variant variant_;
  const MoveGraph graph_;
  const PdbFolder& folder_;
  const Open open_;
  std::deque<Rung> rungs_;
  std::atomic<std::size_t> reached_ = 0;
  std::atomic<std::uint64_t> nodes_ = 0;
};

}  // namespace slidestar
