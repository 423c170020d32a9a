// The look-ups of a batch of edges of 15-puzzles with 7-8 databases, an edge in each lane of a vector. Included once
// for each instruction set: see portable_lanes.h.
//
// The second partition is looked up on the transposed board. Every move therefore goes along a row in one partition,
// where the rank stays the same, and along a column in the other.

/// A word for each edge of a batch.
struct alignas(sizeof(Lanes)) Column : std::array<std::uint32_t, kMaxEdges> {
  [[nodiscard]] Lanes& lanes(std::size_t first) { return reinterpret_cast<Lanes&>((*this)[first]); }
};

/// A move on the board. Each lane has the same in all four bytes.
struct alignas(sizeof(Lanes)) TileMove {
  ByteLanes tile;
  ByteLanes from;
  ByteLanes to;
};

/// Call move_tiles() for each vector of edges, then request(), and then next_values() for each vector.
class LookupBatch {
 public:
  /// Turns the parents' `locations` into the children's. board.tiles_on(cells) gives the tiles on four cells of each
  /// lane's board.
  template <class Board>
  [[SLIDESTAR_TARGET]] TileMove move_tiles(const LookupTables& tables, std::size_t first, ByteLanes op,
                                           const Board& board, Quads& locations) {
    const ByteLanes to = as<ByteLanes>(as<Lanes>(op) >> 2) & 15;
    const ByteLanes from = to + look_up(Tables::kOffset, op & 3);
    const ByteLanes is_horizontal = look_up(Tables::kIsHorizontal, op & 3);
    const TileMove move{board.tiles_on(from), from, to};
    const std::array seen = {seen_in(tables, 0, move), seen_in(tables, 1, move)};
    const Lanes gain = column_gain(tables, board, is_horizontal, seen[0], seen[1]) << CompactLayout::kRankShift;

#pragma GCC unroll 2
    for (int partition = 0; partition < 2; ++partition) {
      const auto in_second = as<Lanes>(seen[partition].code >= Tables::kCodesInLookup);
      const Lanes moved_cells = cell_bits(seen[partition].from, seen[partition].to);
      Lanes& first_location = locations[2 * partition];
      Lanes& second_location = locations[2 * partition + 1];
      const Lanes moved = select(in_second, second_location, first_location) ^ moved_cells;
      const Lanes location = moved + (gain & as<Lanes>(partition == 1 ? is_horizontal : ~is_horizontal));
      first_location = select(in_second, first_location, location);
      second_location = select(in_second, location, second_location);

      const Lanes blank = as<Lanes>(seen[partition].from) >> 24;
      OfPartition& own = partitions_[partition];
      own.in_second.lanes(first) = in_second;
      own.rank.lanes(first) = location >> CompactLayout::kRankShift;
      own.set_half.lanes(first) = 2 * (moved % cell_bit(CompactLayout::kRankShift)) + blank / 8;
      own.shift.lanes(first) = 2 * (blank & 6);
    }
    return move;
  }

  /// Prefetches the entries.
  [[SLIDESTAR_TARGET]] void request(const LookupTables& tables, std::size_t count) {
    for (std::size_t first = 0; first < count; first += kLanes) {
      find_entries(tables, 0, first);
      find_entries(tables, 1, first);
    }
    // A prefetch that misses the TLB holds up the instructions behind it. Only in a dense run do such misses overlap.
    for (std::size_t first = 0; first < count; first += kLanes) {
      partitions_[0].words[first / kLanes].prefetch();
      partitions_[1].words[first / kLanes].prefetch();
    }
  }

