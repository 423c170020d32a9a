#include "core/search/beam.h"

#include <algorithm>
#include <bit>
#include <bitset>
#include <cstring>
#include <deque>
#include <numeric>
#include <utility>
#include <vector>

#include "core/packing.h"

namespace slidestar {
namespace {

/// Some tiles to bring home, while the blank keeps to some cells.
struct Subgoal {
  std::bitset<kMaxCells> tiles;
  std::bitset<kMaxCells> cells;
};

/// A board's score is this many times its linear conflict, plus the costs below.
constexpr int kHeuristicWeight = 4;

/// By tile, then by cell. Squared distances make far tiles move first, while few others are in place; the tiles of a
/// subgoal that is only one row or column count far more.
std::vector<int> guiding_costs(const Puzzle& puzzle, const Subgoal& subgoal) {
  constexpr int kUrgency = 20;
  const int width = puzzle.size.width;
  const int cells = puzzle.size.cells();
  std::vector<int> costs(cells * cells);
  for (int tile = 0; tile < cells; ++tile) {
    const bool urgent = subgoal.tiles[tile] && subgoal.tiles != subgoal.cells;
    for (int cell = 0; cell < cells; ++cell) {
      const int across = std::abs(tile % width - cell % width);
      const int down = std::abs(tile / width - cell / width);
      costs[tile * cells + cell] = across * across + down * down + (urgent ? kUrgency * (across + down) : 0);
    }
  }
  return costs;
}

/// One beam, for one subgoal.
class Beam {
 public:
  Beam(const Problem& problem, const Subgoal& subgoal, const LinearConflict& heuristic, std::size_t width,
       const SearchContext& context)
      : subgoal_(subgoal),
        heuristic_(heuristic),
        width_(width),
        context_(context),
        cells_(problem.tiles.size()),
        costs_(guiding_costs(problem.puzzle, subgoal)),
        boards_(problem.tiles.begin(), problem.tiles.end()) {
    Node start{.op = {.to = static_cast<std::uint8_t>(problem.blank)}};
    int distance = 0;
    for (int cell = 0; cell < problem.puzzle.size.cells(); ++cell) {
      if (cell == problem.blank || !subgoal.tiles[problem.tiles[cell]]) continue;
      start.misplaced += static_cast<int>(problem.tiles[cell] != cell);
      distance += cell_distance(problem.puzzle.size, cell, problem.tiles[cell]);
    }
    nodes_.push_back(start);
    max_depth_ = (subgoal.tiles == subgoal.cells ? 4 : 8) * distance + 150;
    const std::size_t per_node = 2 * (cells_ + sizeof(Node)) + 8 * sizeof(Child) + max_depth_ * sizeof(Origin);
    const std::size_t bytes = width_ * per_node + seen_slots() * sizeof(std::uint32_t);
    if (context_.budget.try_reserve(bytes)) reserved_bytes_ = bytes;
  }
  Beam(const Beam&) = delete;
  Beam& operator=(const Beam&) = delete;
  ~Beam() { context_.budget.release(reserved_bytes_); }

  /// Goes one move deeper, and counts its nodes in `outcome`. On kSolved it has appended its moves to `path`.
  std::optional<Ending> step(SearchOutcome& outcome, Path& path) {
    if (reserved_bytes_ == 0) return Ending::kMemoryLimit;
    seen_.resize(seen_slots());
    if (nodes_.empty() || origins_.size() >= max_depth_) return Ending::kNodeLimit;
    if (const auto done = std::ranges::find(nodes_, 0, &Node::misplaced); done != nodes_.end()) {
      const Path moves = path_to(done - nodes_.begin());
      path.insert(path.end(), moves.begin(), moves.end());
      return Ending::kSolved;
    }
    if (const auto ending = context_.poll({0, outcome.nodes.generated})) return ending;
    list_children();
    outcome.nodes += {nodes_.size(), children_.size()};
    outcome.max_queue = std::max<std::uint64_t>(outcome.max_queue, nodes_.size());
    sort_children();
    keep_best_children();
    return std::nullopt;
  }

 private:
  /// The hash and the score are relative to the start.
  struct Node {
    std::uint64_t hash = 0;  ///< Of the subgoal's tiles.
    int score = 0;
    int misplaced = 0;  ///< Among the subgoal's tiles.
    Operator op;        ///< The move that led here.
  };

