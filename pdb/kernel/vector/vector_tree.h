// The ShortTree. It makes children and their edges a vector at a time, with no work for a single one. Included once for
// each instruction set: see portable_lanes.h.
//
// The work is cut into short loops, so that the processor overlaps the long chains of several vectors.

class VectorTree final : public ShortTree {
 public:
  VectorTree(const LookupTables& tables, const Transitions& transitions, const CompactLayout::Node& root,
             std::byte* memory)
      : tables_(tables),
        next_state_(transitions.next_state.data()),
        nodes_(*new(memory) Nodes),
        root_state_(root.state_word) {
    nodes_.locations[0] = root.locations;
    Rest& rest = nodes_.rests[0] = {};
    for (int cell = 0; cell < CompactLayout::kCells; ++cell) {
      rest.rows[cell / 8] |= static_cast<std::uint32_t>(root.tiles[cell]) << (cell % 4 * 8 + (cell & 4));
    }
    rest.values = std::bit_cast<std::uint32_t>(root.values);
    rest.link = StateWord::first_successor(root.state_word);
  }

  /// The automaton's states must fit a link.
  static bool suits(const Transitions& transitions) { return transitions.next_state.size() <= 1 << kParentShift; }

  void list_root_edges(Edge*& end) const override {
    for (const Move move : kMoves) {
      *end = (root_state_ & StateWord::kBlankBits) >> (StateWord::kBlankShift - 2) | index_of(move);
      end += (root_state_ >> index_of(move)) & 1;
    }
  }

  [[gnu::flatten, SLIDESTAR_TARGET]] void request(std::span<Edge> batch) override {
    count_ = batch.size();
    const Lanes filling = Lanes{} + batch[0];  // Unused lanes need valid addresses too.
    std::memcpy(batch.data() + batch.size(), &filling, sizeof filling);
    for (std::size_t first = 0; first < batch.size(); first += kLanes) move_tiles(&batch[first], first);
    lookups_.request(tables_, batch.size());
  }

  [[gnu::flatten, SLIDESTAR_TARGET]] Expansion add_children(int bound, Edge*& end_of_new,
                                                            Edge*& end_of_cut_off) override {
    const std::size_t count = count_;
    for (std::size_t first = 0; first < count; first += kLanes) {
      batch_[kValues].lanes(first) = lookups_.next_values(first, batch_[kValues].lanes(first));
    }
    const std::size_t children = keep_within_bound(bound, end_of_cut_off);
    const std::uint32_t* const next_state = next_state_;
    for (std::size_t first = 0; first < children; first += kLanes) {
      batch_[kState].lanes(first) = load_lanes([&](int lane) { return &next_state[batch_[kState][first + lane]]; });
    }

    Edge* end = end_of_new;
    Lanes deepest{};
    for (std::size_t first = 0, size = size_; first < children; first += kLanes) {
      const Lanes depths = write_children(first, children - first, size + first, end);
      deepest = depths > deepest ? depths : deepest;
    }
    end_of_new = end;
    size_ += children;
    return {static_cast<int>(count), static_cast<int>(children), static_cast<int>(greatest_lane(deepest))};
  }

  [[gnu::flatten, SLIDESTAR_TARGET]] void list_by_depth(std::span<const Edge> edges, unsigned least, unsigned limit,
                                                        Edge*& end) const override {
    Edge* listed = end;
    for (std::size_t first = 0; first < edges.size(); first += kLanes) {
      const Lanes words = load_words(&edges[first]);
      const Lanes depth = words >> kDepthShift;
      const unsigned in_range = negative_lanes(~(depth - least) & (depth - limit));
      listed = append_lanes(words, in_range & first_lanes(edges.size() - first), listed);
    }
    end = listed;
  }

  [[nodiscard]] Path path_to_goal() const override {
    std::size_t node = size_ - 1;
    while (nodes_.rests[node].values != 0) --node;
    Path path;
    for (; node != 0; node = nodes_.rests[node].link >> kParentShift) {
      path.push_back(kMoves[nodes_.rests[node].link % 4]);
    }
    std::ranges::reverse(path);
    return path;
  }

