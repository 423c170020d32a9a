// The evaluator (see node_batch.h) for up to eight partitions, with one in each lane of a vector. Included once for
// each instruction set: see vector/portable_lanes.h.
//
// It reads in two rounds. Only a partition that is at the bound can cut a move off, so those come first, and the others
// are read only for the moves that survive. A move of a tile away from its home nearly always raises f, so its first
// round has only one partition. Partitions that share the tile's group share a read.

class PartitionVectorEvaluator {
  struct TileInfo;

 public:
  using Layout = PartitionLayout;
  using Node = Layout::Node;

  struct alignas(32) EdgeScratch {
    const TileInfo* info;
    std::uint64_t f;      // first the parent's, then the child's
    std::uint32_t first;  // of its reads in this round
    std::uint32_t lanes;  // a bit for each that it reads in this round
  };

  struct Scratch {
    std::array<LocationLanes, kMaxEdges> locations;  // first as ReadBatch takes them, then the child's
    std::array<EdgeScratch, kMaxEdges> edges;
    ReadBatch reads;
  };

  static bool suits(const PdbHeuristic& heuristic) {
    const auto is_packed = [](const Lookup& lookup) {
      return std::popcount(lookup.group) <= PackedCohorts::kMostTiles;
    };
    return Layout::suits(heuristic) && std::ranges::all_of(heuristic.lookups(), is_packed);
  }

  PartitionVectorEvaluator(const PdbHeuristic& heuristic, const Transitions& transitions, const CohortIndexes& cohorts)
      : layout_(heuristic, cohorts), cohorts_(cohorts.packed().index()), databases_(heuristic) {
    for (const int tile : cells_of(all_tiles(heuristic.puzzle()))) add_tile(heuristic, tile);
    add_operators(heuristic, transitions);
  }

  [[nodiscard]] const Layout& layout() const { return layout_; }

  [[SLIDESTAR_TARGET]] int filter(const Edges& edges, int bound, Scratch& scratch, EdgeNumbers& within_bound) const {
    const __m128i bounds = _mm_set1_epi8(static_cast<char>(bound));
    const std::size_t count = edges.count;
    scratch.reads.read(move_tiles(edges, bounds, scratch), databases_, cohorts_);
    std::size_t left = 0;
    for (std::size_t edge = 0; edge < count; ++edge) {
      const EdgeScratch& own = scratch.edges[edge];
      within_bound[left] = edge;
      left += _bzhi_u32(scratch.reads.rises_from(own.first), std::popcount(own.lanes)) == 0;
    }

    const std::span survivors(within_bound.data(), left);
    std::size_t reads = 0;
    for (const std::size_t edge : survivors) {
      EdgeScratch& own = scratch.edges[edge];
      own.first = reads;
      own.lanes ^= own.info->reading_lanes;
      reads = scratch.reads.add(reads, scratch.locations[edge], own.lanes);
    }
    scratch.reads.read(reads, databases_, cohorts_);
    std::size_t kept = 0;
    for (const std::size_t edge : survivors) {
      const __m128i f = step_values(scratch, edge);
      within_bound[kept] = edge;
      kept += _mm_cvtsi128_si64(_mm_subs_epu8(f, bounds)) == 0;
    }
    return static_cast<int>(kept);
  }

  [[SLIDESTAR_TARGET]] void write_child(const Scratch& scratch, std::size_t edge, std::size_t op, const Node& parent,
                                        Node& child) const {
    const EdgeScratch& own = scratch.edges[edge];
    own.info->lanes.write(Layout(layout_), parent, scratch.locations[edge], child);
    slide_tile(parent, op, operators_[op].tile_cell, child);
    child.f = std::bit_cast<decltype(child.f)>(own.f);
  }

 private:
  using LaneBytes = std::array<std::uint8_t, kMaxPartitions>;

  // By a set of lanes: for each of them, a bit that tells its place among them.
  static constexpr auto kPlaceBits = [] {
    std::array<LaneBytes, 1 << kMaxPartitions> bits{};
    for (unsigned lanes = 0; lanes < bits.size(); ++lanes) {
      for (unsigned left = lanes, bit = 1; left != 0; left &= left - 1, bit *= 2)
        bits[lanes][std::countr_zero(left)] = bit;
    }
    return bits;
  }();

  struct alignas(128) TileInfo {
    TileLanes lanes;
    PartitionLanes lookup_bits;  // as ReadBatch takes them
    ByteTable readers;           // by lane: the first lane with the same group, or -1 beyond the last partition
    unsigned reading_lanes;      // a bit for each reader
  };

  struct alignas(128) OperatorInfo {
    PassedCells passed;
    // By symmetry: the tile's two cells, the blank's region as ReadBatch takes it, and in the top bit whether the tile
    // moves back in the database's order.
    PartitionLanes moved;
    std::array<std::int8_t, kMaxPdbCells> is_homeward;  // by tile: -1 or 0
    std::uint8_t tile_cell;
  };

