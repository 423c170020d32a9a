// The evaluator (see node_batch.h) for any heuristic and any processor. It is lazy: it works in rounds, one partition
// in each, and evaluates only the edges that the earlier rounds left within the bound. An edge starts with a partition
// in which its move is along a row, because there the rank stays the same and the entry is likely to be cached.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <numeric>
#include <span>
#include <vector>

#include "pdb/kernel/node_batch.h"
#include "pdb/kernel/node_layouts.h"

namespace slidestar {

template <class NodeLayout>
class LazyEvaluator {
 public:
  using Layout = NodeLayout;
  using Node = typename Layout::Node;
  using Location = typename Layout::Location;

  /// What each edge changes in one round. These are parallel arrays because, with a struct for each edge, the compiler
  /// would pack and unpack the bytes.
  struct Changes {
    std::array<Location, kMaxEdges> location;
    std::array<std::uint8_t, kMaxEdges> lookup;
    std::array<std::uint8_t, kMaxEdges> partition;
    std::array<std::uint8_t, kMaxEdges> value;  // first the parent's, then the child's
    std::array<std::uint8_t, kMaxEdges> f;      // likewise
  };

  /// An edge's read of a database in the current round.
  struct Request {
    const typename Layout::Set* set;
    const std::uint32_t* word;  // first the start of the rank's row, then the entry's word
  };

  struct Scratch {
    std::array<Changes, Layout::kPartitions> changes;  // by round
    std::array<Request, kMaxEdges> requests;           // in the order of the edges that are left
    std::array<std::uint8_t, kMaxEdges> bits;  // likewise: first the database's cell of the blank, then the entry's bit
  };

  LazyEvaluator(const PdbHeuristic& heuristic, const Transitions& transitions, const CohortIndexes& cohorts)
      : layout_(heuristic, cohorts), transitions_(transitions), rounds_(layout_.partitions()) {
    for (const Move move : kMoves) {
      const auto changes_rank = [&](int partition) { return changes_rank_in(heuristic, partition, move); };
      std::vector<int> partitions(rounds_.size());
      std::iota(partitions.begin(), partitions.end(), 0);
      std::ranges::stable_sort(partitions, {}, changes_rank);
      for (std::size_t round = 0; round < rounds_.size(); ++round) {
        rounds_[round].changes_rank |= changes_rank(partitions[round]);
        rounds_[round].tiles[index_of(move)] = tiles_[partitions[round]].data();
      }
    }
    for (int partition = 0; partition < layout_.partitions(); ++partition) add_tiles(heuristic, partition);
  }
  LazyEvaluator(const LazyEvaluator&) = delete;
  LazyEvaluator& operator=(const LazyEvaluator&) = delete;

  [[nodiscard]] const Layout& layout() const { return layout_; }

  int filter(const Edges& edges, int bound, Scratch& scratch, EdgeNumbers& within_bound) const {
    within_bound = kAllEdges;
    std::span left(within_bound.data(), edges.count);
    for (int round = 0; round < layout_.partitions(); ++round) {
      rounds_[round].changes_rank ? request_sets<true>(edges, left, round, scratch)
                                  : request_sets<false>(edges, left, round, scratch);
      request_entries(left.size(), scratch);
      left = keep_within_bound(left, round, bound, scratch);
    }
    return static_cast<int>(left.size());
  }

  void write_child(const Scratch& scratch, std::size_t edge, std::size_t op, const Node& parent, Node& child) const {
    layout_.copy(&parent, &child);
    slide_tile(parent, op, transitions_.tile_cell[op], child);
    const int rounds = layout_.partitions();
#pragma GCC unroll 2
    for (int round = 0; round < rounds; ++round) {
      const Changes& changes = scratch.changes[round];
      const std::size_t lookup = changes.lookup[edge];
      child.location(lookup) = changes.location[edge];
      child.value(lookup) = changes.value[edge];
      child.f[changes.partition[edge]] = changes.f[edge];
    }
  }

 private:
  static constexpr EdgeNumbers kAllEdges = [] {
    EdgeNumbers numbers{};
    std::iota(numbers.begin(), numbers.end(), 0);
    return numbers;
  }();

  // What is needed to update one partition when one tile moves.
  struct alignas(64) TileInfo {
    const PdbOperator* operators;  // by op
    const std::uint32_t* words;
    const Cohorts* cohorts;
    std::uint32_t row_words;
    std::uint8_t lookup;
    std::uint8_t partition;
    std::array<std::int32_t, Layout::kCells> rank_gains;  // by the tile that is passed; 0 outside the pattern
  };

  struct Round {
    std::array<const TileInfo*, 4> tiles{};  // by Move, then by tile
    bool changes_rank = false;
  };