 private:
  static constexpr int kParentShift = 16;

  // What a node has beside the locations of its look-ups.
  struct alignas(16) Rest {
    std::array<std::uint32_t, 2> rows;  // two rows in each word: a byte for each column, with the upper row's tile low
    std::uint32_t values;
    std::uint32_t link;  // the parent from kParentShift up, and StateWord::first_successor() plus the last move
  };

  // Two arrays, so that a vector holds the halves of several children in a row.
  struct Nodes {
    alignas(64) std::array<std::array<std::uint32_t, 4>, kMostNodes + kOverrun> locations;
    alignas(64) std::array<Rest, kMostNodes + kOverrun> rests;
  };
  static_assert(sizeof(Nodes) <= kBytes && kMostNodes <= 1 << kParentShift && kLargestBatch <= kMaxEdges);

  // The words of a child in the making.
  enum Field {
    kEdge,
    kState,   // first its index in Transitions::next_state, then the state word
    kValues,  // first the parent's
    kRows,
    kLocations = kRows + 2,
    kFields = kLocations + 4
  };

  // Rest::rows in each lane.
  struct alignas(sizeof(Lanes)) Boards {
    std::array<Lanes, 2> rows;

    [[nodiscard, SLIDESTAR_TARGET]] ByteLanes tiles_on(ByteLanes cells) const {
      static constexpr auto kLaneStarts = ByteTable::of([](int byte) { return byte / 4 * 4; });
      const ByteLanes bytes = (cells & 3) | repeated(&kLaneStarts);
      const ByteLanes pair =
          cells > 7 ? pick_bytes(as<ByteLanes>(rows[1]), bytes) : pick_bytes(as<ByteLanes>(rows[0]), bytes);
      return ((cells & 4) == 0 ? pair : as<ByteLanes>(as<Lanes>(pair) >> 4)) & 15;
    }

    // The bits that a move's two cells have in rows[kWord].
    template <int kWord>
    [[SLIDESTAR_TARGET]] static Lanes bits_of(const TileMove& move) {
      // By a cell xor a column: the cell's bits in that column's byte.
      static constexpr auto kBits =
          ByteTable::of([](int cell) { return cell / 8 == kWord && cell % 4 == 0 ? 15 << (cell & 4) : 0; });
      const ByteLanes column = repeated(&LookupTables::kZeroToThree);
      return as<Lanes>(look_up(kBits, move.from ^ column) | look_up(kBits, move.to ^ column));
    }
  };

  // Works out all of the children but their states and values.
  [[SLIDESTAR_TARGET]] void move_tiles(const Edge* listed, std::size_t first) {
    const auto parent = [&](int lane) {
      std::uint16_t node;
      std::memcpy(&node, reinterpret_cast<const std::byte*>(listed + lane) + kNodeShift / 8, sizeof node);
      return node;
    };
    const Nodes& nodes = nodes_;
    const auto [upper, lower, values, link] =
        transposed(load_quads([&](int lane) { return &nodes.rests[parent(lane)]; }));
    Quads locations = transposed(load_quads([&](int lane) { return &nodes.locations[parent(lane)]; }));
    const Lanes edges = load_words(listed);
    batch_[kEdge].lanes(first) = edges;
    batch_[kState].lanes(first) = (link & 0xfffc) | (edges & 3);
    batch_[kValues].lanes(first) = values;

    const TileMove move = lookups_.move_tiles(tables_, first, spread<0>(edges), Boards{{upper, lower}}, locations);
    const auto swap = as<Lanes>(look_up(tables_.swaps, move.tile));
    batch_[kRows].lanes(first) = upper ^ (swap & Boards::bits_of<0>(move));
    batch_[kRows + 1].lanes(first) = lower ^ (swap & Boards::bits_of<1>(move));
#pragma GCC unroll 4
    for (int i = 0; i < 4; ++i) batch_[kLocations + i].lanes(first) = locations[i];
  }

