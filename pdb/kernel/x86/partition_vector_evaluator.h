// The evaluator (see node_batch.h) that takes up to eight partitions at once, one in each lane of an AVX2 vector. It
// reads more entries than LazyEvaluator, but takes far fewer instructions when the partitions are many.
#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <span>

#include "pdb/kernel/edges.h"
#include "pdb/kernel/node_layouts.h"
#include "pdb/kernel/packed_cohorts.h"
#include "pdb/kernel/x86/avx2_lanes.h"

namespace slidestar::avx2 {

/// Lanes beyond the last partition repeat the first.
class PartitionVectorEvaluator {
  struct TileInfo;

 public:
  using Layout = WideLayout;
  using Node = Layout::Node;

  /// The arguments of PackedCohorts::Index::set().
  struct alignas(32) SetHalves {
    Lanes high;
    Lanes low;
  };

  struct alignas(32) EdgeScratch {
    Lanes occupied;        // the low half of the child's locations
    Lanes rank_and_value;  // the high half: first with the parent's value, then with the child's
    Lanes blank;           // the databases' cells
    Lanes cohort;          // first that of the set's first region
    union {
      SetHalves set;        // for find_sets()
      Lanes in_map;         // for request_entries()
      WordAddresses words;  // for is_within_bound()
    };
    const TileInfo* info;
    std::uint64_t f;  // first the parent's, then the child's
  };
  using Scratch = std::array<EdgeScratch, kMaxEdges>;

  /// Gains in rank must fit 16 bits, and the cohorts must fit PackedCohorts.
  static bool suits(const PdbHeuristic& heuristic, const CohortIndexes& cohorts);

  PartitionVectorEvaluator(const PdbHeuristic& heuristic, const Transitions& transitions, const CohortIndexes& cohorts);

  [[nodiscard]] const Layout& layout() const { return layout_; }

  // Short passes let the processor work on several edges at once.
  [[SLIDESTAR_AVX2]] int filter(const Edges& edges, int bound, Scratch& scratch, EdgeNumbers& within_bound) const {
    const std::span own(scratch.data(), edges.count);
    for (std::size_t edge = 0; edge < own.size(); ++edge) {
      move_tile(edges.parent_of<Node>(edge), edges.list[edge].op, own[edge]);
    }
    const PackedCohorts::Index cohorts = cohorts_;
    for (EdgeScratch& edge : own) find_sets(cohorts, edge);
    for (EdgeScratch& edge : own) request_entries(cohorts, edge);
    std::size_t kept = 0;
    for (std::size_t edge = 0; edge < own.size(); ++edge) {
      within_bound[kept] = edge;
      kept += is_within_bound(own[edge], bound);
    }
    return static_cast<int>(kept);
  }

  [[SLIDESTAR_AVX2]] void write_child(const Scratch& scratch, std::size_t edge, std::size_t op, const Node& parent,
                                      Node& child) const {
    const EdgeScratch& own = scratch[edge];
    slide_tile(parent, op, transitions_.tile_cell[op], child, layout_.node_bytes());
    const auto low = as<__m256i>(own.occupied);
    const auto high = as<__m256i>(own.rank_and_value);
    alignas(32) std::array locations = {as<LongLanes>(_mm256_unpacklo_epi32(low, high)),
                                        as<LongLanes>(_mm256_unpackhi_epi32(low, high))};
    spill(locations);
    const auto& lookups = own.info->lookups;
#pragma GCC unroll 8
    for (int partition = 0; partition < kMaxPartitions; ++partition)
      child.location(lookups[partition]) = locations[partition / 2 % 2][partition / 4 * 2 + partition % 2];
    child.f = std::bit_cast<decltype(child.f)>(own.f);
  }

 private:
  using ShortLanes [[gnu::vector_size(16)]] = std::int16_t;

  static constexpr int kValueShift = 24;
  static constexpr int kBlankShift = kMaxPdbCells;

  // What is needed to update each partition when one tile moves.
  struct alignas(64) TileInfo {
    Lanes symmetries;
    Lanes starts;  // in PackedCohorts
    Lanes row_words;
    std::array<std::uint8_t, kMaxPartitions> lookups;
    WordAddresses payloads;
    std::array<ShortLanes, kMaxPdbCells> rank_gains;  // by the tile that is passed
  };

  // An operator. Here the lanes are the eight symmetries, from which each partition picks its own. Under any symmetry,
  // a tile passes one of two runs of cells, or none.
  struct alignas(32) OperatorLanes {
    Lanes cells_and_blank;
    Lanes signs;  // 16 bits for each run: 1 or -1 for the one that is passed, else 0
    std::array<std::array<std::uint8_t, Layout::kPassedCells>, 2> runs;
  };

