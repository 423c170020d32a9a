#include "core/goal_set.h"

#include <algorithm>
#include <array>
#include <climits>
#include <span>
#include <utility>

#include "core/matching.h"

namespace slidestar {
namespace {

/// Unlike the Manhattan distance, this prefers ways that do not cross or overtake each other.
int squared_distance(Size size, int cell, int other) {
  const int columns = cell % size.width - other % size.width;
  const int rows = cell / size.width - other / size.width;
  return columns * columns + rows * rows;
}

/// What it adds to their squared distances if the tiles on two cells trade homes.
int cost_of_trade(const Problem& arrangement, int cell, int other) {
  const auto cost = [&](int from, int owner) {
    return squared_distance(arrangement.puzzle.size, from, arrangement.tiles[owner]);
  };
  return cost(cell, other) + cost(other, cell) - cost(cell, cell) - cost(other, other);
}

void for_each_pair(const Tiles& cells, const auto& visit) {
  for (std::size_t second = 1; second < cells.size(); ++second) {
    for (std::size_t first = 0; first < second; ++first) visit(cells[first], cells[second]);
  }
}

/// Gives the tiles on these cells those of their homes that make the sum of their squared distances least.
void match_nearest(const Tiles& cells, Problem& arrangement) {
  Tiles homes;
  for (const int cell : cells) homes.push_back(arrangement.tiles[cell]);
  const std::vector<int> owners = cheapest_matching(static_cast<int>(cells.size()), [&](int tile, int home) {
    return squared_distance(arrangement.puzzle.size, cells[tile], homes[home]);
  });
  for (std::size_t home = 0; home < homes.size(); ++home) arrangement.tiles[cells[owners[home]]] = homes[home];
}

void make_cheapest_trade(const std::vector<Tiles>& groups, Problem& arrangement) {
  int least = INT_MAX;
  std::pair<int, int> cheapest;
  for (const Tiles& cells : groups) {
    for_each_pair(cells, [&](int cell, int other) {
      if (const int cost = cost_of_trade(arrangement, cell, other); cost < least) {
        least = cost;
        cheapest = {cell, other};
      }
    });
  }
  std::swap(arrangement.tiles[cheapest.first], arrangement.tiles[cheapest.second]);
}

/// Adds the solvable ones among all orders of the homes within each group.
void add_permutations(std::span<const Tiles> groups, Problem& arrangement, std::vector<Problem>& reachable) {
  if (groups.empty()) {
    if (is_solvable(arrangement)) reachable.push_back(arrangement);
    return;
  }
  Tiles homes;
  for (const int cell : groups.front()) homes.push_back(arrangement.tiles[cell]);
  std::ranges::sort(homes);
  do {
    for (std::size_t i = 0; i < homes.size(); ++i) arrangement.tiles[groups.front()[i]] = homes[i];
    add_permutations(groups.subspan(1), arrangement, reachable);
  } while (std::ranges::next_permutation(homes).found);
}

}  // namespace

GoalSet::GoalSet(const Goal& goal, Size size) : size_(size), times_named_(size.cells()) {
  const std::vector<int> wanted = goal.tiles(size);
  for (const int tile : wanted) {
    if (tile != Goal::kAny) ++times_named_[tile];
  }
  // If all numbers are named, at most the blank's cell is open, and then its kind does not matter.
  unnamed_kind_ = (std::find(times_named_.begin() + 1, times_named_.end(), 0) - times_named_.begin()) % size.cells();
  for (const int tile : wanted) kinds_.push_back(tile == Goal::kAny ? unnamed_kind_ : tile);
  for (int cell = size.cells() - 1; cell >= 0; --cell) {
    if (wanted[cell] == (times_named_[0] > 0 ? 0 : Goal::kAny)) blank_cells_.push_back(cell);
  }
}

// A larger set leaves a smaller space of boards by kind. The fewer cells, the sooner one search of that is the quicker,
// most of all where it has tables, as it does for open cells. In the multi-tile metric an arrangement is costly to rule
// out.
bool GoalSet::is_small(Metric metric) const {
  const int cells = size_.cells();
  const bool has_identical_tiles = std::ranges::max(times_named_) > 1;
  const bool affords_many = metric == Metric::kSingle && (has_identical_tiles || cells > 16);
  const double most = cells <= 9 ? 20 : cells <= 12 ? 120 : affords_many ? 50'000 : 720;
  double reachable = static_cast<double>(blank_cells_.size()) / 2;
  std::array<int, kMaxCells> so_far{};
  for (const int kind : kinds_at_goal(blank_cells_.front())) {
    reachable *= ++so_far[kind];
    if (reachable > most) return false;
  }
  return true;
}

Tiles GoalSet::kinds_on(const Board& board) const {
  Tiles kinds;
  for (const int tile : board.tiles()) kinds.push_back(tile == 0 || times_named_[tile] > 0 ? tile : unnamed_kind_);
  return kinds;
}

Tiles GoalSet::kinds_at_goal(int blank) const {
  Tiles kinds = kinds_;
  kinds[blank] = 0;
  return kinds;
}

std::vector<Tiles> GoalSet::interchangeable(const Tiles& kinds) const {
  std::vector<Tiles> groups(size_.cells());
  for (int cell = 0; cell < size_.cells(); ++cell) groups[kinds[cell]].push_back(cell);
  std::erase_if(groups, [](const Tiles& cells) { return cells.size() < 2; });
  return groups;
}

// The nth tile of a kind gets the nth cell of that kind. In a single file no other arrangement can be reached.
Problem GoalSet::in_reading_order(const Tiles& kinds, int blank_home) const {
  const Tiles wanted = kinds_at_goal(blank_home);
  Problem arrangement{{size_, blank_home}, {}, static_cast<int>(std::ranges::find(kinds, 0) - kinds.begin())};
  std::array<int, kMaxCells> first_free{};
  for (const int kind : kinds) {
    const auto home = std::find(wanted.begin() + first_free[kind], wanted.end(), kind) - wanted.begin();
    arrangement.tiles.push_back(home);
    first_free[kind] = static_cast<int>(home) + 1;
  }
  return arrangement;
}

Problem GoalSet::near_arrangement(const Board& board) const {
  const Tiles kinds = kinds_on(board);
  Problem arrangement = in_reading_order(kinds, blank_cells_.front());
  const std::vector<Tiles> groups = interchangeable(kinds);
  if (groups.empty() || size_.width == 1 || size_.height == 1) {  // Only the blank has a choice.
    for (std::size_t next = 1; next < blank_cells_.size() && !is_solvable(arrangement); ++next) {
      arrangement = in_reading_order(kinds, blank_cells_[next]);
    }
    return arrangement;
  }
  const Tiles* unnamed = nullptr;
  for (const Tiles& cells : groups) {
    if (kinds[cells.front()] == unnamed_kind_) {
      unnamed = &cells;
    } else {
      match_nearest(cells, arrangement);
    }
  }
  // Any trade changes the parity, and one between unnamed tiles costs nothing.
  if (is_solvable(arrangement)) return arrangement;
  if (unnamed != nullptr) {
    std::swap(arrangement.tiles[(*unnamed)[0]], arrangement.tiles[(*unnamed)[1]]);
  } else {
    make_cheapest_trade(groups, arrangement);
  }
  return arrangement;
}

std::vector<Problem> GoalSet::reachable_arrangements(const Board& board) const {
  const Tiles kinds = kinds_on(board);
  const std::vector<Tiles> groups = interchangeable(kinds);
  std::vector<Problem> reachable;
  for (const int blank_home : blank_cells_) {
    Problem arrangement = in_reading_order(kinds, blank_home);
    add_permutations(groups, arrangement, reachable);
  }
  return reachable;
}

int GoalSet::distance_from_home(const Board& board, int cell) const {
  const int tile = board.tiles()[cell];
  if (tile == 0 || times_named_[tile] == 0) return 0;
  int least = INT_MAX;
  for (int home = 0; home < size_.cells(); ++home) {
    if (kinds_[home] == tile) least = std::min(least, cell_distance(size_, cell, home));
  }
  return least;
}

Board board_for(const Goal& goal, Size size, std::span<const int> tiles) {
  if (!goal.has_identical_tiles()) return {size, tiles};
  Board board = Board::with_identical_tiles(size, tiles);
  if (goal.fits(size)) goal.require_tiles_of(board);  // A wrong size is a fault of another cause.
  return board;
}

Board numbered_board(const Problem& problem) {
  const int blank_home = problem.puzzle.blank_home;
  std::vector<int> tiles;
  tiles.reserve(problem.tiles.size());
  for (const int home : problem.tiles) tiles.push_back(home == blank_home ? 0 : home + (home < blank_home ? 1 : 0));
  return {problem.puzzle.size, tiles};
}

Completion completion(const Goal& goal, const Board& start) {
  goal.require_tiles_of(start);
  if (goal.is_whole()) return {start, goal.board(start.size())};
  const Problem arrangement = GoalSet(goal, start.size()).near_arrangement(start);
  return {numbered_board(arrangement), numbered_goal(arrangement.puzzle)};
}

bool is_solvable(const Board& board, const Goal& goal) {
  const Completion whole = completion(goal, board);
  return is_solvable(Canonical(whole.goal).problem(whole.start));
}

}  // namespace slidestar
