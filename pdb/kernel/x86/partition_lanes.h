// The steps of PartitionVectorEvaluator that each instruction set takes in its own way. A lane stands for a partition,
// and for the look-up in it whose group holds the tile that moves. Each instruction set has:
//
//   PartitionLayout   the WideLayout, perhaps with a faster copy
//   PassedCells       for one operator, the cells that the tile passes in the order of each symmetry
//   TileLanes         for one tile: reads its look-ups' locations from a node, finds their gains in rank, writes them
//   DatabaseTable     the DatabaseWords of a vector of look-ups
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <utility>

#include "pdb/kernel/kernel.h"
#include "pdb/kernel/node_layouts.h"
#include "pdb/kernel/transitions.h"
#include "pdb/kernel/x86/avx512_lanes.h"

namespace slidestar {

/// A word for each partition, whatever the width of the instruction set's vectors.
using PartitionLanes = avx2::Lanes;

/// The low and the high word of a location in each partition.
struct alignas(64) LocationLanes {
  PartitionLanes occupied;
  PartitionLanes rank_and_value;
};

/// One operator under each symmetry.
using OperatorImages = std::array<PdbOperator, kSymmetries.size()>;

/// The index of the look-up in one lane. Lanes beyond the last partition repeat the first.
inline int lookup_in_lane(const PdbHeuristic& heuristic, int tile, int lane) {
  return heuristic.lookup_of(lane < std::ssize(heuristic.partitions()) ? lane : 0, tile);
}

/// The low and the high word of the payload's address, the words in a row, and the start in PackedCohorts.
using DatabaseWords = std::array<std::uint32_t, 4>;

inline DatabaseWords words_of(const PatternDatabase& database) {
  const auto payload = reinterpret_cast<std::uintptr_t>(database.payload().data());
  return {static_cast<std::uint32_t>(payload), static_cast<std::uint32_t>(payload >> 32),
          static_cast<std::uint32_t>(database.header().row_bits() / 32),
          PackedCohorts::start(database.header().pattern.tile_count())};
}

namespace avx2 {

class PartitionLayout : public WideLayout {
 public:
  using WideLayout::WideLayout;

  static bool suits(const PdbHeuristic& /*heuristic*/) { return true; }
};

/// Under any symmetry, a tile passes one of two runs of cells, or none.
struct alignas(32) PassedCells {
  PassedCells() = default;
  explicit PassedCells(const OperatorImages& images) {
    for (int lane = 0; lane < kLanes; ++lane) {
      if (images[lane].sign == 0) continue;
      // A half turn reverses the order of the cells and so keeps the run; a single flip gives the other run.
      const int run = kSymmetries[lane].flip_columns != kSymmetries[lane].flip_rows ? 1 : 0;
      runs[run] = images[lane].passed;
      is_passed[lane] = 1U << 16 * run;
    }
  }

  Lanes is_passed{};  ///< By symmetry, 16 bits for each run.
  std::array<std::array<std::uint8_t, WideLayout::kPassedCells>, 2> runs{};
};

class alignas(32) TileLanes {
 public:
  TileLanes() = default;
  TileLanes(const PdbHeuristic& heuristic, const PartitionLayout& /*layout*/, int tile) {
    for (int lane = 0; lane < kMaxPartitions; ++lane) {
      lookups_[lane] = lookup_in_lane(heuristic, tile, lane);
      const Lookup& lookup = heuristic.lookups()[lookups_[lane]];
      symmetries_[lane] = index_of(lookup.symmetry);
      for (const int passed : cells_of(lookup.group)) {
        gains_[passed][lane] = static_cast<std::int16_t>(rank_gain(lookup.number[tile], lookup.number[passed]));
      }
    }
  }

  [[nodiscard, SLIDESTAR_AVX2]] PartitionLanes symmetries() const { return symmetries_; }

