// A goal that several arrangements of the tiles meet, because it has open cells or identical tiles.
//
// Tiles that may end on each other's cells are of one kind: those with the same number, and all that the goal does not
// name. An arrangement gives each tile a home among the cells of its kind, and the blank one of the cells on which it
// may end. It is written as a Problem that is neither rotated nor reflected.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "core/problem.h"
#include "slidestar/board.h"

namespace slidestar {

class GoalSet {
 public:
  /// Throws std::invalid_argument unless the goal fits.
  GoalSet(const Goal& goal, Size size);

  /// Where the blank may end, the last cell first.
  [[nodiscard]] const Tiles& blank_cells() const { return blank_cells_; }
  /// Whether searching for each arrangement is quicker than one search for the whole set.
  [[nodiscard]] bool is_small(Metric metric) const;

  /// The kind of the tile on each cell, and 0 for the blank. Here and below, the board must have the goal's tiles.
  [[nodiscard]] Tiles kinds_on(const Board& board) const;
  /// The same for the board that meets the goal with its blank on that cell.
  [[nodiscard]] Tiles kinds_at_goal(int blank) const;

  /// One that the board can reach if it can reach any, in which identical tiles have homes near them.
  [[nodiscard]] Problem near_arrangement(const Board& board) const;
  /// Only for a small set.
  [[nodiscard]] std::vector<Problem> reachable_arrangements(const Board& board) const;

  /// How far the tile on that cell is from the nearest cell of its kind. 0 for the blank and for unnamed tiles.
  [[nodiscard]] int distance_from_home(const Board& board, int cell) const;
  /// Whether the goal names just one cell for that tile.
  [[nodiscard]] bool has_one_home(int tile) const { return tile != 0 && times_named_[tile] == 1; }

 private:
  /// The cells of the tiles of each kind that has several.
  [[nodiscard]] std::vector<Tiles> interchangeable(const Tiles& kinds) const;
  [[nodiscard]] Problem in_reading_order(const Tiles& kinds, int blank_home) const;

  Size size_;
  Tiles kinds_;        ///< By the goal's cell.
  Tiles times_named_;  ///< By tile.
  Tiles blank_cells_;
  std::uint8_t unnamed_kind_ = 0;  ///< A number that the goal does not name.
};

/// Its numbers may repeat if the goal's do, and must then repeat likewise. Throws std::invalid_argument.
Board board_for(const Goal& goal, Size size, std::span<const int> tiles);

/// The problem's board, with the tiles numbered from 1 in the order of their homes.
Board numbered_board(const Problem& problem);
/// The goal of such boards.
inline Board numbered_goal(const Puzzle& puzzle) { return numbered_board(Problem::solved(puzzle)); }

/// A question with one arrangement as its goal, and without identical tiles. Its solutions answer another question.
struct Completion {
  Board start;
  Board goal;
};

/// It is solvable if the question is. A whole goal is its own completion. Throws as Goal::require_tiles_of().
Completion completion(const Goal& goal, const Board& start);

}  // namespace slidestar
