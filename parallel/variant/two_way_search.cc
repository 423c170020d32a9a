#include "parallel/variant/two_way_search.h"

#include <algorithm>
#include <array>
#include <boost/container/static_vector.hpp>
#include <deque>
#include <ranges>
#include <vector>

#include "core/search/closed_list.h"
#include "core/search/packing.h"

namespace slidestar {
namespace {

/// `Key` is one of the packed boards of core/search/packing.h.
template <class Key>
class TwoWaySearch final : public Search {
 public:
  TwoWaySearch(const Board& board, const GoalSet& goal, Metric metric, const Canonical& canonical,
               const SearchContext& context)
      : size_(board.size()),
        most_tiles_(metric == Metric::kSingle ? 1 : kMaxSide),
        canonical_(canonical),
        context_(context) {
    const Tiles start = goal.kinds_on(board);
    for (int cell = 0; cell < size_.cells(); ++cell) {
      error_of_last_cell_ ^= start[cell] ^ cell;
      if (metric == Metric::kSingle) outcome_.lower_bound += goal.distance_from_home(board, cell);
    }
    add(from_board_, Key(start.data(), size_.cells()));
    for (const int blank : goal.blank_cells()) add(from_goal_, Key(goal.kinds_at_goal(blank).data(), size_.cells()));
    for (Side* side : {&from_board_, &from_goal_}) side->layer_starts.push_back(side->boards.size());
  }
  ~TwoWaySearch() override { context_.budget.release(reserved_bytes_); }

  std::optional<Ending> step() override {
    constexpr std::size_t kExpansionsPerStep = 512;
    if (growing_ == nullptr) begin_layer();
    if (const auto ending = context_.poll({outcome_.lower_bound, outcome_.nodes.generated})) return ending;
    Side& side = *growing_;
    const Side& other = &side == &from_board_ ? from_goal_ : from_board_;
    const std::size_t end = std::min(side.expanded + kExpansionsPerStep, side.layer_starts.back());
    for (; side.expanded < end && !is_out_of_memory_; ++side.expanded) {
      ++outcome_.nodes.expanded;
      for (const Neighbour& child : neighbours_of(side.boards[side.expanded])) {
        ++outcome_.nodes.generated;
        if (add(side, child.board) && other.seen.find(child.board) != nullptr) return join_at(child.board);
      }
    }
    if (side.expanded == side.layer_starts.back()) end_layer();
    return is_out_of_memory_ ? std::optional(Ending::kMemoryLimit) : std::nullopt;
  }

 private:
  struct Side {
    explicit Side(MemoryBudget& budget) : seen(budget, 1) {}

    /// Of the last layer that is complete.
    [[nodiscard]] int depth() const { return static_cast<int>(layer_starts.size()) - 2; }
    [[nodiscard]] std::size_t waiting() const { return boards.size() - expanded; }

    ClosedList<Key> seen;
    std::deque<Key> boards;  ///< One layer after another.
    std::vector<std::size_t> layer_starts = {0};
    std::size_t expanded = 0;
  };

  struct Neighbour {
    Key board;
    Move move;
    int tiles;
  };
  using Neighbours = boost::container::static_vector<Neighbour, std::size_t{2} * kMaxSide>;

  void begin_layer() {
    growing_ = from_board_.waiting() <= from_goal_.waiting() ? &from_board_ : &from_goal_;
    outcome_.lower_bound = std::max(outcome_.lower_bound, from_board_.depth() + from_goal_.depth() + 1);
    outcome_.max_queue = std::max<std::uint64_t>(outcome_.max_queue, from_board_.waiting() + from_goal_.waiting());
  }

  void end_layer() {
    growing_->layer_starts.push_back(growing_->boards.size());
    growing_ = nullptr;
  }

  /// Whether the board is new to that side.
  bool add(Side& side, const Key& board) {
    constexpr std::size_t kBoardsPerBlock = MemoryBudget::kBlockBytes / sizeof(Key);
    const Closing closing = side.seen.close(board);
    is_out_of_memory_ |= closing == Closing::kOutOfMemory;
    if (closing != Closing::kNew) return false;
    if (side.boards.size() % kBoardsPerBlock == 0) {
      const bool fits = context_.budget.try_reserve(MemoryBudget::kBlockBytes);
      reserved_bytes_ += fits ? MemoryBudget::kBlockBytes : 0;
      is_out_of_memory_ |= !fits;
    }
    side.boards.push_back(board);
    return true;
  }

  [[nodiscard]] Neighbours neighbours_of(const Key& board) const {
    const int cells = size_.cells();
    std::array<std::uint8_t, Key::kMostCells> kinds{};
    board.unpack(kinds.data(), cells);
    kinds[cells - 1] ^= error_of_last_cell_;
    const auto blank = static_cast<std::uint8_t>(std::ranges::find(kinds, 0) - kinds.begin());
    Neighbours neighbours;
    for (const Move move : kMoves) {
      auto moved = kinds;
      Key reached = board;
      Operator op{blank, blank, move, true};
      for (int tiles = 1; tiles <= most_tiles_ && neighbour(size_, op.to, move) != kNoCell; ++tiles) {
        op.from = std::exchange(op.to, neighbour(size_, op.to, move));
        reached = reached.after(op, moved.data(), cells);
        std::swap(moved[op.from], moved[op.to]);
        neighbours.push_back({reached, move, tiles});
      }
    }
    return neighbours;
  }

  /// The moves from a board at that depth back to the side's first layer.
  [[nodiscard]] Path way_back(const Side& side, Key board, int depth) const {
    Path path;
    for (; depth > 0; --depth) {
      const Neighbours neighbours = neighbours_of(board);
      auto step = neighbours.end();
      for (std::size_t earlier = side.layer_starts[depth - 1]; step == neighbours.end(); ++earlier) {
        step = std::ranges::find(neighbours, side.boards[earlier], &Neighbour::board);
      }
      path.insert(path.end(), step->tiles, canonical_.image(step->move));
      board = step->board;
    }
    return path;
  }

  // The sides did not meet before this layer, so the board is in the other side's last one, and no way is shorter.
  Ending join_at(const Key& board) {
    end_layer();
    Path& path = outcome_.path.emplace(reversed(way_back(from_board_, board, from_board_.depth())));
    const Path rest = way_back(from_goal_, board, from_goal_.depth());
    path.insert(path.end(), rest.begin(), rest.end());
    return Ending::kSolved;
  }

  const Size size_;
  const int most_tiles_;  ///< That one move slides.
  const Canonical& canonical_;
  const SearchContext& context_;
  /// Key::unpack() infers the last cell as if the tiles were all different, which errs by the same bits on each board.
  std::uint8_t error_of_last_cell_ = 0;
  Side from_board_{context_.budget};
  Side from_goal_{context_.budget};
  Side* growing_ = nullptr;  ///< Null between two layers.
  std::size_t reserved_bytes_ = 0;
  bool is_out_of_memory_ = false;
};

}  // namespace

std::unique_ptr<Search> make_two_way_search(const Board& board, const GoalSet& goal, Metric metric,
                                            const Canonical& canonical, const SearchContext& context) {
  return with_packing_for(board.size().cells(), [&]<class Key>(const Key& /*empty*/) -> std::unique_ptr<Search> {
    return std::make_unique<TwoWaySearch<Key>>(board, goal, metric, canonical, context);
  });
}

}  // namespace slidestar