  [[SLIDESTAR_AVX2]] LocationLanes read(const PartitionLayout& /*layout*/, WideLayout::Node& node) const {
    const auto [low, high] = load_lane_pairs([&](int lane) { return &node.location(lookups_[lane]); });
    return {low, high};
  }

  /// For a tile that moves on in each database's order.
  [[nodiscard, SLIDESTAR_AVX2]] PartitionLanes gain(const WideLayout::Node& node, const PassedCells& passed) const {
    const auto gain_over = [&](const auto& run) {
      return gains_[node.tiles[run[0]]] + gains_[node.tiles[run[1]]] + gains_[node.tiles[run[2]]] +
             gains_[node.tiles[run[3]]];
    };
    const auto first = as<__m128i>(gain_over(passed.runs[0]));
    const auto second = as<__m128i>(gain_over(passed.runs[1]));
    const __m256i both = _mm256_set_m128i(_mm_unpackhi_epi16(first, second), _mm_unpacklo_epi16(first, second));
    return as<Lanes>(_mm256_madd_epi16(both, as<__m256i>(pick_lanes(passed.is_passed, symmetries_))));
  }

  /// Copies the parent, with these locations.
  [[SLIDESTAR_AVX2]] void write(const PartitionLayout& layout, const WideLayout::Node& parent,
                                const LocationLanes& locations, WideLayout::Node& child) const {
    layout.copy(&parent, &child);
    const auto low = as<__m256i>(locations.occupied);
    const auto high = as<__m256i>(locations.rank_and_value);
    alignas(32) std::array pairs = {as<LongLanes>(_mm256_unpacklo_epi32(low, high)),
                                    as<LongLanes>(_mm256_unpackhi_epi32(low, high))};
    spill(pairs);
    // Backwards, so that the first lane overwrites those that repeat it.
#pragma GCC unroll 8
    for (int lane = kMaxPartitions - 1; lane >= 0; --lane) {
      child.location(lookups_[lane]) = pairs[lane / 2 % 2][lane / 4 * 2 + lane % 2];
    }
  }

 private:
  using ShortLanes [[gnu::vector_size(16)]] = std::int16_t;

  Lanes symmetries_{};
  std::array<ShortLanes, kMaxPdbCells> gains_{};  // by the tile that is passed
  std::array<std::uint8_t, kMaxPartitions> lookups_{};
};

class DatabaseTable {
 public:
  explicit DatabaseTable(const PdbHeuristic& heuristic) {
    std::ranges::transform(heuristic.lookups(), words_.begin(), [](auto& each) { return words_of(*each.database); });
  }

  [[nodiscard, SLIDESTAR_AVX2]] Quads of(Lanes lookups) const {
    Lanes offsets = lookups * sizeof(DatabaseWords);
    spill(offsets);
    return transposed(
        load_quads([&](int lane) { return reinterpret_cast<const std::byte*>(&words_) + offsets[lane]; }));
  }

 private:
  alignas(16) std::array<DatabaseWords, kMaxLookups> words_{};
};

}  // namespace avx2

namespace avx512 {

/// A node's tail, its last four vectors, holds all its locations, so that a few permutations reach any of them.
class PartitionLayout : public WideLayout {
 public:
  static constexpr std::size_t kMostLookups = sizeof(Quads) / sizeof(Location);

  using WideLayout::WideLayout;

  static bool suits(const PdbHeuristic& heuristic) {
    return heuristic.lookups().size() <= kMostLookups && node_bytes_for(heuristic) >= sizeof(Quads);
  }

  /// The first word of a location, counted from the start of the tail.
  [[nodiscard]] int word_of(int lookup) const {
    return static_cast<int>(sizeof(Node) + lookup * sizeof(Location) + sizeof(Quads) - node_bytes()) / 4;
  }

  [[nodiscard, SLIDESTAR_AVX512]] Quads tail_of(const void* node) const {
    const std::byte* const tail = static_cast<const std::byte*>(node) + node_bytes() - sizeof(Quads);
    return {load_words(tail), load_words(tail + sizeof(Lanes)), load_words(tail + 2 * sizeof(Lanes)),
            load_words(tail + 3 * sizeof(Lanes))};
  }

