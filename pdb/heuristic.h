// The additive pattern database heuristic (Korf and Felner, 2002): the maximum, over the partitions, of the sum of
// their groups' values. It is consistent, and a move changes it by exactly 1.
#pragma once

#include <array>
#include <cstdint>
#include <variant>
#include <vector>

#include "core/search/heuristics.h"
#include "core/search/operators.h"
#include "pdb/lookup.h"

namespace slidestar {

inline constexpr int kMaxPartitions = 8;
inline constexpr int kMaxLookups = 64;

/// Has the interface of core/search/heuristics.h. Safe to use from any number of threads.
class PdbHeuristic {
 public:
  /// Each look-up's value. A stored entry says only up or down, so each node must carry the values.
  using State = std::array<std::uint8_t, kMaxLookups>;
  static constexpr int kMostCells = kMaxPdbCells;
  static constexpr bool kCheap = false;

  /// The entries that a move leads to, one in each partition, prefetched but not read yet.
  struct Pending {
    int tile;
    std::array<std::uint64_t, kMaxPartitions> positions;
  };

  /// Each partition must hold every tile. The databases must outlive the heuristic.
  PdbHeuristic(const Puzzle& puzzle, std::vector<Partition> partitions, const Databases& databases);

  [[nodiscard]] std::size_t state_bytes() const { return lookups_.size(); }
  /// The board must be solvable. Takes some microseconds.
  [[nodiscard]] int evaluate(const std::uint8_t* tiles, State& values) const;
  [[nodiscard]] int after(int /*h*/, State& values, const std::uint8_t* tiles, Operator op) const {
    return finish(request(tiles, op), values);
  }
  /// after() in two halves, so that a search can overlap the cache misses of many moves.
  [[nodiscard]] Pending request(const std::uint8_t* tiles, Operator op) const;
  [[nodiscard]] int finish(const Pending& pending, State& values) const;

  [[nodiscard]] const Puzzle& puzzle() const { return puzzle_; }
  [[nodiscard]] const std::vector<Partition>& partitions() const { return partitions_; }
  [[nodiscard]] int partition_sum(int partition, const State& values) const;
  [[nodiscard]] int greatest_sum(const State& values) const;
  /// One for each group of the first partition, then of the second, and so on.
  [[nodiscard]] const std::vector<Lookup>& lookups() const { return lookups_; }
  /// The index of the look-up whose group holds `tile`.
  [[nodiscard]] int lookup_of(int partition, int tile) const { return lookup_of_[partition][tile]; }

 private:
  Puzzle puzzle_;
  std::vector<Partition> partitions_;
  std::vector<Lookup> lookups_;
  std::vector<std::size_t> first_lookup_ = {0};  ///< By partition, and one past the last.
  std::vector<std::array<std::uint8_t, kMaxPdbCells>> lookup_of_;
};

/// Every class of heuristic. Serial IDA* and A* are compiled for each one that is listed here.
using AnyHeuristic =
    std::variant<const TileCosts*, const Euclidean*, const LinearConflict*, const ExactDistances*, const PdbHeuristic*>;

}  // namespace slidestar