  // False if the move goes along a row of all the partition's databases.
  static bool changes_rank_in(const PdbHeuristic& heuristic, int partition, Move move) {
    return std::ranges::any_of(heuristic.partitions()[partition], [&](CellSet group) {
      return is_vertical(
          heuristic.lookups()[heuristic.lookup_of(partition, std::countr_zero(group))].symmetry.image(move));
    });
  }

  void add_tiles(const PdbHeuristic& heuristic, int partition) {
    const Puzzle& puzzle = heuristic.puzzle();
    for (const int tile : cells_of(all_tiles(puzzle))) {
      const Lookup& lookup = heuristic.lookups()[heuristic.lookup_of(partition, tile)];
      PdbOperators& operators = operators_[index_of(lookup.symmetry)];
      if (tile == std::countr_zero(lookup.group)) operators = pdb_operators(puzzle.size, lookup);
      TileInfo& info = tiles_[partition][tile];
      info.operators = operators.data();
      info.words = reinterpret_cast<const std::uint32_t*>(lookup.database->payload().data());
      info.cohorts = &lookup.database->cohorts();
      info.row_words = lookup.database->header().row_bits() / 32;
      info.lookup = heuristic.lookup_of(partition, tile);
      info.partition = partition;
      for (const int passed : cells_of(lookup.group)) {
        info.rank_gains[passed] = rank_gain(lookup.number[tile], lookup.number[passed]);
      }
    }
  }

  // Works out each child's occupied cells and rank, and prefetches the cohort index's record for those cells.
  template <bool kChangesRank>
  void request_sets(const Edges& edges, std::span<const std::uint8_t> left, int round, Scratch& scratch) const {
    const Layout layout = layout_;
    Changes& changes = scratch.changes[round];
    const auto& tiles = rounds_[round].tiles;
    const auto& tile_cell = transitions_.tile_cell;
    std::byte* const parents = edges.parents;
    for (std::size_t i = 0; i < left.size(); ++i) {
      const std::size_t edge = left[i];
      const std::size_t op = edges.list[edge].op;
      Node& parent = *reinterpret_cast<Node*>(parents + edges.list[edge].parent);
      const TileInfo& info = tiles[op % 4][parent.tiles[tile_cell[op]]];
      const PdbOperator& mapped = info.operators[op];
      const std::size_t lookup = info.lookup;
      Location location = parent.location(lookup) ^ mapped.moved_cells;
      if constexpr (kChangesRank) {
        std::int32_t gain = 0;
#pragma GCC unroll 4
        for (int cell = 0; cell < Layout::kPassedCells; ++cell)
          gain += info.rank_gains[parent.tiles[mapped.passed[cell]]];
        location += static_cast<Location>(gain * mapped.sign) << Layout::kRankShift;
      }
      const typename Layout::Set* const set = layout.set_of(*info.cohorts, location);
      __builtin_prefetch(set);
      scratch.requests[i] = {set, info.words + std::size_t{Layout::rank(location)} * info.row_words};
      changes.location[edge] = location;
      changes.value[edge] = parent.value(lookup);
      changes.lookup[edge] = lookup;
      changes.f[edge] = parent.f[info.partition];
      changes.partition[edge] = info.partition;
      scratch.bits[i] = mapped.blank;
    }
  }

  static void request_entries(std::size_t count, Scratch& scratch) {
    for (std::size_t i = 0; i < count; ++i) {
      Request& request = scratch.requests[i];
      const std::uint32_t cohort = request.set->cohort(scratch.bits[i]);
      __builtin_prefetch(request.word += cohort / 32);
      scratch.bits[i] = cohort;
    }
  }

  static std::span<std::uint8_t> keep_within_bound(std::span<std::uint8_t> left, int round, unsigned bound,
                                                   Scratch& scratch) {
    Changes& changes = scratch.changes[round];
    std::size_t kept = 0;
    for (std::size_t i = 0; i < left.size(); ++i) {
      const std::size_t edge = left[i];
      const unsigned value = changes.value[edge];
      const unsigned rise = 2 * is_step_up(value, *scratch.requests[i].word >> scratch.bits[i] % 32);
      const unsigned f = changes.f[edge] + rise;
      changes.value[edge] = value + rise - 1;
      changes.f[edge] = f;
      left[kept] = edge;
      kept += f <= bound;
    }
    return left.first(kept);
  }

  Layout layout_;
  const Transitions& transitions_;
  std::vector<Round> rounds_;
  std::array<std::array<TileInfo, Layout::kCells>, Layout::kPartitions> tiles_{};  // by partition and tile
  std::array<PdbOperators, kSymmetries.size()> operators_;
};

}  // namespace slidestar