  [[SLIDESTAR_AVX512]] void copy_with_tail(const void* from, const Quads& tail, void* to) const {
    std::memcpy(to, from, sizeof(Node));
    std::byte* const start = static_cast<std::byte*>(to) + node_bytes() - sizeof(Quads);
#pragma GCC unroll 4
    for (std::size_t i = 0; i < tail.size(); ++i) std::memcpy(start + i * sizeof(Lanes), &tail[i], sizeof(Lanes));
  }

  [[SLIDESTAR_AVX512]] void copy(const void* from, void* to) const { copy_with_tail(from, tail_of(from), to); }
};

/// Each lane gets word `which` of the 32 in `low` and `high`.
[[SLIDESTAR_AVX512]] inline Lanes pick_lanes(Lanes low, Lanes high, Lanes which) {
  return as<Lanes>(_mm512_permutex2var_epi32(as<__m512i>(low), as<__m512i>(which), as<__m512i>(high)));
}

[[SLIDESTAR_AVX512]] inline std::array<PartitionLanes, 2> halves_of(Lanes lanes) {
  return {as<PartitionLanes>(_mm512_castsi512_si256(as<__m512i>(lanes))),
          as<PartitionLanes>(_mm512_extracti64x4_epi64(as<__m512i>(lanes), 1))};
}

struct alignas(64) PassedCells {
  PassedCells() = default;
  explicit PassedCells(const OperatorImages& images) {
    for (int word = 0; word < kLanes; ++word) {
      const std::uint8_t* const pair = &images[word % 8].passed[word / 8 * 2];
      pairs[word] = pair[0] | pair[1] << 16;
    }
  }

  Lanes pairs{};  ///< By symmetry: the first two cells, in 16 bits each. Then the same for the last two.
};

class alignas(64) TileLanes {
 public:
  TileLanes() = default;
  TileLanes(const PdbHeuristic& heuristic, const PartitionLayout& layout, int tile) {
    for (int word = 0; word < kLanes; ++word) new_words_[word].fill(word);
    for (int lane = 0; lane < kMaxPartitions; ++lane) {
      const int index = lookup_in_lane(heuristic, tile, lane);
      const Lookup& lookup = heuristic.lookups()[index];
      for (const int half : {0, 1}) {
        const int place = lane + half * kMaxPartitions;
        const int word = layout.word_of(index) + half;
        symmetries_[place] = index_of(lookup.symmetry) + half * kMaxPartitions;
        words_[place] = word % (2 * kLanes) | word / (2 * kLanes) << 31;
        if (lane < layout.partitions()) new_words_[word % kLanes][word / kLanes] = kLanes + place;
      }
      for (const int passed : cells_of(lookup.group)) {
        const int code =
            std::ranges::find(kGains, rank_gain(lookup.number[tile], lookup.number[passed])) - kGains.begin();
        gain_codes_[lane / 4][passed] |= code << lane % 4 * 4;
      }
    }
  }

  [[nodiscard, SLIDESTAR_AVX512]] PartitionLanes symmetries() const {
    return as<PartitionLanes>(_mm512_castsi512_si256(as<__m512i>(symmetries_)));
  }

  [[SLIDESTAR_AVX512]] LocationLanes read(const PartitionLayout& layout, WideLayout::Node& node) const {
    const Quads tail = layout.tail_of(&node);
    const Lanes early = pick_lanes(tail[0], tail[1], words_);
    const Lanes late = pick_lanes(tail[2], tail[3], words_);
    const auto [low, high] = halves_of(as<SignedLanes>(words_) < 0 ? late : early);
    return {low, high};
  }