  /// The children's values from the parents', a byte for each look-up: PatternDatabase::next_value() for two of the
  /// four.
  [[nodiscard, SLIDESTAR_TARGET]] Lanes next_values(std::size_t first, Lanes values) {
    Lanes changed{};
    Lanes stored_bits{};
#pragma GCC unroll 2
    for (int partition = 0; partition < 2; ++partition) {
      OfPartition& own = partitions_[partition];
      const Lanes entry = shift_left(own.words[first / kLanes].load(), own.shift.lanes(first));
      const std::uint32_t both_bytes = 0xffffU << 16 * partition;
      changed |= (own.in_second.lanes(first) ^ 0x00ff'00ff) & both_bytes;
      stored_bits |= as<Lanes>(as<SignedLanes>(entry) >> 31) & both_bytes;
    }
    const auto before = as<ByteLanes>(values);
    const ByteLanes steps = ((as<ByteLanes>(stored_bits) ^ (before - 1)) & 2) - 1;
    return as<Lanes>(before + (steps & as<ByteLanes>(changed)));
  }

  /// The first partition's sum in byte 0, and the second's in byte 2.
  [[SLIDESTAR_TARGET]] static Lanes sums(Lanes values) { return (values + (values >> 8)) & 0x00ff'00ff; }

  /// A bit for each lane in which a sum is above `most`.
  [[SLIDESTAR_TARGET]] static unsigned exceeding(Lanes values, Lanes most) {
    const Lanes both = sums(values);
    return negative_lanes((most - both % 256) | (most - (both >> 16)));
  }

 private:
  using Tables = LookupTables;

  struct OfPartition {
    Column in_second;  // all ones where the tile belongs to the partition's second look-up
    Column rank;
    Column set_half;
    Column shift;  // brings the region to the top of the set's half, and later the entry to the top of its word
    std::array<WordAddresses, kMaxEdges / kLanes> words;
  };

  // A move as one partition's database sees it.
  struct alignas(sizeof(Lanes)) SeenMove {
    ByteLanes code;
    ByteLanes flips;
    ByteLanes from;
    ByteLanes to;
  };

  // `mask` is all ones or all zeros in each lane.
  [[SLIDESTAR_TARGET]] static Lanes select(Lanes mask, Lanes if_set, Lanes if_clear) {
    return as<SignedLanes>(mask) < 0 ? if_set : if_clear;
  }

  [[SLIDESTAR_TARGET]] static Lanes cell_bits(ByteLanes one, ByteLanes other) {
    const auto high_byte = as<ByteLanes>(Lanes{} + 0x0800);
    return as<Lanes>(look_up(Tables::kBitInLowByte, one ^ high_byte) |
                     look_up(Tables::kBitInLowByte, other ^ high_byte)) %
           0x10000;
  }

  [[SLIDESTAR_TARGET]] static SeenMove seen_in(const Tables& tables, int partition, const TileMove& move) {
    const ByteLanes flips = look_up(tables.partitions[partition].flips, move.tile);
    return {look_up(tables.partitions[partition].codes, move.tile), flips,
            (partition == 0 ? move.from : look_up(Tables::kTransposed, move.from)) ^ flips,
            (partition == 0 ? move.to : look_up(Tables::kTransposed, move.to)) ^ flips};
  }

  // The change of rank in the partition that sees the move as vertical: the second where `in_second` is negative.
  template <class Board>
  [[SLIDESTAR_TARGET]] static Lanes column_gain(const Tables& tables, const Board& board, ByteLanes in_second,
                                                const SeenMove& first, const SeenMove& second) {
    const ByteLanes from = in_second < 0 ? second.from : first.from;
    const ByteLanes to = in_second < 0 ? second.to : first.to;
    // The first of these four cells holds the tile itself or the blank, and adds nothing.
    const ByteLanes run = (from < to ? from : to) + repeated(&Tables::kZeroToThree);
    const ByteLanes tiles =
        board.tiles_on(in_second < 0 ? look_up(Tables::kTransposed, run ^ second.flips) : run ^ first.flips);
    const ByteLanes passed =
        in_second < 0 ? look_up(tables.partitions[1].codes, tiles) : look_up(tables.partitions[0].codes, tiles);
    const ByteLanes moved = in_second < 0 ? second.code : first.code;

    // Passing a tile of the same pattern is worth the factorial of the greater number: see rank_gain().
    const ByteLanes greater = passed > moved ? passed : moved;
    const ByteLanes order = (passed < moved) - (passed > moved);  // A true comparison is -1.
    const ByteLanes signs = (to < from ? -order : order) & ((passed ^ moved) < Tables::kCodesInLookup);
    return dot_bytes(look_up(Tables::kFactorialLow, greater), signs) +
           256 * dot_bytes(look_up(Tables::kFactorialHigh, greater), signs);
  }

  [[SLIDESTAR_TARGET]] void find_entries(const Tables& tables, int partition, std::size_t first) {
    OfPartition& own = partitions_[partition];
    const std::uint32_t* const halves = tables.set_halves;
    const Lanes half = load_lanes([&](int lane) { return &halves[own.set_half[first + lane]]; });
    const Lanes cohort = half % 0x10000 + (shift_left(half, own.shift.lanes(first)) >> 28);  // Set::cohort()
    own.shift.lanes(first) = ~cohort % 32;

    const auto& [codes, flips, row_words, payloads] = tables.partitions[partition];
    const Lanes in_second = own.in_second.lanes(first);
    const Lanes word =
        own.rank.lanes(first) * select(in_second, Lanes{} + row_words[1], Lanes{} + row_words[0]) + cohort / 32;
    own.words[first / kLanes].set(WordAddresses::either(in_second, payloads[1], payloads[0]), word);
  }

  std::array<OfPartition, 2> partitions_;
};
