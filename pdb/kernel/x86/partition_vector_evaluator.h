// The evaluator (see node_batch.h) that takes up to eight partitions at once, one in each lane of an AVX2 vector. It
// reads more entries than LazyEvaluator, but takes far fewer instructions when the partitions are many.
//
// A move of a tile away from its home nearly always raises f. So if a partition is at the bound, and the move runs
// along a row of its database, where a look-up is cheap, the edge is a suspect: it is first looked up in that partition
// alone, eight suspects to a vector.
#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <span>

#include "pdb/kernel/cohort_indexes.h"
#include "pdb/kernel/node_batch.h"
#include "pdb/kernel/node_layouts.h"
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

  /// Eight look-ups on their way through the passes.
  struct alignas(32) LookupLanes {
    Lanes rank_and_value;  // the high half of a location: first with the parent's value, then with the child's
    Lanes blank;           // the databases' cells
    Lanes cohort;          // first that of the set's first region
    union {
      SetHalves set;        // for find_sets()
      Lanes in_map;         // for request_entries()
      WordAddresses words;  // for rises()
    };
  };

  /// Where the entries of each lane are.
  struct alignas(32) DatabaseLanes {
    Lanes row_words;
    WordAddresses payloads;
  };

  /// One edge in all partitions.
  struct alignas(32) EdgeScratch : LookupLanes {
    Lanes occupied;  // the low half of the child's locations
    const TileInfo* info;
    std::uint64_t f;  // first the parent's, then the child's
  };

  /// Eight edges, each in one partition.
  struct alignas(32) Suspects : LookupLanes {
    DatabaseLanes databases;
  };

  struct Scratch {
    std::array<EdgeScratch, kMaxEdges> edges;
    std::array<Suspects, (kMaxEdges + kLanes - 1) / kLanes> suspects;
  };

  /// Gains in rank must fit 16 bits, and the cohorts must fit PackedCohorts.
  static bool suits(const PdbHeuristic& heuristic, const CohortIndexes& cohorts);

  PartitionVectorEvaluator(const PdbHeuristic& heuristic, const Transitions& transitions, const CohortIndexes& cohorts);

  [[nodiscard]] const Layout& layout() const { return layout_; }

  // Short passes let the processor work on several edges at once.
  [[SLIDESTAR_AVX2]] int filter(const Edges& edges, int bound, Scratch& scratch, EdgeNumbers& within_bound) const {
    const PackedCohorts::Index cohorts = cohorts_;
    EdgeNumbers suspects;
    EdgeNumbers others;
    std::size_t suspect_count = 0;
    for (int edge = 0; edge < edges.count; ++edge) {
      suspects[suspect_count] = others[edge - suspect_count] = edge;
      suspect_count += accusers(edges.parent_of<Node>(edge), edges.list[edge].op, bound) != 0;
    }

    const std::span vectors(scratch.suspects.data(), (suspect_count + kLanes - 1) / kLanes);
    for (std::size_t first = 0; first < suspect_count; first += kLanes) {
#pragma GCC unroll 8
      for (int lane = 0; lane < kLanes; ++lane) {
        const std::size_t edge = suspects[std::min(first + lane, suspect_count - 1)];
        move_suspect(edges.parent_of<Node>(edge), edges.list[edge].op, bound, vectors[first / kLanes], lane);
      }
    }
    for (Suspects& vector : vectors) find_sets(cohorts, vector);
    for (Suspects& vector : vectors) request_entries(cohorts, vector.databases, vector);

    // The others fill the wait for the suspects' entries, and are then joined by the suspects that were not cut off.
    std::uint8_t* const cleared = others.data() + edges.count - suspect_count;
    move_tiles(edges, {others.data(), cleared}, scratch);
    std::uint8_t* end = cleared;
    for (std::size_t first = 0; first < suspect_count; first += kLanes) {
      const unsigned cut_off = negative_lanes(rises(vectors[first / kLanes]) << 30);
      for (unsigned left = ~cut_off & first_lanes(suspect_count - first); left != 0; left &= left - 1) {
        *end++ = suspects[first + std::countr_zero(left)];
      }
    }
    move_tiles(edges, {cleared, end}, scratch);

    const std::span open(others.data(), end);
    for (const std::size_t edge : open) find_sets(cohorts, scratch.edges[edge]);
    for (const std::size_t edge : open)
      request_entries(cohorts, scratch.edges[edge].info->databases, scratch.edges[edge]);
    std::array<bool, kMaxEdges> is_kept{};
    for (const std::size_t edge : open) is_kept[edge] = is_within_bound(scratch.edges[edge], bound);
    int kept = 0;
    for (int edge = 0; edge < edges.count; ++edge) {
      within_bound[kept] = edge;
      kept += is_kept[edge];
    }
    return kept;
  }

  [[SLIDESTAR_AVX2]] void write_child(const Scratch& scratch, std::size_t edge, std::size_t op, const Node& parent,
                                      Node& child) const {
    const EdgeScratch& own = scratch.edges[edge];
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
    DatabaseLanes databases;
    std::array<std::uint8_t, kMaxPartitions> lookups;
    std::array<std::uint8_t, kMaxOperators> accusers;  // a bit for each partition that may make the move a suspect
    std::array<ShortLanes, kMaxPdbCells> rank_gains;   // by the tile that is passed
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

  [[nodiscard]] const TileInfo& tile_info(const Node& parent, std::size_t op) const {
    return tiles_[parent.tiles[transitions_.tile_cell[op]]];
  }

  // A bit for each partition that makes the move a suspect.
  [[nodiscard, SLIDESTAR_AVX2]] unsigned accusers(const Node& parent, std::size_t op, int bound) const {
    const __m128i at_bound = _mm_cmpeq_epi8(_mm_loadu_si64(&parent.f), _mm_set1_epi8(static_cast<char>(bound)));
    return _mm_movemask_epi8(at_bound) & tile_info(parent, op).accusers[op];
  }

  // As move_tile(), for the first accuser. A move along a row keeps the rank.
  [[SLIDESTAR_AVX2]] void move_suspect(Node& parent, std::size_t op, int bound, Suspects& vector, int lane) const {
    const TileInfo& info = tile_info(parent, op);
    const int partition = std::countr_zero(accusers(parent, op, bound));
    const std::uint32_t cells_and_blank = operators_[op].cells_and_blank[info.symmetries[partition]];
    const std::uint64_t location = parent.location(info.lookups[partition]);
    const std::uint32_t moved = location ^ cells_and_blank % cell_bit(kBlankShift);

    vector.rank_and_value[lane] = location >> Layout::kRankShift;
    vector.blank[lane] = cells_and_blank >> kBlankShift;
    vector.set.high[lane] = (moved >> Cohorts::kLowBits) + info.starts[partition];
    vector.set.low[lane] = moved % cell_bit(Cohorts::kLowBits);
    vector.databases.row_words[lane] = info.databases.row_words[partition];
    vector.databases.payloads.set(lane, info.databases.payloads.at(partition));
  }

  [[SLIDESTAR_AVX2]] void move_tiles(const Edges& edges, std::span<const std::uint8_t> some, Scratch& scratch) const {
    for (const std::size_t edge : some)
      move_tile(edges.parent_of<Node>(edge), edges.list[edge].op, scratch.edges[edge]);
  }

  // Works out the child's occupied cells and rank in each partition.
  [[SLIDESTAR_AVX2]] void move_tile(Node& parent, std::size_t op, EdgeScratch& edge) const {
    const TileInfo& info = tile_info(parent, op);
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

  [[SLIDESTAR_AVX2]] static void find_sets(const PackedCohorts::Index& cohorts, LookupLanes& lookups) {
    const auto [map, cohort] =
        load_lane_pairs([&](int lane) { return cohorts.set(lookups.set.high[lane], lookups.set.low[lane]); });
    lookups.in_map = (map >> PackedCohorts::kMapShift) * PackedCohorts::kMapBytes + lookups.blank;
    lookups.cohort = cohort % cell_bit(PackedCohorts::kCohortBits);
  }

  [[SLIDESTAR_AVX2]] static void request_entries(const PackedCohorts::Index& cohorts, const DatabaseLanes& databases,
                                                 LookupLanes& lookups) {
    lookups.cohort += load_lanes([&](int lane) { return cohorts.region_maps + lookups.in_map[lane]; }) % 256;
    const Lanes word = lookups.rank_and_value % cell_bit(kValueShift) * databases.row_words + lookups.cohort / 32;
    lookups.words.set(databases.payloads, word);
    lookups.words.prefetch();
  }

  // What the move adds to f: 0 or 2. See is_step_up().
  [[SLIDESTAR_AVX2]] static Lanes rises(const LookupLanes& lookups) {
    const Lanes value = lookups.rank_and_value >> kValueShift;
    return 2 * (((lookups.words.load() >> lookups.cohort % 32) ^ ((value - 1) >> 1)) & 1);
  }

  [[SLIDESTAR_AVX2]] bool is_within_bound(EdgeScratch& edge, int bound) const {
    const Lanes rise = rises(edge);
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
