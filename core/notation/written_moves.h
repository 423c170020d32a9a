// The one reader of moves, as people and language models write them; docs/questions.md has the rules. Where a text
// could mean two sequences it is unreadable, so that a right answer is never taken for a wrong one.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/geometry.h"

namespace slidestar {

/// A tile, a direction, or both. What a direction alone means may be settled only on replay.
struct WrittenMove {
  enum Mover { kUnsaid, kBlank, kTile };

  std::optional<int> number;  ///< A tile. Before a direction and without a mover, it may only number the move.
  std::optional<Move> direction;
  Mover mover = kUnsaid;

  friend bool operator==(const WrittenMove&, const WrittenMove&) = default;
};

struct WrittenMoves {
  /// The size says which numbers are tiles. On up to ten cells they need no separator.
  static WrittenMoves parse(std::string_view text, Size size);

  [[nodiscard]] bool has_directions() const { return !moves.empty() && moves[0].direction; }

  std::vector<WrittenMove> moves;  ///< With runs spelled out.
  std::string fault;               ///< Where and why the text cannot be read; empty if it can.
  std::optional<int> lone_number;  ///< If that is all that the answer has. It may be the count of the moves.
};

}  // namespace slidestar