  // Moves the children within the bound to the front of the batch and counts them, and lists the edges of the others.
  [[SLIDESTAR_TARGET]] std::size_t keep_within_bound(int bound, Edge*& end_of_cut_off) {
    Edge* cut_off = end_of_cut_off;
    std::size_t kept = 0;
    for (std::size_t first = 0, count = count_; first < count; first += kLanes) {
      const Lanes edges = batch_[kEdge].lanes(first);
      const unsigned real = first_lanes(count - first);
      const unsigned beyond =
          LookupBatch::exceeding(batch_[kValues].lanes(first), bound - 1 - (edges >> kDepthShift)) & real;
      cut_off = append_lanes(edges, beyond, cut_off);
#pragma GCC unroll 9
      for (Column& field : batch_) append_lanes(field.lanes(first), real ^ beyond, &field[kept]);
      kept += std::popcount(real ^ beyond);
    }
    end_of_cut_off = cut_off;
    return kept;
  }

  // Puts the lanes in the order in which they are in a row once transposed.
  [[SLIDESTAR_TARGET]] static Lanes for_quads(Lanes lanes) {
    const Lanes lane = load_words(kLaneNumbers.data());
    return kLanes == 4 ? lanes : pick_lanes(lanes, lane % 4 * (kLanes / 4) + lane / 4);
  }

  // Writes a vector of children, of which `count` or all are real, from `place` on, and lists their edges. Returns
  // their depths.
  [[SLIDESTAR_TARGET]] Lanes write_children(std::size_t first, int count, std::uint32_t place, Edge*& end) {
    std::array<Lanes, kFields> child;
#pragma GCC unroll 9
    for (int field = 0; field < kFields; ++field) child[field] = for_quads(batch_[field].lanes(first));
    const Lanes number = for_quads(load_words(kLaneNumbers.data()));
    const auto is_real = as<Lanes>(as<SignedLanes>(number) < count);
    const Lanes state = child[kState] & is_real;
    Lanes first_successor = state >> (StateWord::kStateShift - 2);
    const Lanes link = child[kEdge] >> kNodeShift << kParentShift | first_successor | (child[kEdge] & 3);
    spill(first_successor);
#pragma GCC unroll 16
    for (int lane = 0; lane < kLanes; ++lane) __builtin_prefetch(&next_state_[first_successor[lane]]);
    store(&nodes_.rests[place], {child[kRows], child[kRows + 1], child[kValues], link});
    store(&nodes_.locations[place],
          {child[kLocations], child[kLocations + 1], child[kLocations + 2], child[kLocations + 3]});

    // No depth uses an edge's top bit, so here it marks the moves that the automaton allows.
    const Lanes depth = (child[kEdge] >> kDepthShift) + 1;
    const Lanes first_edge = depth << kDepthShift | (number + place) << kNodeShift |
                             (state & StateWord::kBlankBits) >> (StateWord::kBlankShift - 2);
    Quads moves;
#pragma GCC unroll 4
    for (int move = 0; move < 4; ++move) moves[move] = (first_edge + move) | (state >> move << 31);
    moves = transposed(moves);
#pragma GCC unroll 4
    for (const Lanes edges : moves) end = append_lanes(edges & 0x7fff'ffff, negative_lanes(edges), end);
    return depth & is_real;
  }

  [[SLIDESTAR_TARGET]] static void store(void* first_node, const Quads& words) {
    constexpr std::size_t kBytesAhead = 768;
    auto* const bytes = static_cast<std::byte*>(first_node);
    const Quads nodes = transposed(words);
#pragma GCC unroll 4
    for (std::size_t i = 0; i < nodes.size(); ++i) {
      std::memcpy(bytes + i * sizeof(Lanes), &nodes[i], sizeof(Lanes));
      if (i * sizeof(Lanes) % 64 == 0) __builtin_prefetch(bytes + i * sizeof(Lanes) + kBytesAhead, 1);
    }
  }

  const LookupTables& tables_;
  const std::uint32_t* const next_state_;
  Nodes& nodes_;
  std::size_t size_ = 1;
  const std::uint32_t root_state_;

  std::size_t count_ = 0;  // of the batch's edges
  std::array<Column, kFields> batch_;
  LookupBatch lookups_;
};
