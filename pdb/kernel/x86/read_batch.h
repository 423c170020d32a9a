// One round of PartitionVectorEvaluator's reads: a dense list of look-ups from many edges, which are taken a vector at
// a time. Included once for each instruction set: see vector/portable_lanes.h.

class ReadBatch {
 public:
  // A look-up is a location of the WideLayout, with two more fields in its spare bits.
  static constexpr int kRegionShift = kMaxPdbCells;  ///< In the low word: the blank's PackedCohorts::region_shift().
  static constexpr int kLookupShift = 16;            ///< In the high word: the index of the look-up.
  static constexpr int kValueShift = 24;             ///< The parent's value.

  /// Puts the chosen lanes after the first `count` look-ups, and returns the new count.
  [[SLIDESTAR_TARGET]] std::size_t add(std::size_t count, const LocationLanes& locations, unsigned lanes) {
    const PartitionLanes occupied = avx2::compress(locations.occupied, lanes);
    const PartitionLanes rank_and_value = avx2::compress(locations.rank_and_value, lanes);
    std::memcpy(&occupied_[count], &occupied, sizeof occupied);
    std::memcpy(&rank_and_value_[count], &rank_and_value, sizeof rank_and_value);
    return count + std::popcount(lanes);
  }

  [[SLIDESTAR_TARGET]] void read(std::size_t count, const DatabaseTable& databases, PackedCohorts::Index cohorts) {
    if (count == 0) return;
    for (std::uint32_t* const words : {occupied_.data(), rank_and_value_.data()}) {
      const Lanes filling = Lanes{} + words[0];  // Unused lanes need valid addresses too.
      std::memcpy(words + count, &filling, sizeof filling);
    }
    const std::span vectors(vectors_.data(), (count + kLanes - 1) / kLanes);
    for (std::size_t first = 0; Vector & vector : vectors)
      find_rows(databases, std::exchange(first, first + kLanes), vector);
    for (Vector& vector : vectors) request_sets(cohorts, vector);
    for (Vector& vector : vectors) find_entries(vector);
    // A prefetch that misses the TLB holds up the instructions behind it. Only in a dense run do such misses overlap.
    for (const Vector& vector : vectors) vector.words.prefetch();
    for (std::uint8_t* bits = rises_.data(); const Vector& vector : vectors) {
      const unsigned rises = negative_lanes(shift_left(vector.words.load(), vector.shift) ^ vector.bit_of_a_fall);
      std::memcpy(std::exchange(bits, bits + kLanes / 8), &rises, kLanes / 8);
    }
  }

  /// After read(): whether the value rises, in a bit for each of at least eight look-ups.
  [[nodiscard]] unsigned rises_from(std::size_t first) const {
    std::uint16_t bits;
    std::memcpy(&bits, &rises_[first / 8], sizeof bits);
    return bits >> first % 8;
  }

 private:
  static constexpr std::size_t kMostReads = kMaxEdges * kMaxPartitions;

  struct alignas(sizeof(Lanes)) Vector {
    WordAddresses words;  // first the payloads, then the entries' words
    std::array<const std::uint64_t*, kLanes> sets;
    Lanes row;   // in words
    Lanes high;  // the arguments of PackedCohorts::Index::set()
    Lanes low;
    Lanes shift;          // first that of the region, then the one that brings the entry to the top of its word
    Lanes bit_of_a_fall;  // at the top: see is_step_up()
  };

  [[SLIDESTAR_TARGET]] void find_rows(const DatabaseTable& databases, std::size_t first, Vector& vector) const {
    const Lanes occupied = load_words(&occupied_[first]);
    const Lanes rank_and_value = load_words(&rank_and_value_[first]);
    const auto [payload_low, payload_high, row_words, start] = databases.of((rank_and_value >> kLookupShift) % 256);
    vector.words = WordAddresses::of(payload_low, payload_high);
    vector.row = rank_and_value % (1U << kLookupShift) * row_words;
    vector.high = (occupied % cell_bit(kRegionShift) >> Cohorts::kLowBits) + start;
    vector.low = occupied % cell_bit(Cohorts::kLowBits);
    vector.shift = occupied >> kRegionShift;
    vector.bit_of_a_fall = ((rank_and_value >> kValueShift) - 1) << 30;
  }

  // The index outgrows the second-level cache, and prefetches overlap far more misses than loads do.
  [[SLIDESTAR_TARGET]] static void request_sets(PackedCohorts::Index cohorts, Vector& vector) {
#pragma GCC unroll 16
    for (int lane = 0; lane < kLanes; ++lane) {
      vector.sets[lane] = cohorts.set(vector.high[lane], vector.low[lane]);
      __builtin_prefetch(vector.sets[lane]);
    }
  }

  [[SLIDESTAR_TARGET]] static void find_entries(Vector& vector) {
    const auto [low, high] = load_lane_pairs([&](int lane) { return vector.sets[lane]; });
    const Lanes region =
        (((vector.shift & 32) == 0 ? low : high) >> vector.shift % 32) % (1U << PackedCohorts::kRegionBits);
    const Lanes cohort = (high >> (PackedCohorts::kCohortShift - 32)) + region;
    vector.words.set(vector.words, vector.row + cohort / 32);
    vector.shift = ~cohort % 32;
  }

  alignas(64) std::array<std::uint32_t, kMostReads + kLanes> occupied_;
  alignas(64) std::array<std::uint32_t, kMostReads + kLanes> rank_and_value_;
  std::array<Vector, kMostReads / kLanes> vectors_;
  std::array<std::uint8_t, kMostReads / 8 + 2> rises_;
};
