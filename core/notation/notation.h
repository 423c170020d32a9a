// The ways to write moves, and the replay of written ones. The searches know only one way: where the blank goes.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/notation/written_moves.h"
#include "slidestar/board.h"

namespace slidestar {

enum class Notation { kBlank, kTile, kNumbers };

struct MoveStyle {
  Notation notation = Notation::kBlank;
  bool has_runs = false;  ///< "R2" for "RR". Not with Notation::kNumbers.
};

/// Rewrites legal moves of the blank from `board`. Tile numbers are separated by spaces. On a board with
/// identical tiles, each is followed by the direction in which the tile goes.
std::string in_style(const Board& board, std::string_view moves, MoveStyle style);

/// Cuts letters into the moves of the metric: "RRD" is "R", "R", "D" or "RR", "D".
std::vector<std::string_view> split_moves(std::string_view letters, Metric metric);

/// Each of those moves by itself, in that notation and with runs: "R2", "D" or "1 2", "5".
std::vector<std::string> spell_each_move(const Board& board, std::string_view letters, Metric metric,
                                         Notation notation);

/// "move" or "multi-tile move"
std::string_view move_noun(Metric metric);

/// "where the blank goes", and so on.
std::string_view meaning_of(Notation notation);

/// The reading of directions to suggest when this one fails.
constexpr Notation other_notation(Notation notation) {
  return notation == Notation::kTile ? Notation::kBlank : Notation::kTile;
}

struct Replay {
  [[nodiscard]] bool reaches(const Goal& goal) const { return fault.empty() && goal.is_met_by(end); }
  /// Counted from 1. There must be one.
  [[nodiscard]] int illegal_move(Metric metric) const;

  Board end;                ///< After the last legal move.
  std::string moves{};      ///< Where the blank goes. After an illegal move, only as far as directions were written.
  std::size_t written = 0;  ///< How many moves there are.
  std::size_t made = 0;     ///< How many of them were legal.
  std::string fault{};      ///< Why the next is illegal, or why they cannot be read; empty if all were made.
  bool is_unreadable = false;
};

/// Directions that do not say what moves are those of the tile for Notation::kTile, and otherwise of the blank.
Replay replay_written(const Board& start, const WrittenMoves& written, Notation notation);

/// The same for moves that are meant to reach the goal, which may bear out a guess at a text that is not clear.
Replay replay_solution(const Board& start, const WrittenMoves& written, Notation notation, const Goal& goal);

/// Where the blank goes in written moves. Throws std::invalid_argument unless they solve the board.
std::string known_solution(const Board& start, std::string_view moves, Notation notation, const Goal& goal);

/// The board that the moves make of the goal, or of the goal `last` if that meets a partial one. Throws
/// std::invalid_argument.
Board scrambled_board(std::string_view moves, const Goal& goal, std::optional<Size> size, Notation notation);

}  // namespace slidestar
