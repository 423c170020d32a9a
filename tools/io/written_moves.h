// Moves as people write them, and their replay on a board.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "slidestar/board.h"
#include "tools/arguments/settings.h"

namespace slidestar {

/// Either directions or tile numbers. What a direction means is settled only on replay.
struct WrittenMoves {
  std::string letters;  ///< U, D, L and R, with runs spelled out.
  std::vector<int> tiles;
  std::string fault;  ///< Where and why the text cannot be read; empty if it can.

  /// Reads letters in either case, words or arrows, each with an optional count ("R2 U3"), or else tile numbers, which
  /// on a board of up to ten cells need no separator.
  static WrittenMoves parse(std::string_view text, Size size);

  [[nodiscard]] int length() const { return static_cast<int>(letters.size() + tiles.size()); }
};

struct Replay {
  std::vector<Board> boards;  ///< The start, and the board after each legal move.
  std::string moves;          ///< Those moves: where the blank goes.
  std::string fault;          ///< Why the next move is illegal; empty if all were made.

  [[nodiscard]] bool reaches(const Goal& goal) const { return fault.empty() && goal.is_met_by(boards.back()); }
};

/// Directions say where the tile goes for Notation::kTile, and otherwise where the blank goes.
Replay replay_written(const Board& start, const WrittenMoves& moves, Notation notation);

/// The reading of directions to suggest when this one fails.
constexpr Notation other_notation(Notation notation) {
  return notation == Notation::kTile ? Notation::kBlank : Notation::kTile;
}

/// The board that the moves make of the goal, or of the goal `last` if that meets a partial one. Follows --size, --goal
/// and --notation. Throws std::invalid_argument.
Board scrambled_board(std::string_view moves, const Settings& settings);

}  // namespace slidestar