  /// Looks up all four passed cells of all partitions at once, in 16 bits each.
  [[nodiscard, SLIDESTAR_AVX512]] PartitionLanes gain(const WideLayout::Node& node, const PassedCells& passed) const {
    const Lanes lane = load_words(kLaneNumbers.data()) % kMaxPartitions;
    constexpr std::uint32_t kInBothHalves = 0x1'0001;
    const __m512i board = _mm512_cvtepu8_epi16(_mm256_loadu_si256(reinterpret_cast<const __m256i*>(&node.tiles)));
    // The tiles on the passed cells, as each partition's symmetry sees them.
    const __m512i tiles = _mm512_permutexvar_epi16(as<__m512i>(pick_lanes(passed.pairs, symmetries_)), board);
    // A tile's entry has the codes of four partitions, and the shift brings the lane's own to the bottom.
    const __m512i of_four_lanes = _mm512_permutex2var_epi16(_mm512_load_si512(&gain_codes_[0]),
                                                            tiles | as<__m512i>(lane / 4 * 32 * kInBothHalves),
                                                            _mm512_load_si512(&gain_codes_[1]));
    const __m512i codes = _mm512_srlv_epi16(of_four_lanes, as<__m512i>(lane % 4 * 4 * kInBothHalves));
    const __m512i gains = _mm512_permutexvar_epi16(codes, _mm512_loadu_si512(&kGains));
    // A multiply-add by ones sums each pair of cells, and widens the sums to 32 bits.
    const auto [first_two, last_two] = halves_of(as<Lanes>(_mm512_madd_epi16(gains, _mm512_set1_epi16(1))));
    return first_two + last_two;
  }

  [[SLIDESTAR_AVX512]] void write(const PartitionLayout& layout, const WideLayout::Node& parent,
                                  const LocationLanes& locations, WideLayout::Node& child) const {
    const Lanes fresh = joined(locations.occupied, locations.rank_and_value);
    Quads tail = layout.tail_of(&parent);
#pragma GCC unroll 4
    for (std::size_t i = 0; i < tail.size(); ++i)
      tail[i] = pick_lanes(tail[i], fresh, load_words(&new_words_) >> 8 * i);
    layout.copy_with_tail(&parent, tail, &child);
  }

 private:
  // Every gain in rank, by a code of four bits. A permutation reads five, so the list repeats.
  static constexpr auto kGains = [] {
    std::array<std::int16_t, 32> gains{};
    for (int code = 0; code < 32; ++code)
      gains[code] = code % 8 == 0 ? 0 : (code / 8 % 2 == 0 ? 1 : -1) * kFactorial[code % 8];
    return gains;
  }();

  Lanes symmetries_{};  // as indexes into PassedCells::pairs
  Lanes words_{};       // of the four vectors: the index in a pair of them, and in the top bit which pair
  // By a word of a vector, and then by the vector: that word itself, or from kLanes on a word of the new locations.
  std::array<std::array<std::uint8_t, 4>, kLanes> new_words_{};
  std::array<std::array<std::uint16_t, 32>, 2> gain_codes_{};  // for four lanes each, by the tile that is passed
};

class DatabaseTable {
 public:
  explicit DatabaseTable(const PdbHeuristic& heuristic) {
    for (std::size_t lookup = 0; lookup < heuristic.lookups().size(); ++lookup) {
      const DatabaseWords words = words_of(*heuristic.lookups()[lookup].database);
      for (std::size_t word = 0; word < words.size(); ++word) columns_[word][lookup] = words[word];
    }
  }

  [[nodiscard, SLIDESTAR_AVX512]] Quads of(Lanes lookups) const {
    Quads words;
#pragma GCC unroll 4
    for (std::size_t word = 0; word < words.size(); ++word) {
      words[word] = pick_lanes(load_words(&columns_[word][0]), load_words(&columns_[word][kLanes]), lookups);
    }
    return words;
  }

 private:
  alignas(64) std::array<std::array<std::uint32_t, PartitionLayout::kMostLookups>, 4> columns_{};
};

}  // namespace avx512
}  // namespace slidestar
