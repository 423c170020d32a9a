// The evaluator (see node_batch.h) for 15-puzzles with 7-8 databases. It takes eight edges at once, one in each lane of
// an AVX2 vector.
//
// It needs two partitions, the second of which is looked up on the transposed board. Every move then goes along a row
// in one of them, where the rank stays the same, and along a column in the other.
#pragma once

#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <cstring>

#include "pdb/kernel/edges.h"
#include "pdb/kernel/node_layouts.h"
#include "pdb/kernel/x86/lanes.h"

namespace slidestar {

class alignas(32) EdgeVectorEvaluator {
 public:
  using Layout = CompactLayout;
  using Node = Layout::Node;

  /// A number for each edge.
  struct alignas(32) Column : std::array<std::uint32_t, kMaxEdges> {
    [[nodiscard]] Lanes& lanes(std::size_t first) { return reinterpret_cast<Lanes&>((*this)[first]); }
  };

  struct PartitionScratch {
    Column lookup;
    Column location;  // the child's
    Column blank;     // the database's cell
    Column cohort;    // holds the occupied cells until request_entries() writes the cohort
    std::array<WordAddresses, kMaxEdges / kLanes> words;
  };

  struct Scratch {
    std::array<PartitionScratch, 2> partitions;
    // Two words of a node: first the parent's, then the child's.
    Column values;
    Column f_and_depth;
  };

  static bool suits(const PdbHeuristic& heuristic);

  EdgeVectorEvaluator(const PdbHeuristic& heuristic, const Transitions& transitions, const CohortIndexes& cohorts);

  [[nodiscard]] const Layout& layout() const { return layout_; }

  [[gnu::target("avx2,bmi2")]] int filter(Edges& edges, int bound, Scratch& scratch, EdgeNumbers& within_bound) const {
    const std::size_t count = edges.count;
    if (count == 0) return 0;
    const Lanes filling = Lanes{} + edges.first_bits();  // Unused lanes need valid addresses too.
    std::memcpy(&edges.list[count], &filling, sizeof filling);

    for (std::size_t first = 0; first < count; first += kLanes) move_tiles(edges, first, scratch);
    for (std::size_t first = 0; first < count; first += kLanes) {
      request_entries(0, first, scratch.partitions[0]);
      request_entries(1, first, scratch.partitions[1]);
    }
    std::size_t kept = 0;
    for (std::size_t first = 0; first < count; first += kLanes) {
      const unsigned within = _bzhi_u32(lanes_within_bound(first, bound, scratch), count - first);
      const std::uint64_t numbers = kLaneNumbers[within] + first * 0x0101'0101'0101'0101;
      std::memcpy(&within_bound[kept], &numbers, sizeof numbers);
      kept += std::popcount(within);
    }
    return static_cast<int>(kept);
  }

  [[gnu::target("avx2")]] static void write_child(const Scratch& scratch, std::size_t edge, std::size_t op,
                                                  const Node& parent, Node& child) {
    const auto* const from = reinterpret_cast<const __m256i*>(&parent);
    auto* const to = reinterpret_cast<__m256i*>(&child);
    to[0] = _mm256_shuffle_epi8(from[0], as<__m256i>(kSlides[op].lanes()));
    to[1] = from[1];
    child.location(scratch.partitions[0].lookup[edge]) = scratch.partitions[0].location[edge];
    child.location(scratch.partitions[1].lookup[edge]) = scratch.partitions[1].location[edge];
    std::memcpy(&child.values, &scratch.values[edge], sizeof child.values);
    std::memcpy(reinterpret_cast<std::byte*>(&child) + offsetof(Node, f), &scratch.f_and_depth[edge],
                sizeof(std::uint32_t));
  }

 private:
  static_assert(offsetof(Node, f) == offsetof(Node, values) + 4 && offsetof(Node, depth) == offsetof(Node, f) + 2);
  static constexpr std::uint32_t kOneDeeper = 1 << 16;
  static constexpr Size kSize{4, 4};
  static constexpr int kCodesInLookup = 16;

  // By lane mask: the indexes of its set bits, one in each byte.
  static constexpr auto kLaneNumbers = [] {
    std::array<std::uint64_t, 1 << kLanes> numbers{};
    for (unsigned bits = 1; bits < numbers.size(); ++bits) {
      numbers[bits] = numbers[bits & (bits - 1)] << 8 | std::countr_zero(bits);
    }
    return numbers;
  }();

