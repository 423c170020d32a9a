// The canonical form in which heuristics and searches see a board.
//
// A tile's home is the cell that it has in the goal. Each tile, and the blank, is relabelled with its home, so the goal
// is always 0, 1, 2, ... The board is rotated or reflected so that it is no wider than high and the blank's home has
// the lowest number possible. All goals of a size thus fall into a few puzzles (4x4: the blank at home in a corner, on
// an edge or in the centre) that share their pattern databases, and WxH is the same puzzle as HxW.
#pragma once

#include <bitset>
#include <boost/container/small_vector.hpp>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "core/geometry.h"
#include "slidestar/board.h"

namespace slidestar {

/// For each cell, the home of the tile on it. Solved means tiles[cell] == cell throughout.
using Tiles = boost::container::small_vector<std::uint8_t, 32>;

/// A state space with its goal.
struct Puzzle {
  Size size;
  int blank_home = 0;

  friend bool operator==(const Puzzle&, const Puzzle&) = default;
};

/// Bit c stands for cell c, or for the tile whose home that is.
using CellBits = std::bitset<kMaxCells>;
std::vector<int> cells_of(const CellBits& set);

/// What a goal, whole or partial, asks for.
struct Target {
  CellBits tiles;        ///< Those that must be at home. The blank is not among them.
  CellBits blank_cells;  ///< The blank must be on one of these.

  friend bool operator==(const Target&, const Target&) = default;
};

inline Target whole_target(const Puzzle& puzzle) {
  const CellBits home = CellBits().set(puzzle.blank_home);
  return {~CellBits() >> (kMaxCells - puzzle.size.cells()) & ~home, home};
}

/// An instance: one board of a puzzle.
struct Problem {
  Puzzle puzzle;
  Tiles tiles;
  int blank = 0;  ///< The cell where the blank is now.
  /// A first move that the search may leave out, because its caller has no use for a solution that begins with it.
  std::optional<Move> useless_move{};
  /// If set, the caller knows that no solution is shorter, and has no use for a longer one.
  std::optional<int> wanted_length{};

  static Problem solved(const Puzzle& puzzle);

  /// Makes a legal move.
  void apply(Move move);
  /// Nothing if the path leaves the board.
  [[nodiscard]] std::optional<Problem> after(const Path& path) const;
  [[nodiscard]] bool is_solved() const;
  [[nodiscard]] bool meets(const Target& target) const;
  /// The backward problem, from the goal back to this board. The blank's present cell is its home there, and the board
  /// is not rotated. Its solutions, reversed, solve this problem.
  [[nodiscard]] Problem backward() const;
};

/// The moves that undo `path`.
Path reversed(const Path& path);

bool is_solvable(const Problem& problem);

/// The least length from `length` up that a solution can have: each move changes the blank's colour on a chessboard.
inline int round_up_to_parity(const Problem& problem, int length) {
  return length + (length + cell_distance(problem.puzzle.size, problem.blank, problem.puzzle.blank_home)) % 2;
}

/// Translates between the user's boards and moves for one goal, and those of its puzzle.
class Canonical {
 public:
  explicit Canonical(Board goal);

  [[nodiscard]] const Board& goal() const { return goal_; }
  [[nodiscard]] const Puzzle& puzzle() const { return puzzle_; }
  /// The puzzle's name for the user's `tile`.
  [[nodiscard]] int home_of(int tile) const { return home_of_[tile]; }

  /// The board must have the goal's size.
  [[nodiscard]] Problem problem(const Board& board) const;
  [[nodiscard]] Board board(std::span<const std::uint8_t> tiles) const;
  /// goal() must be a completion of that goal.
  [[nodiscard]] Target target(const Goal& goal) const;
  /// The puzzle's name for the user's `move`.
  [[nodiscard]] Move image(Move move) const { return symmetry_.image(move); }
  /// The user's letters for a path found on problem().
  [[nodiscard]] std::string moves(const Path& path) const;
  /// The inverse of moves().
  [[nodiscard]] Path path(std::string_view moves) const;

 private:
  Board goal_;
  Symmetry symmetry_;
  Puzzle puzzle_;
  Tiles image_of_;  ///< By the user's cell.
  Tiles home_of_;   ///< By the user's tile.
};

}  // namespace slidestar