  void add_tile(const PdbHeuristic& heuristic, const PackedCohorts& cohorts, int tile);
  void add_operators(Size size, const Lookup& lookup);

  // Works out the child's occupied cells and rank in each partition.
  [[SLIDESTAR_AVX2]] void move_tile(Node& parent, std::size_t op, EdgeScratch& edge) const {
    const TileInfo& info = tiles_[parent.tiles[transitions_.tile_cell[op]]];
    const OperatorLanes& mapped = operators_[op];
    const auto gain_over = [&](const auto& run) {
      return info.rank_gains[parent.tiles[run[0]]] + info.rank_gains[parent.tiles[run[1]]] +
             info.rank_gains[parent.tiles[run[2]]] + info.rank_gains[parent.tiles[run[3]]];
    };
    const auto first = as<__m128i>(gain_over(mapped.runs[0]));
    const auto second = as<__m128i>(gain_over(mapped.runs[1]));
    const __m256i gains = _mm256_set_m128i(_mm_unpackhi_epi16(first, second), _mm_unpacklo_epi16(first, second));
    const auto gain = as<Lanes>(_mm256_madd_epi16(gains, as<__m256i>(pick_lanes(mapped.signs, info.symmetries))));
    const Lanes cells_and_blank = pick_lanes(mapped.cells_and_blank, info.symmetries);
    const auto [occupied, rank_and_value] =
        load_lane_pairs([&](int lane) { return &parent.location(info.lookups[lane]); });
    const Lanes moved = occupied ^ cells_and_blank % cell_bit(kBlankShift);
    const Lanes high = (moved >> Cohorts::kLowBits) + info.starts;
    const auto f = std::bit_cast<std::uint64_t>(parent.f);

    edge.occupied = moved;
    edge.rank_and_value = rank_and_value + gain;
    edge.blank = cells_and_blank >> kBlankShift;
    edge.set = {high, moved % cell_bit(Cohorts::kLowBits)};
    edge.info = &info;
    edge.f = f;
  }

  [[SLIDESTAR_AVX2]] static void find_sets(const PackedCohorts::Index& cohorts, EdgeScratch& edge) {
    const auto [map, cohort] =
        load_lane_pairs([&](int lane) { return cohorts.set(edge.set.high[lane], edge.set.low[lane]); });
    edge.in_map = (map >> PackedCohorts::kMapShift) * PackedCohorts::kMapBytes + edge.blank;
    edge.cohort = cohort % cell_bit(PackedCohorts::kCohortBits);
  }

  [[SLIDESTAR_AVX2]] static void request_entries(const PackedCohorts::Index& cohorts, EdgeScratch& edge) {
    edge.cohort += load_lanes([&](int lane) { return cohorts.region_maps + edge.in_map[lane]; }) % 256;
    const Lanes word = edge.rank_and_value % cell_bit(kValueShift) * edge.info->row_words + edge.cohort / 32;
    edge.words.set(edge.info->payloads, word);
    edge.words.prefetch();
  }

  [[SLIDESTAR_AVX2]] bool is_within_bound(EdgeScratch& edge, int bound) const {
    const Lanes value = edge.rank_and_value >> kValueShift;
    const Lanes rise = 2 * (((edge.words.load() >> edge.cohort % 32) ^ ((value - 1) >> 1)) & 1);  // See is_step_up().
    edge.rank_and_value += (rise - 1) << kValueShift;
    const __m128i halves =
        _mm_packus_epi32(_mm256_castsi256_si128(as<__m256i>(rise)), _mm256_extracti128_si256(as<__m256i>(rise), 1));
    edge.f += _mm_cvtsi128_si64(_mm_packus_epi16(halves, halves)) & f_bytes_;
    const __m128i excess =
        _mm_subs_epu8(_mm_cvtsi64_si128(static_cast<long long>(edge.f)), _mm_set1_epi8(static_cast<char>(bound)));
    return _mm_cvtsi128_si64(excess) == 0;
  }

  Layout layout_;
  const Transitions& transitions_;
  PackedCohorts::Index cohorts_;
  std::uint64_t f_bytes_;  // the bytes of Node::f that are in use
  std::array<TileInfo, kMaxPdbCells> tiles_{};
  std::array<OperatorLanes, kMaxOperators> operators_{};
};

}  // namespace slidestar::avx2