  // By operator: exchanges two of a node's tiles, and keeps its locations.
  static constexpr auto kSlides = [] {
    std::array<ByteTable, 4 * Layout::kCells> slides{};
    for (int op = 0; op < 4 * Layout::kCells; ++op) {
      slides[op] = ByteTable::of([](int byte) { return byte; });
      const int from = neighbour(kSize, op / 4, kMoves[op % 4]);
      if (from != kNoCell) std::swap(slides[op].bytes[op / 4], slides[op].bytes[from]);
    }
    return slides;
  }();

  static constexpr auto kOperatorOfLane =
      ByteTable::of([](int byte) { return byte / 4 * sizeof(Edge) + offsetof(Edge, op); });
  static constexpr auto kOffset = ByteTable::of([](int op) { return offset_of(kSize, kMoves[op % 4]); });
  static constexpr auto kIsHorizontal = ByteTable::of([](int op) { return is_vertical(kMoves[op % 4]) ? 0 : -1; });
  static constexpr auto kTransposed = ByteTable::of([](int cell) { return cell % 4 * 4 + cell / 4; });
  static constexpr auto kZeroToThree = ByteTable::of([](int byte) { return byte % 4; });
  static constexpr auto kFactorialLow = ByteTable::of([](int number) { return kFactorial[number % 8] % 256; });
  static constexpr auto kFactorialHigh = ByteTable::of([](int number) { return kFactorial[number % 8] / 256; });

  // For one partition, by tile.
  struct TileCodes {
    ByteTable code;   // kCodesInLookup times the tile's look-up, plus its number in the pattern
    ByteTable flips;  // maps a cell, transposed in the second partition, to the tile's database, by exclusive or
  };

  // A move in one partition. Each lane has the same in all four bytes.
  struct alignas(32) TileMove {
    ByteLanes code;
    ByteLanes flips;
    ByteLanes from;  // the database's cells
    ByteLanes to;
  };

  [[nodiscard, gnu::target("avx2")]] TileMove move_in(int partition, ByteLanes tile, ByteLanes from,
                                                      ByteLanes to) const {
    const ByteLanes flips = tiles_[partition].flips[tile];
    return {tiles_[partition].code[tile], flips, (partition == 0 ? from : kTransposed[from]) ^ flips,
            (partition == 0 ? to : kTransposed[to]) ^ flips};
  }

  // The change of rank in the partition that sees the move as vertical: 1 in lanes with `in_second`, else 0.
  [[nodiscard, gnu::target("avx2")]] Lanes column_gain(const Quads& boards, ByteLanes in_second, const TileMove& first,
                                                       const TileMove& second) const {
    const ByteLanes from = select(in_second, second.from, first.from);
    const ByteLanes to = select(in_second, second.to, first.to);
    // The first of these four cells holds the tile itself or the blank, and adds nothing.
    const ByteLanes run = (from < to ? from : to) + kZeroToThree.lanes();
    const ByteLanes tiles = pick_bytes(boards, select(in_second, kTransposed[run ^ second.flips], run ^ first.flips));
    const ByteLanes passed = select(in_second, tiles_[1].code[tiles], tiles_[0].code[tiles]);
    const ByteLanes moved = select(in_second, second.code, first.code);

    // Passing a tile of the same pattern is worth the factorial of the greater number: see rank_gain().
    const ByteLanes greater = passed > moved ? passed : moved;
    const ByteLanes in_pattern = ((passed ^ moved) < kCodesInLookup) & 1;
    const ByteLanes signs = times_sign(times_sign(in_pattern, passed - moved), to - from);
    return dot_bytes(kFactorialLow[greater], signs) + 256 * dot_bytes(kFactorialHigh[greater], signs);
  }

