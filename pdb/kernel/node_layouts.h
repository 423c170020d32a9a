// The two layouts of a node. Which one a search uses depends on its heuristic alone. Both have the same members:
//
//   tiles      the board
//   state_word the automaton's state, the blank's cell and the moves that are left (see transitions.h)
//   depth      g
//   f          for each partition, g plus the partition's sum
//   path       the moves from the root, two bits each
//   location   for each look-up, a word with the occupied cells in its low bits and the rank from kRankShift up
//   value      for each look-up, its value
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>

#include "pdb/heuristic.h"
#include "pdb/kernel/cohort_indexes.h"
#include "pdb/kernel/kernel.h"

namespace slidestar {

/// A 15-puzzle with two partitions of two groups, in one cache line.
class CompactLayout {
 public:
  using Location = std::uint32_t;
  using Set = CompactCohorts::Set;
  static constexpr int kCells = 16;
  static constexpr int kPartitions = 2;
  static constexpr int kPassedCells = 3;
  static constexpr int kRankShift = 16;

  struct Node {
    std::array<std::uint8_t, kCells> tiles;
    std::array<Location, 4> locations;
    std::array<std::uint8_t, 4> values;
    std::array<std::uint8_t, kPartitions> f;
    std::uint8_t depth;
    std::array<std::uint8_t, 21> path;
    std::uint32_t state_word;

    Location& location(std::size_t lookup) { return locations[lookup]; }
    std::uint8_t& value(std::size_t lookup) { return values[lookup]; }
  };

  static constexpr std::size_t kMostNodeBytes = sizeof(Node);

  static bool suits(const PdbHeuristic& heuristic) {
    const auto has_short_rank = [](const Lookup& lookup) {
      return std::popcount(lookup.group) <= CompactCohorts::kMostTiles;
    };
    return heuristic.puzzle().size == Size{4, 4} && heuristic.partitions().size() == kPartitions &&
           heuristic.lookups().size() == 4 && std::ranges::all_of(heuristic.lookups(), has_short_rank);
  }

  CompactLayout(const PdbHeuristic& /*heuristic*/, const CohortIndexes& cohorts) : sets_(cohorts.compact().sets()) {}

  static constexpr std::size_t node_bytes() { return sizeof(Node); }
  static void copy(const void* from, void* to) { copy_node(from, to, sizeof(Node)); }
  static constexpr int partitions() { return kPartitions; }
  static constexpr std::uint32_t rank(Location location) { return location >> kRankShift; }

  [[nodiscard]] const Set* set_of(const Cohorts& /*cohorts*/, Location location) const {
    return &sets_[location % cell_bit(kRankShift)];
  }

 private:
  const Set* sets_;
};

/// Any heuristic. The node ends after the locations of its look-ups.
class WideLayout {
 public:
  using Location = std::uint64_t;
  using Set = Cohorts::Set;
  static constexpr int kCells = kMaxPdbCells;
  static constexpr int kPartitions = kMaxPartitions;
  static constexpr int kPassedCells = 4;
  static constexpr int kRankShift = 32;

  struct Node {
    std::array<std::uint8_t, kCells> tiles;
    std::uint8_t depth;
    std::uint32_t state_word;
    std::array<std::uint8_t, kPartitions> f;
    std::array<std::uint8_t, 56> path;

    Location& location(std::size_t lookup) { return reinterpret_cast<Location*>(this + 1)[lookup]; }
    /// The top byte of the location.
    std::uint8_t& value(std::size_t lookup) {
      return reinterpret_cast<std::uint8_t*>(&location(lookup))[sizeof(Location) - 1];
    }
  };

  static constexpr std::size_t kMostNodeBytes = sizeof(Node) + kMaxLookups * sizeof(Location);

  static std::size_t node_bytes_for(const PdbHeuristic& heuristic) {
    return (sizeof(Node) + heuristic.lookups().size() * sizeof(Location) + 31) / 32 * 32;
  }

  WideLayout(const PdbHeuristic& heuristic, const CohortIndexes& /*cohorts*/)
      : node_bytes_(node_bytes_for(heuristic)), partitions_(static_cast<int>(heuristic.partitions().size())) {}

  [[nodiscard]] std::size_t node_bytes() const { return node_bytes_; }
  void copy(const void* from, void* to) const { copy_node(from, to, node_bytes_); }
  [[nodiscard]] int partitions() const { return partitions_; }
  static constexpr std::uint32_t rank(Location location) { return (location >> kRankShift) & 0xff'ffff; }

  static const Set* set_of(const Cohorts& cohorts, Location location) {
    return &cohorts.set(static_cast<CellSet>(location));
  }

 private:
  std::size_t node_bytes_;
  int partitions_;
};

static_assert(sizeof(CompactLayout::Node) == 64 && sizeof(WideLayout::Node) == 96);

}  // namespace slidestar
