// The evaluator (see node_batch.h) for 15-puzzles with 7-8 databases. Included once for each instruction set: see
// portable_lanes.h.

class EdgeVectorEvaluator {
 public:
  using Layout = CompactLayout;
  using Node = Layout::Node;

  struct Scratch {
    LookupBatch lookups;
    std::array<Column, 4> locations;  // the children's, not transposed into words
    // Two words of a node: first the parent's, then the child's.
    Column values;
    Column f_and_depth;
  };

  EdgeVectorEvaluator(const PdbHeuristic& heuristic, const Transitions& /*transitions*/, const CohortIndexes& cohorts)
      : tables_(heuristic, cohorts), layout_(heuristic, cohorts) {}

  [[nodiscard]] const Layout& layout() const { return layout_; }
  [[nodiscard]] const LookupTables& tables() const { return tables_; }

  [[SLIDESTAR_TARGET]] int filter(Edges& edges, int bound, Scratch& scratch, EdgeNumbers& within_bound) const {
    const std::size_t count = edges.count;
    if (count == 0) return 0;
    const Lanes filling = Lanes{} + edges.first_bits();  // Unused lanes need valid addresses too.
    std::memcpy(&edges.list[count], &filling, sizeof filling);
    for (std::size_t first = 0; first < count; first += kLanes) move_tiles(edges, first, scratch);
    scratch.lookups.request(tables_, count);

    std::size_t kept = 0;
    for (std::size_t first = 0; first < count; first += kLanes) {
      const unsigned within = lanes_within_bound(first, bound, scratch) & first_lanes(count - first);
#pragma GCC unroll 2
      for (int lane = 0; lane < kLanes; lane += 8) {
        const std::uint8_t eight = within >> lane;
        const std::uint64_t numbers = kSetBits[eight] + (first + lane) * 0x0101'0101'0101'0101;
        std::memcpy(&within_bound[kept], &numbers, sizeof numbers);
        kept += std::popcount(eight);
      }
    }
    return static_cast<int>(kept);
  }

  [[SLIDESTAR_TARGET]] static void write_child(const Scratch& scratch, std::size_t edge, std::size_t op,
                                               const Node& parent, Node& child) {
    constexpr std::size_t kFirstHalf = offsetof(Node, values);
    const auto tiles = portable::pick_bytes(portable::repeated(&parent.tiles), portable::repeated(&kSlides[op]));
    std::memcpy(&child.tiles, &tiles, sizeof tiles);
    std::memcpy(&child.locations, &scratch.locations[edge % 4][edge / 4 * 4], sizeof child.locations);
    copy_node(&parent.values, &child.values, sizeof(Node) - kFirstHalf);
    std::memcpy(&child.values, &scratch.values[edge], sizeof child.values);
    std::memcpy(reinterpret_cast<std::byte*>(&child) + offsetof(Node, f), &scratch.f_and_depth[edge],
                sizeof(std::uint32_t));
  }

 private:
  static_assert(offsetof(Node, f) == offsetof(Node, values) + 4 && offsetof(Node, depth) == offsetof(Node, f) + 2);

  // By operator: the cells from which the child's tiles come.
  static constexpr auto kSlides = [] {
    std::array<ByteTable, 4 * Layout::kCells> slides{};
    for (int op = 0; op < 4 * Layout::kCells; ++op) {
      slides[op] = ByteTable::of([](int byte) { return byte; });
      const int from = neighbour(LookupTables::kSize, op / 4, kMoves[op % 4]);
      if (from != kNoCell) std::swap(slides[op][op / 4], slides[op][from]);
    }
    return slides;
  }();

  // A byte for each cell, not transposed into words.
  struct alignas(sizeof(Lanes)) Boards {
    Quads quads;

    [[nodiscard, SLIDESTAR_TARGET]] ByteLanes tiles_on(ByteLanes cells) const {
      const Lanes place = load_words(kLaneNumbers.data()) % 4;
      Lanes tiles{};
#pragma GCC unroll 4
      for (int i = 0; i < 4; ++i) tiles = place == i ? as<Lanes>(pick_bytes(as<ByteLanes>(quads[i]), cells)) : tiles;
      return as<ByteLanes>(tiles);
    }
  };

  [[SLIDESTAR_TARGET]] void move_tiles(const Edges& edges, std::size_t first, Scratch& scratch) const {
    const auto parent = [&](int lane) { return &edges.parent_of<Node>(first + lane); };
    const Boards boards{load_quads([&](int lane) { return &parent(lane)->tiles; })};
    const Quads rest = transposed(load_quads([&](int lane) { return &parent(lane)->values; }));
    Quads locations = transposed(load_quads([&](int lane) { return &parent(lane)->locations; }));
    scratch.values.lanes(first) = rest[0];
    scratch.f_and_depth.lanes(first) = rest[1];
    const ByteLanes op = spread<offsetof(Edge, op)>(load_words(&edges.list[first]));
    scratch.lookups.move_tiles(tables_, first, op, boards, locations);
    const Quads by_edge = transposed(locations);
#pragma GCC unroll 4
    for (int i = 0; i < 4; ++i) scratch.locations[i].lanes(first) = by_edge[i];
  }

  [[SLIDESTAR_TARGET]] static unsigned lanes_within_bound(std::size_t first, int bound, Scratch& scratch) {
    const Lanes values = scratch.lookups.next_values(first, scratch.values.lanes(first));
    const Lanes rest = (scratch.f_and_depth.lanes(first) >> 16) + 1;  // The depth, and a byte of the path.
    const Lanes depth = rest % 256;
    const Lanes sums = LookupBatch::sums(values);
    scratch.values.lanes(first) = values;
    scratch.f_and_depth.lanes(first) = (sums % 256 + depth) | ((sums >> 16) + depth) << 8 | rest << 16;
    return ~LookupBatch::exceeding(values, bound - depth);
  }

  LookupTables tables_;
  Layout layout_;
};
