// One beam: a breadth-first search that keeps at each depth only the boards with the best scores, on all threads.
#pragma once

#include <boost/container/static_vector.hpp>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "core/search/search.h"
#include "parallel/beam/score.h"

namespace slidestar {

/// What a beam is to reach, while the blank keeps to some cells.
struct Subgoal {
  Target target;
  CellBits cells;
  int least_gain = 0;  ///< A board is progress only if each move since the last one that was has gained this much.
  int urgency = 0;     ///< What the score adds for each move that a tile of the target is from home.
};

class Beam {
 public:
  /// The memory that each board of a beam's width takes, by the time that it is `depth` deep.
  static std::size_t bytes_per_board(Size size, Metric metric, int depth);

  /// The score and the budget must outlive it.
  Beam(const Problem& start, const Subgoal& subgoal, Metric metric, const BeamScore& score, std::size_t most_width,
       MemoryBudget& budget);
  Beam(const Beam&) = delete;
  Beam& operator=(const Beam&) = delete;
  ~Beam() { budget_.release(reserved_bytes_); }

  /// Goes one move deeper with about `width` boards, and returns the nodes of that; nothing if the budget has no room.
  /// It must not have died.
  std::optional<NodeCounts> deepen(std::size_t width);

  [[nodiscard]] int depth() const { return static_cast<int>(kept_.size()); }
  [[nodiscard]] bool has_arrived() const { return best_.key == kArrived; }
  [[nodiscard]] bool has_died() const { return memory_ && count_ == 0; }
  /// For how many depths no board has had a better score than all before it.
  [[nodiscard]] int depths_without_progress() const { return depth() - best_.depth; }
  /// One of the boards that the last call of deepen() has expanded.
  [[nodiscard]] Problem board(std::size_t node) const;
  /// To the subgoal if it has arrived, and else to the board with the best score.
  [[nodiscard]] Path best_path() const;

 private:
  /// A score, relative to the start, with a few random bits below it that break ties.
  using Key = std::int32_t;
  static constexpr int kTieBits = 6;
  static constexpr Key kArrived = INT32_MIN;
  static constexpr Key kNoChild = INT32_MAX;

  static constexpr std::size_t kKeysPerShare = 2048;  ///< Their boards stay in the cache between two passes.
  using Keys = boost::container::static_vector<Key, kKeysPerShare>;

  /// A move of either metric.
  struct Slide {
    Operator op;  ///< The last single-tile move in it.
    int tiles = 0;
  };

  struct Node {
    std::uint64_t hash;     ///< Of the cells of the target's tiles.
    std::int16_t distance;  ///< Their Manhattan distance.
    std::uint8_t blank;
    Move last;
  };

  /// The boards at one depth. Each has `fanout_` keys, those of its children.
  struct Layer {
    Node* nodes;
    Key* keys;
    std::uint8_t* boards;
  };

  struct Best {
    Key key = kNoChild;
    int depth = 0;
    std::size_t node = 0;
  };

  /// A range of the keys, which one thread takes, and what it makes of them.
  struct Share {
    std::size_t first_node = 0;
    std::size_t count = 0;
    std::size_t generated = 0;
    Best best;
  };

  [[nodiscard]] bool try_allocate(std::size_t slots);
  void list_slides();
  void add_roots();
  [[nodiscard]] const std::vector<Slide>& slides_after(int blank, Move last) const {
    return slides_[blank * kMoves.size() + index_of(last)];
  }
  [[nodiscard]] std::size_t select(std::size_t width);
  void mark_kept(Key threshold);
  void make_children(std::size_t share_number, Keys& keys);
  void admit_children(Share& share, const Keys& keys);
  int slide_tiles(Slide slide, Node& node, std::uint8_t* tiles) const;
  std::size_t score_children(const Layer& layer, std::size_t node, Key key);
  [[nodiscard]] std::uint32_t& slot_of(const Node& node) const;

  const Problem start_;
  const Subgoal subgoal_;
  const Metric metric_;
  const BeamScore& score_;
  MemoryBudget& budget_;
  const std::size_t fanout_;
  const std::size_t board_bytes_;
  const std::size_t capacity_;
  std::vector<std::vector<Slide>> slides_;  ///< By the blank's cell, then by the last move.
  std::vector<std::uint8_t> distances_;     ///< By tile of the target, then by cell.

  std::optional<BudgetedMemory> memory_;
  std::size_t reserved_bytes_ = 0;  ///< For kept_.
  Layer layer_{};
  Layer next_{};
  std::size_t count_ = 0;
  std::span<std::uint32_t> seen_;  ///< A lossy transposition table. A missed or false duplicate only costs length.
  std::vector<Share> shares_;
  /// By depth, a bit for each key: whether that child was kept. The nth that is set stands for node n of the next
  /// depth, so these few bits for each node hold all the paths.
  std::vector<std::vector<std::uint64_t>> kept_;
  Best best_;
};

}  // namespace slidestar
