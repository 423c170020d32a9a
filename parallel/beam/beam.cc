#include "parallel/beam/beam.h"

#include <algorithm>
#include <array>
#include <atomic>
#include <bit>
#include <cstring>
#include <utility>

#include "core/search/packing.h"
#include "core/threads/parallel_for.h"

namespace slidestar {
namespace {

constexpr std::size_t kKeysPerWord = 64;
constexpr std::size_t kCopiedAtOnce = 16;
constexpr std::size_t kSlotsPerBoard = 4;
constexpr std::size_t kLeastSlots = 16384;  // A narrow beam needs a long memory, or it walks in circles.

/// A single-tile move is never undone, and a multi-tile move is followed by one across it.
std::size_t fanout_of(Size size, Metric metric) {
  return metric == Metric::kSingle ? 3 : std::max({size.width, size.height, 2}) - 1;
}

std::size_t board_bytes_of(Size size) { return (size.cells() + kCopiedAtOnce - 1) / kCopiedAtOnce * kCopiedAtOnce; }

std::uint64_t hash_of(unsigned tile, unsigned cell) { return mix_bits((tile + 1) << 8 | cell); }

template <class Item>
Item* carve(std::byte*& next, std::size_t count) {
  return reinterpret_cast<Item*>(std::exchange(next, next + count * sizeof(Item)));
}

/// Calls `body` with each number below `count`.
void for_each_share(std::size_t count, const auto& body) {
  if (count == 1) return body(0);
  parallel_for(count, body);
}

/// A bit for each of kKeysPerWord keys: whether it is at most the threshold.
std::uint64_t bits_within(const std::int32_t* keys, std::int32_t threshold) {
  using Four [[gnu::vector_size(16)]] = std::int32_t;
  std::uint64_t bits = 0;
  for (std::size_t sixteen = 0; sixteen < kKeysPerWord; sixteen += 16) {
    Four lanes{};
#pragma GCC unroll 4
    for (int four = 0; four < 16; four += 4) {
      Four values;
      std::memcpy(&values, keys + sixteen + four, sizeof values);
      lanes |= (values <= threshold) & (Four{1, 2, 4, 8} << four);
    }
    bits |= static_cast<std::uint64_t>(lanes[0] | lanes[1] | lanes[2] | lanes[3]) << sixteen;
  }
  return bits;
}

/// The position of the set bit that has `rank` others before it.
std::size_t select_bit(const std::vector<std::uint64_t>& words, std::size_t rank) {
  std::size_t word = 0;
  while (rank >= static_cast<std::size_t>(std::popcount(words[word]))) rank -= std::popcount(words[word++]);
  std::uint64_t bits = words[word];
  for (; rank > 0; --rank) bits &= bits - 1;
  return word * kKeysPerWord + std::countr_zero(bits);
}

}  // namespace

std::size_t Beam::bytes_per_board(Size size, Metric metric, int depth) {
  const std::size_t fanout = fanout_of(size, metric);
  const std::size_t in_layer = sizeof(Node) + fanout * sizeof(Key) + board_bytes_of(size);
  return 2 * in_layer * 5 / 4 + kSlotsPerBoard * sizeof(std::uint32_t) + depth * fanout / 8;
}

Beam::Beam(const Problem& start, const Subgoal& subgoal, Metric metric, const BeamScore& score, std::size_t most_width,
           MemoryBudget& budget)
    : start_(start),
      subgoal_(subgoal),
      metric_(metric),
      score_(score),
      budget_(budget),
      fanout_(fanout_of(start.puzzle.size, metric)),
      board_bytes_(board_bytes_of(start.puzzle.size)),
      capacity_((most_width * 5 / 4 / kKeysPerWord + 2) * kKeysPerWord),
      distances_(start.tiles.size() * start.tiles.size()) {
  if (!try_allocate(kSlotsPerBoard * most_width + kLeastSlots)) return;
  list_slides();
  add_roots();
  best_.key = start.meets(subgoal.target) ? kArrived : 0;
}

bool Beam::try_allocate(std::size_t slots) {
  const std::size_t layer_bytes = capacity_ * (sizeof(Node) + fanout_ * sizeof(Key) + board_bytes_);
  auto memory = BudgetedMemory::try_take(budget_, 2 * layer_bytes + slots * sizeof(std::uint32_t));
  if (!memory) return false;
  std::byte* next = memory_.emplace(std::move(*memory)).bytes().data();
  for (Layer* layer : {&layer_, &next_}) {
    layer->nodes = carve<Node>(next, capacity_);
    layer->keys = carve<Key>(next, capacity_ * fanout_);
    layer->boards = carve<std::uint8_t>(next, capacity_ * board_bytes_);
  }
  seen_ = {carve<std::uint32_t>(next, slots), slots};
  std::ranges::fill(seen_, 0);
  return true;
}

// The roots are the start, once as if after a move up and once as if after a move to the left: between them, they have
// all its children.
void Beam::add_roots() {
  const Size size = start_.puzzle.size;
  int distance = 0;
  for (int cell = 0; cell < size.cells(); ++cell) {
    const int tile = start_.tiles[cell];
    if (!subgoal_.target.tiles[tile]) continue;
    for (int other = 0; other < size.cells(); ++other) {
      distances_[tile * size.cells() + other] = cell_distance(size, tile, other);
    }
    distance += cell_distance(size, tile, cell);
  }
  static_assert(kMoves[0] == Move::kUp && kMoves[1] == Move::kLeft);
  for (const Move last : std::span(kMoves).first(2)) {
    layer_.nodes[count_] = {0, static_cast<std::int16_t>(distance), static_cast<std::uint8_t>(start_.blank), last};
    std::ranges::copy(start_.tiles, layer_.boards + count_ * board_bytes_);
    score_children(layer_, count_++, 0);
  }
}

void Beam::list_slides() {
  const Size size = start_.puzzle.size;
  const bool is_multi = metric_ == Metric::kMulti;
  for (int blank = 0; blank < size.cells(); ++blank) {
    for (const Move last : kMoves) {
      std::vector<Slide>& slides = slides_.emplace_back();
      for (const Move move : kMoves) {
        if (move == opposite(last) || (is_multi && move == last)) continue;
        for (int from = blank, tiles = 1; is_multi || tiles == 1; ++tiles) {
          const int to = neighbour(size, from, move);
          if (to == kNoCell || !subgoal_.cells[to]) break;
          slides.push_back(
              {{static_cast<std::uint8_t>(std::exchange(from, to)), static_cast<std::uint8_t>(to), move, true}, tiles});
        }
      }
    }
  }
}

std::optional<NodeCounts> Beam::deepen(std::size_t width) {
  const std::size_t words = (count_ * fanout_ + kKeysPerWord - 1) / kKeysPerWord;
  if (!memory_ || !budget_.try_reserve(words * sizeof(std::uint64_t))) return std::nullopt;
  reserved_bytes_ += words * sizeof(std::uint64_t);
  kept_.emplace_back(words);
  std::fill(layer_.keys + count_ * fanout_, layer_.keys + words * kKeysPerWord, kNoChild);
  shares_.assign((words * kKeysPerWord + kKeysPerShare - 1) / kKeysPerShare, {});

  count_ = select(width);
  for_each_share(shares_.size(), [this](std::size_t share) {
    Keys keys;
    make_children(share, keys);
    admit_children(shares_[share], keys);
  });
  std::swap(layer_, next_);
  NodeCounts nodes{.expanded = count_};
  for (const Share& share : shares_) {
    nodes.generated += share.generated;
    const std::int64_t needed = std::int64_t{subgoal_.least_gain} * depths_without_progress() << kTieBits;
    if (share.best.key == kArrived || share.best.key + needed < best_.key) best_ = share.best;
  }
  return nodes;
}

// Finds the threshold in a sample of the keys, which spares sorting them. Returns how many are within it.
std::size_t Beam::select(std::size_t width) {
  const std::size_t keys = count_ * fanout_;
  std::vector<Key> sample(std::min(keys, 256 + keys / 256));
  for (std::size_t i = 0; i < sample.size(); ++i) {
    sample[i] = layer_.keys[sample.size() == keys ? i : mix_bits(i + keys) % keys];
  }
  for (std::size_t rank = std::max<std::size_t>(width * sample.size() / keys, 1); rank > 0; rank = rank * 7 / 8) {
    const auto last = sample.begin() + static_cast<std::ptrdiff_t>(std::min(rank, sample.size()) - 1);
    std::ranges::nth_element(sample, last);
    mark_kept(rank >= sample.size() ? kNoChild - 1 : std::min(*last, kNoChild - 1));
    std::size_t count = 0;
    for (Share& share : shares_) share.first_node = std::exchange(count, count + share.count);
    if (count <= capacity_) return count;
  }
  shares_.clear();  // Too many are tied for the first place.
  return 0;
}

void Beam::mark_kept(Key threshold) {
  for_each_share(shares_.size(), [&](std::size_t number) {
    std::vector<std::uint64_t>& kept = kept_.back();
    const std::size_t first = number * kKeysPerShare / kKeysPerWord;
    std::size_t count = 0;
    for (std::size_t word = first; word < std::min(first + kKeysPerShare / kKeysPerWord, kept.size()); ++word) {
      const std::uint64_t bits = bits_within(layer_.keys + word * kKeysPerWord, threshold);
      kept[word] = bits;
      count += std::popcount(bits);
    }
    shares_[number].count = count;
  });
}

// It prefetches their slots of the transposition table, and lists their keys.
void Beam::make_children(std::size_t share_number, Keys& keys) {
  const Share& share = shares_[share_number];
  const std::vector<std::uint64_t>& kept = kept_.back();
  for (std::size_t word = share_number * kKeysPerShare / kKeysPerWord; keys.size() < share.count; ++word) {
    for (std::uint64_t bits = kept[word]; bits != 0; bits &= bits - 1) {
      const std::uint32_t child = word * kKeysPerWord + std::countr_zero(bits);
      const std::size_t parent = child / static_cast<std::uint32_t>(fanout_);
      const std::size_t number = share.first_node + keys.size();
      std::uint8_t* const tiles = next_.boards + number * board_bytes_;
      for (std::size_t byte = 0; byte < board_bytes_; byte += kCopiedAtOnce) {
        std::memcpy(tiles + byte, layer_.boards + parent * board_bytes_ + byte, kCopiedAtOnce);
      }
      Node node = layer_.nodes[parent];
      const int of_conflicts = slide_tiles(slides_after(node.blank, node.last)[child - parent * fanout_], node, tiles);
      next_.nodes[number] = node;
      __builtin_prefetch(&slot_of(node));
      keys.push_back(layer_.keys[child] + of_conflicts * (1 << kTieBits));
    }
  }
}

// A duplicate keeps its place, but gets no children.
void Beam::admit_children(Share& share, const Keys& keys) {
  std::size_t generated = 0;
  Best best;
  for (std::size_t number = share.first_node; const Key key : keys) {
    const Node& node = next_.nodes[number];
    const std::atomic_ref slot(slot_of(node));
    const auto fingerprint = static_cast<std::uint32_t>(node.hash + node.blank + 1);
    if (slot.load(std::memory_order_relaxed) == fingerprint) {
      std::fill_n(next_.keys + number++ * fanout_, fanout_, kNoChild);
      continue;
    }
    slot.store(fingerprint, std::memory_order_relaxed);
    generated += score_children(next_, number, key);
    const bool has_arrived = node.distance == 0 && subgoal_.target.blank_cells[node.blank];
    const Key without_ties = has_arrived ? kArrived : key | ((1 << kTieBits) - 1);
    if (without_ties < best.key) best = {without_ties, depth(), number};
    ++number;
  }
  share.generated = generated;
  share.best = best;
}

// Returns what the conflicts add to the score.
//
// Boards that differ only outside the target count as one. Else the blank's idle walks would fill the beam whenever the
// score must get worse before it gets better, as it must for the last tile of a line.
inline int Beam::slide_tiles(Slide slide, Node& node, std::uint8_t* tiles) const {
  const std::size_t cells = start_.tiles.size();
  const int step = slide.op.to - slide.op.from;
  int of_conflicts = 0;
  for (int blank = slide.op.to - slide.tiles * step; blank != slide.op.to; blank += step) {
    const Operator op{static_cast<std::uint8_t>(blank), static_cast<std::uint8_t>(blank + step), slide.op.move};
    of_conflicts += score_.change_of_conflicts(tiles, op);
    std::swap(tiles[blank], tiles[blank + step]);
    const unsigned tile = tiles[blank];
    if (subgoal_.target.tiles[tile]) node.hash ^= hash_of(tile, blank) ^ hash_of(tile, blank + step);
    node.distance += distances_[tile * cells + blank] - distances_[tile * cells + blank + step];
  }
  node.blank = slide.op.to;
  node.last = slide.op.move;
  return of_conflicts;
}

// Returns how many there are.
inline std::size_t Beam::score_children(const Layer& layer, std::size_t node, Key key) {
  const std::size_t cells = start_.tiles.size();
  const std::uint8_t* const board = layer.boards + node * board_bytes_;
  const std::vector<Slide>& slides = slides_after(layer.nodes[node].blank, layer.nodes[node].last);
  std::array<std::uint8_t, kMaxCells> moved;  // The board in the middle of a multi-tile move.
  std::uint64_t random = layer.nodes[node].hash;
  Key* child_key = layer.keys + node * fanout_;
  int score = 0;
  for (const auto [op, count] : slides) {
    const std::uint8_t* tiles = board;
    if (count == 1) {
      score = key >> kTieBits;
    } else {
      if (count == 2) std::memcpy(moved.data(), board, cells);
      std::swap(moved[2 * op.from - op.to], moved[op.from]);
      tiles = moved.data();
    }
    const std::uint8_t* const distances = &distances_[tiles[op.to] * cells];
    score += score_.change(tiles, op) + subgoal_.urgency * (distances[op.from] - distances[op.to]);
    random = std::rotr(random, kTieBits);
    *child_key++ = score * (1 << kTieBits) + static_cast<Key>(random % (1 << kTieBits));
  }
  std::fill(child_key, layer.keys + (node + 1) * fanout_, kNoChild);
  return slides.size();
}

inline std::uint32_t& Beam::slot_of(const Node& node) const {
  const std::uint64_t hash = node.hash + node.blank * 0x9e3779b97f4a7c15;
  return seen_[(hash >> 32) * seen_.size() >> 32];
}

Problem Beam::board(std::size_t node) const {
  const std::uint8_t* const tiles = layer_.boards + node * board_bytes_;
  return {start_.puzzle, Tiles(tiles, tiles + start_.tiles.size()), layer_.nodes[node].blank};
}

Path Beam::best_path() const {
  std::vector<std::size_t> choices(best_.depth);
  std::size_t node = best_.node;
  for (int depth = best_.depth; depth-- > 0;) {
    const std::size_t child = select_bit(kept_[depth], node);
    choices[depth] = child % fanout_;
    node = child / fanout_;
  }
  Path path;
  Operator last{.to = static_cast<std::uint8_t>(start_.blank), .move = kMoves.at(node)};  // That of the root.
  for (const std::size_t choice : choices) {
    const Slide slide = slides_after(last.to, last.move)[choice];
    path.insert(path.end(), slide.tiles, slide.op.move);
    last = slide.op;
  }
  return path;
}

}  // namespace slidestar