  // Works out each child's occupied cells and rank, and prefetches the cohort index's record for those cells.
  [[gnu::target("avx2")]] void move_tiles(const Edges& edges, std::size_t first, Scratch& scratch) const {
    const auto parent = [&](int lane) { return &edges.parent_of<Node>(first + lane); };
    const auto [values, f_and_depth] = load_lane_pairs([&](int lane) { return &parent(lane)->values; });
    scratch.values.lanes(first) = values;
    scratch.f_and_depth.lanes(first) = f_and_depth + kOneDeeper;
    const Quads boards = load_quads([&](int lane) { return &parent(lane)->tiles; });

    const auto listed = as<ByteLanes>(_mm256_load_si256(reinterpret_cast<const __m256i*>(&edges.list[first])));
    const ByteLanes op = pick_bytes(listed, kOperatorOfLane.lanes());
    const ByteLanes to = as<ByteLanes>(as<Lanes>(op) >> 2) & 15;
    const ByteLanes from = to + kOffset[op];
    const ByteLanes is_horizontal = kIsHorizontal[op];
    const ByteLanes tile = pick_bytes(boards, from);
    const std::array moves = {move_in(0, tile, from, to), move_in(1, tile, from, to)};
    const Lanes gain = column_gain(boards, is_horizontal, moves[0], moves[1]) << Layout::kRankShift;
    const auto locations = words_of(load_quads([&](int lane) { return &parent(lane)->locations; }));

#pragma GCC unroll 2
    for (int partition = 0; partition < 2; ++partition) {
      const TileMove& move = moves[partition];
      const Lanes blank = as<Lanes>(move.from) >> 24;
      const Lanes moved_cells = (Lanes{} + 1) << blank | (Lanes{} + 1) << (as<Lanes>(move.to) >> 24);
      const Lanes in_odd_lookup = as<Lanes>(move.code) << 3;  // The look-up's last bit, at the top of each byte.
      const Lanes before = select(in_odd_lookup, locations[2 * partition + 1], locations[2 * partition]);
      const Lanes location =
          (before ^ moved_cells) + (gain & as<Lanes>(partition == 1 ? is_horizontal : ~is_horizontal));
      PartitionScratch& own = scratch.partitions[partition];
      own.lookup.lanes(first) = as<Lanes>(move.code) >> 28;
      own.location.lanes(first) = location;
      own.blank.lanes(first) = blank;
      own.cohort.lanes(first) = location % cell_bit(Layout::kRankShift);
      spill(own.cohort.lanes(first));
      const Layout::Set* const sets = sets_;
#pragma GCC unroll 8
      for (int lane = 0; lane < kLanes; ++lane) __builtin_prefetch(&sets[own.cohort[first + lane]]);
    }
  }

  [[gnu::target("avx2")]] void request_entries(int partition, std::size_t first, PartitionScratch& own) const {
    const Layout::Set* const sets = sets_;
    const auto [top, bottom] = load_lane_pairs([&](int lane) { return &sets[own.cohort[first + lane]]; });
    // Set::cohort(), in each lane. A shift by 32 or more gives 0, so only the blank's half of the board counts.
    const Lanes blank = own.blank.lanes(first);
    const Lanes region = (shift_right(top % 0x10000, 2 * blank) & 3) | (shift_right(bottom, 4 * blank - 32) & 15);
    const Lanes cohort = (top >> 16) + region;
    own.cohort.lanes(first) = cohort;

    const Lanes lookup = own.lookup.lanes(first);
    const Lanes word = (own.location.lanes(first) >> Layout::kRankShift) * pick_lanes(row_words_, lookup) + cohort / 32;
    own.words[first / kLanes].request(
        WordAddresses::either(lookup, payloads_[2 * partition + 1], payloads_[2 * partition]), word);
  }

  [[gnu::target("avx2")]] static unsigned lanes_within_bound(std::size_t first, int bound, Scratch& scratch) {
    Lanes values = scratch.values.lanes(first);
    Lanes f_and_depth = scratch.f_and_depth.lanes(first);
#pragma GCC unroll 2
    for (int partition = 0; partition < 2; ++partition) {
      PartitionScratch& own = scratch.partitions[partition];
      const Lanes shift = 8 * own.lookup.lanes(first);
      const Lanes rise = 2 * steps_up(values >> shift, own.words[first / kLanes].load(), own.cohort.lanes(first));
      values += (rise - 1) << shift;
      f_and_depth += rise << (8 * partition);
    }
    scratch.values.lanes(first) = values;
    scratch.f_and_depth.lanes(first) = f_and_depth;
    const auto exceeds = as<Lanes>(as<ByteLanes>(f_and_depth) > static_cast<std::int8_t>(bound));
    return lane_bits(exceeds % kOneDeeper == 0);
  }

  std::array<TileCodes, 2> tiles_{};
  Lanes row_words_{};                    // by look-up
  std::array<LongLanes, 4> payloads_{};  // by look-up, in every lane
  Layout layout_;
  const Layout::Set* sets_;
};

}  // namespace slidestar