  struct Child {
    std::uint32_t parent;
    int score;
    Operator op;
  };

  struct Origin {
    std::uint32_t parent : 30;
    std::uint32_t move : 2;
  };

  [[nodiscard]] std::size_t seen_slots() const { return std::bit_ceil(16 * width_ + 4096); }

  void list_children() {
    children_.clear();
    NoState state;
    for (std::uint32_t parent = 0; parent < nodes_.size(); ++parent) {
      const Node& node = nodes_[parent];
      const std::uint8_t* const tiles = &boards_[parent * cells_];
      const int blank = node.op.to;
      for (const Operator op :
           origins_.empty() ? context_.operators.first(blank) : context_.operators.next(blank, node.op.move)) {
        if (!op.legal || !subgoal_.cells[op.to]) continue;
        const int* const costs = &costs_[tiles[op.to] * cells_];
        const int change = kHeuristicWeight * heuristic_.after(0, state, tiles, op);
        children_.push_back({parent, node.score + change + costs[op.from] - costs[op.to], op});
      }
    }
  }

  /// A counting sort, which is stable: among equals, the children of better parents come first.
  void sort_children() {
    sorted_.resize(children_.size());
    if (children_.empty()) return;
    const auto [best, worst] = std::ranges::minmax(children_, {}, &Child::score);
    std::vector<std::uint32_t> starts(worst.score - best.score + 2);
    for (const Child& child : children_) ++starts[child.score - best.score + 1];
    std::partial_sum(starts.begin(), starts.end(), starts.begin());
    for (const Child& child : children_) sorted_[starts[child.score - best.score]++] = child;
  }

  void keep_best_children() {
    const std::size_t most = std::min(width_, sorted_.size());
    next_nodes_.clear();
    next_boards_.resize(most * cells_);
    origins_.emplace_back().reserve(most);
    for (auto child = sorted_.begin(); child != sorted_.end() && next_nodes_.size() < most; ++child) keep(*child);
    nodes_.swap(next_nodes_);
    boards_.swap(next_boards_);
  }

  // Boards that differ only outside the subgoal count as one. Else the blank's idle walks would fill the beam whenever
  // the subgoal must get worse before it gets better, as it must for the last tile of a line.
  void keep(const Child& child) {
    const Operator op = child.op;
    const std::uint8_t* const parent = &boards_[child.parent * cells_];
    const unsigned tile = parent[op.to];
    Node node{nodes_[child.parent].hash, child.score, nodes_[child.parent].misplaced, op};
    if (subgoal_.tiles[tile]) {
      node.hash ^= mix_bits((tile + 1) << 8 | op.from) ^ mix_bits((tile + 1) << 8 | op.to);
      node.misplaced += static_cast<int>(tile == op.to) - static_cast<int>(tile == op.from);
    }
    if (seen_lately(mix_bits(node.hash + op.to + 1))) return;
    std::uint8_t* const tiles = &next_boards_[next_nodes_.size() * cells_];
    std::memcpy(tiles, parent, cells_);
    tiles[op.from] = tile;
    tiles[op.to] = parent[op.from];
    next_nodes_.push_back(node);
    origins_.back().push_back({child.parent, static_cast<std::uint32_t>(op.move)});
  }

  /// A lossy transposition table. A missed or false duplicate only makes the solution longer.
  bool seen_lately(std::uint64_t hash) {
    const auto fingerprint = static_cast<std::uint32_t>(hash >> 32);
    return std::exchange(seen_[hash & (seen_.size() - 1)], fingerprint) == fingerprint;
  }

  [[nodiscard]] Path path_to(std::size_t node) const {
    Path moves(origins_.size());
    for (std::size_t depth = origins_.size(); depth-- > 0; node = origins_[depth][node].parent) {
      moves[depth] = kMoves[origins_[depth][node].move];
    }
    return moves;
  }