  void add_tile(const PdbHeuristic& heuristic, int tile) {
    const auto group_in = [&](int lane) { return heuristic.lookups()[heuristic.lookup_of(lane, tile)].group; };
    TileInfo& info = tiles_[tile];
    info.lanes = TileLanes(heuristic, layout_, tile);
    info.readers.fill(-1);
    for (int lane = 0; lane < layout_.partitions(); ++lane) {
      int reader = 0;
      while (group_in(reader) != group_in(lane)) ++reader;
      info.readers[lane] = static_cast<std::int8_t>(reader);
      info.reading_lanes |= 1U << reader;
      info.lookup_bits[lane] = heuristic.lookup_of(lane, tile) << ReadBatch::kLookupShift;
    }
  }

  void add_operators(const PdbHeuristic& heuristic, const Transitions& transitions) {
    const Size size = heuristic.puzzle().size;
    std::array<std::optional<PdbOperators>, kSymmetries.size()> by_symmetry;
    for (const Lookup& lookup : heuristic.lookups()) {
      if (auto& seen = by_symmetry[index_of(lookup.symmetry)]; !seen) seen = pdb_operators(size, lookup);
    }
    for (int op = 0; op < 4 * size.cells(); ++op) {
      OperatorInfo& info = operators_[op];
      OperatorImages images;
      for (std::size_t symmetry = 0; symmetry < images.size(); ++symmetry) {
        if (!by_symmetry[symmetry]) continue;
        const PdbOperator& image = images[symmetry] = (*by_symmetry[symmetry])[op];
        info.moved[symmetry] = image.moved_cells |
                               PackedCohorts::region_shift(size, image.blank) << ReadBatch::kRegionShift |
                               (image.sign < 0 ? 1U << 31 : 0);
      }
      info.passed = PassedCells(images);
      info.tile_cell = transitions.tile_cell[op];
      for (int tile = 0; tile < size.cells(); ++tile) {
        info.is_homeward[tile] = cell_distance(size, op / 4, tile) < cell_distance(size, info.tile_cell, tile) ? -1 : 0;
      }
    }
  }

  // Works out each child's occupied cells and ranks, and lists the reads of the first round. Returns their count.
  [[SLIDESTAR_TARGET]] std::size_t move_tiles(const Edges& edges, __m128i bounds, Scratch& scratch) const {
    const Layout layout = layout_;
    std::byte* const parents = edges.parents;
    EdgeScratch* own = scratch.edges.data();
    LocationLanes* stored = scratch.locations.data();
    std::size_t reads = 0;
    for (const Edge& edge : std::span(edges.list).first(edges.count)) {
      Node& parent = *reinterpret_cast<Node*>(parents + edge.parent);
      const OperatorInfo& op = operators_[edge.op];
      const std::size_t tile = parent.tiles[op.tile_cell];
      const TileInfo& info = tiles_[tile];
      const auto f = std::bit_cast<std::uint64_t>(parent.f);
      const unsigned at_bound =
          _mm_movemask_epi8(_mm_cmpeq_epi8(_mm_loadu_si64(&parent.f), bounds)) & info.reading_lanes;
      const unsigned lanes = at_bound & (-at_bound | op.is_homeward[tile]);  // All of those, or only the lowest.

      const PartitionLanes moved = avx2::pick_lanes(op.moved, info.lanes.symmetries());
      const auto gain =
          as<PartitionLanes>(_mm256_sign_epi32(as<__m256i>(info.lanes.gain(parent, op.passed)), as<__m256i>(moved)));
      LocationLanes locations = info.lanes.read(layout, parent);
      locations.occupied ^= moved;
      locations.rank_and_value += gain + info.lookup_bits;
      stored->occupied = locations.occupied;
      stored++->rank_and_value = locations.rank_and_value;
      own->info = &info;
      own->f = f;
      own->first = reads;
      own++->lanes = lanes;
      reads = scratch.reads.add(reads, locations, lanes);
    }
    return reads;
  }

  // After the second round: completes a child's locations, and returns its f. In the first round, all values fell.
  [[SLIDESTAR_TARGET]] static __m128i step_values(Scratch& scratch, std::size_t edge) {
    EdgeScratch& own = scratch.edges[edge];
    const TileInfo& info = *own.info;
    const __m128i places = _mm_shuffle_epi8(_mm_loadu_si64(&kPlaceBits[own.lanes]),
                                            _mm_load_si128(reinterpret_cast<const __m128i*>(&info.readers)));
    const __m128i rises = _mm_set1_epi8(static_cast<char>(scratch.reads.rises_from(own.first)));
    const __m128i gain_in_f = _mm_andnot_si128(_mm_cmpeq_epi8(rises & places, _mm_setzero_si128()), _mm_set1_epi8(2));
    LocationLanes& locations = scratch.locations[edge];
    locations.occupied %= cell_bit(ReadBatch::kRegionShift);
    locations.rank_and_value +=
        ((as<PartitionLanes>(_mm256_cvtepu8_epi32(gain_in_f)) - 1) << ReadBatch::kValueShift) - info.lookup_bits;
    const __m128i f = _mm_add_epi8(_mm_loadu_si64(&own.f), gain_in_f);
    _mm_storeu_si64(&own.f, f);
    return f;
  }

  Layout layout_;
  PackedCohorts::Index cohorts_;
  DatabaseTable databases_;
  std::array<TileInfo, kMaxPdbCells> tiles_{};
  std::array<OperatorInfo, kMaxOperators> operators_{};
};
