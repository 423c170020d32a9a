// The ShortTree. It makes children and their edges a vector at a time, with no work for a single one. Included once for
// each instruction set: see portable_lanes.h.

class VectorTree final : public ShortTree {
 public:
  VectorTree(const LookupTables& tables, const Transitions& transitions, const CompactLayout::Node& root,
             std::byte* memory)
      : tables_(tables),
        next_state_(transitions.next_state.data()),
        nodes_(*new(memory) Nodes),
        root_state_(root.state_word) {
    Rest& rest = nodes_.rests[0] = {{},
                                    std::bit_cast<std::uint32_t>(root.values),
                                    static_cast<std::uint32_t>(StateWord::first_successor(root.state_word))};
    for (int cell = 0; cell < CompactLayout::kCells; ++cell) {
      rest.rows[cell / 8] |= static_cast<std::uint32_t>(root.tiles[cell]) << (cell % 4 * 8 + (cell & 4));
    }
    nodes_.locations[0] = root.locations;
  }

  /// The automaton's states must fit the link.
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
    const std::uint32_t* const next_state = next_state_;
    for (std::size_t first = 0; first < batch.size(); first += kLanes) {
      state_.lanes(first) = load_lanes([&](int lane) { return &next_state[state_[first + lane]]; });
    }
    lookups_.request(tables_, batch.size());
  }

  [[gnu::flatten, SLIDESTAR_TARGET]] Expansion add_children(int bound, Edge*& end_of_new,
                                                            Edge*& end_of_cut_off) override {
    const std::size_t count = count_;
    for (std::size_t first = 0; first < count; first += kLanes)
      values_.lanes(first) = lookups_.next_values(first, values_.lanes(first));

    Edge* new_edges = end_of_new;
    Edge* cut_off = end_of_cut_off;
    std::size_t size = size_;
    Lanes deepest{};
    for (std::size_t first = 0; first < count; first += kLanes) {
      const Lanes depth = (edges_.lanes(first) >> kDepthShift) + 1;
      const unsigned real = first_lanes(count - first);
      const unsigned beyond = LookupBatch::exceeding(values_.lanes(first), bound - depth) & real;
      append_lanes(edges_.lanes(first), beyond, cut_off);
      const Lanes depths = write_children(first, real ^ beyond, size, new_edges);
      deepest = depths > deepest ? depths : deepest;
      size += std::popcount(real ^ beyond);
    }
    end_of_new = new_edges;
    end_of_cut_off = cut_off;
    return {static_cast<int>(count), static_cast<int>(size - std::exchange(size_, size)),
            static_cast<int>(greatest_lane(deepest))};
  }

  [[gnu::flatten, SLIDESTAR_TARGET]] void list_by_depth(std::span<const Edge> edges, unsigned least, unsigned limit,
                                                        Edge*& end) const override {
    Edge* listed = end;
    for (std::size_t first = 0; first < edges.size(); first += kLanes) {
      const Lanes words = load_words(&edges[first]);
      const Lanes depth = words >> kDepthShift;
      append_lanes(words, negative_lanes(~(depth - least) & (depth - limit)) & first_lanes(edges.size() - first),
                   listed);
    }
    end = listed;
  }

  [[nodiscard]] Path path_to_goal() const override {
    std::size_t node = size_ - 1;
    while (nodes_.rests[node].values != 0) --node;
    Path path;
    for (; node != 0; node = nodes_.rests[node].link >> kParentShift)
      path.push_back(kMoves[nodes_.rests[node].link % 4]);
    std::ranges::reverse(path);
    return path;
  }

 private:
  static constexpr int kParentShift = 16;

  struct alignas(16) Rest {
    std::array<std::uint32_t, 2> rows;  // two rows in each word: a byte for each column, with the upper row's tile low
    std::uint32_t values;
    std::uint32_t link;  // the parent from kParentShift up, and StateWord::first_successor() plus the last move
  };

  // A node is in two arrays, so that a vector holds the halves of several children in a row.
  struct Nodes {
    alignas(64) std::array<std::array<std::uint32_t, 4>, kMostNodes + kOverrun> locations;
    alignas(64) std::array<Rest, kMostNodes + kOverrun> rests;
  };
  static_assert(sizeof(Nodes) <= kBytes && kMostNodes <= 1 << kParentShift && kLargestBatch <= kMaxEdges);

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

    // The bits that a move's two cells have in rows[word].
    [[SLIDESTAR_TARGET]] static Lanes bits_of(const TileMove& move, int word) {
      // By a cell's number xor a column: its bits in that column's byte.
      static constexpr std::array<ByteTable, 2> kBits = {
          ByteTable::of([](int cell) { return cell == 0   ? 0x0f
                                              : cell == 4 ? 0xf0
                                                          : 0; }), ByteTable::of([](int cell) {
            return cell == 8 ? 0x0f : cell == 12 ? 0xf0 : 0;
          })};
      const ByteLanes column = repeated(&LookupTables::kZeroToThree);
      return as<Lanes>(look_up(kBits[word], move.from ^ column) | look_up(kBits[word], move.to ^ column));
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
    edges_.lanes(first) = edges;
    values_.lanes(first) = values;
    state_.lanes(first) = (link & 0xfffc) | (edges & 3);

    const Boards boards{{upper, lower}};
    const TileMove move = lookups_.move_tiles(tables_, first, spread<0>(edges), boards, locations);
    const auto swap = as<Lanes>(look_up(tables_.swaps, move.tile));
    rows_[0].lanes(first) = upper ^ (swap & Boards::bits_of(move, 0));
    rows_[1].lanes(first) = lower ^ (swap & Boards::bits_of(move, 1));
#pragma GCC unroll 4
    for (int i = 0; i < 4; ++i) locations_[i].lanes(first) = locations[i];
  }

  // Writes those of the lanes `chosen` from `place` on, and lists their edges. Returns their depths, and 0 in other
  // lanes.
  [[SLIDESTAR_TARGET]] Lanes write_children(std::size_t first, unsigned chosen, std::size_t place, Edge*& end) {
    // Which child each lane takes, so that transposed quads hold the children in order.
    const Lanes lane = load_words(kLaneNumbers.data());
    const Lanes child = lane % 4 * (kLanes / 4) + lane / 4;
    const Lanes source = pick_lanes(compress(lane, chosen), child);
    const auto is_child = as<Lanes>(as<SignedLanes>(child) < std::popcount(chosen));
    const Lanes edge = pick_lanes(edges_.lanes(first), source);
    const Lanes state = pick_lanes(state_.lanes(first), source) & is_child;
    const Lanes link = edge >> kNodeShift << kParentShift | state >> (StateWord::kStateShift - 2) | (edge & 3);
    store(&nodes_.rests[place], {pick_lanes(rows_[0].lanes(first), source), pick_lanes(rows_[1].lanes(first), source),
                                 pick_lanes(values_.lanes(first), source), link});
    store(&nodes_.locations[place],
          {pick_lanes(locations_[0].lanes(first), source), pick_lanes(locations_[1].lanes(first), source),
           pick_lanes(locations_[2].lanes(first), source), pick_lanes(locations_[3].lanes(first), source)});

    // No depth uses the top bit, so it marks the moves that the automaton allows.
    const Lanes depth = (edge >> kDepthShift) + 1;
    const Lanes up = depth << kDepthShift | (child + static_cast<std::uint32_t>(place)) << kNodeShift |
                     (state & StateWord::kBlankBits) >> (StateWord::kBlankShift - 2);
    Quads moves;
#pragma GCC unroll 4
    for (int move = 0; move < 4; ++move) moves[move] = (up + move) | (state >> move << 31);
    moves = transposed(moves);
#pragma GCC unroll 4
    for (const Lanes edges : moves) append_lanes(edges & 0x7fff'ffff, negative_lanes(edges), end);
    return depth & is_child;
  }

  [[SLIDESTAR_TARGET]] static void store(void* first_node, const Quads& words) {
    constexpr std::size_t kBytesAhead = 768;
    auto* const bytes = static_cast<std::byte*>(first_node);
    const Quads nodes = transposed(words);
#pragma GCC unroll 4
    for (int i = 0; i < 4; ++i) std::memcpy(bytes + i * sizeof(Lanes), &nodes[i], sizeof(Lanes));
    for (int line = 0; line < (kLanes + 7) / 8; ++line) __builtin_prefetch(bytes + kBytesAhead + 64 * line, 1);
  }

  const LookupTables& tables_;
  const std::uint32_t* const next_state_;
  Nodes& nodes_;
  std::size_t size_ = 1;
  const std::uint32_t root_state_;

  // The batch.
  std::size_t count_ = 0;
  LookupBatch lookups_;
  Column edges_;
  Column state_;   // first the index in next_state_, then the child's state word
  Column values_;  // first the parent's
  std::array<Column, 2> rows_;
  std::array<Column, 4> locations_;
};