  const Subgoal subgoal_;
  const LinearConflict& heuristic_;
  const std::size_t width_;
  const SearchContext& context_;
  std::size_t reserved_bytes_ = 0;  ///< 0 if the budget has no room for the beam.
  const std::size_t cells_;
  const std::vector<int> costs_;
  std::size_t max_depth_ = 0;  ///< A beam that goes deeper is taken to have failed.
  std::vector<Node> nodes_;    ///< Best first.
  std::vector<std::uint8_t> boards_;
  std::vector<Node> next_nodes_;
  std::vector<std::uint8_t> next_boards_;
  std::vector<Child> children_;
  std::vector<Child> sorted_;
  std::vector<std::vector<Origin>> origins_;  ///< By depth, then by node.
  std::vector<std::uint32_t> seen_;
};

/// One beam over the whole board gives the shortest solutions, but over many cells it tends to leave misplaced tiles
/// scattered, far from the blank. It is reliable up to this side, and worth a try up to this many cells.
constexpr int kSideForOneBeam = 6;
constexpr int kMostCellsForOneBeam = 64;

/// Rows or columns, from `first` to `last`.
struct Extent {
  int first;
  int last;

  [[nodiscard]] int length() const { return last - first + 1; }
  void drop_end_far_from(int kept) { kept - first > last - kept ? ++first : --last; }
};

/// As people do it: finishes one outer row or column after another until no side exceeds `last_side`, then the rest.
std::deque<Subgoal> line_by_line(const Puzzle& puzzle, int last_side) {
  const int width = puzzle.size.width;
  Extent rows{0, puzzle.size.height - 1};
  Extent columns{0, width - 1};
  const auto cells_left = [&] {
    std::bitset<kMaxCells> cells;
    for (int row = rows.first; row <= rows.last; ++row) {
      for (int column = columns.first; column <= columns.last; ++column) cells.set(row * width + column);
    }
    return cells;
  };
  std::deque<Subgoal> subgoals = {{cells_left(), cells_left()}};
  while (std::max(rows.length(), columns.length()) > last_side) {
    if (rows.length() >= columns.length()) {
      rows.drop_end_far_from(puzzle.blank_home / width);
    } else {
      columns.drop_end_far_from(puzzle.blank_home % width);
    }
    subgoals.back().tiles ^= cells_left();
    subgoals.push_back({cells_left(), cells_left()});
  }
  return subgoals;
}

/// Runs a beam for each subgoal. If a single beam for the whole board fails, it starts again line by line.
class BeamSearch final : public Search {
 public:
  BeamSearch(const Problem& problem, const LinearConflict& heuristic, std::size_t width, const SearchContext& context)
      : problem_(problem), heuristic_(heuristic), width_(width), context_(context) {
    const Size size = problem.puzzle.size;
    subgoals_ = line_by_line(problem.puzzle, size.cells() > kMostCellsForOneBeam ? kSideForOneBeam : kMaxSide);
    can_retry_by_lines_ = subgoals_.size() == 1 && std::max(size.width, size.height) > kSideForOneBeam;
  }

  std::optional<Ending> step() override {
    if (!beam_) {
      Problem reached = problem_;
      for (const Move move : path_) reached.apply(move);
      if (reached.is_solved()) {
        outcome_.path = path_;
        return Ending::kSolved;
      }
      beam_.emplace(reached, subgoals_.front(), heuristic_, width_, context_);
    }
    const std::optional<Ending> ending = beam_->step(outcome_, path_);
    if (ending == Ending::kSolved) {
      subgoals_.pop_front();
    } else if (ending == Ending::kNodeLimit && std::exchange(can_retry_by_lines_, false)) {
      subgoals_ = line_by_line(problem_.puzzle, kSideForOneBeam);
    } else {
      return ending;
    }
    beam_.reset();
    return std::nullopt;
  }

 private:
  const Problem& problem_;
  const LinearConflict& heuristic_;
  const std::size_t width_;
  const SearchContext& context_;
  std::deque<Subgoal> subgoals_;
  bool can_retry_by_lines_;
  std::optional<Beam> beam_;
  Path path_;  ///< Through the subgoals that have been reached.
};

}  // namespace

std::unique_ptr<Search> make_beam_search(const Problem& problem, const LinearConflict& heuristic, std::size_t width,
                                         const SearchContext& context) {
  return std::make_unique<BeamSearch>(problem, heuristic, width, context);
}

}  // namespace slidestar
