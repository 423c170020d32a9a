// The one reader of moves, as people and language models write them; docs/questions.md has the rules. A right answer
// must never be taken for a wrong one. So a text that could mean two sequences has a fault, and at most some guesses.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/notation/statements.h"

namespace slidestar {

struct WrittenMoves {
  /// The size says which numbers are tiles. On up to ten cells they need no separator.
  static WrittenMoves parse(std::string_view text, Size size);

  [[nodiscard]] bool has_directions() const { return !moves.empty() && moves[0].direction; }

  MoveSequence moves;
  std::string fault;               ///< Where and why the text cannot be read for sure; empty if it can.
  std::optional<int> lone_number;  ///< If that is all that the answer has. It may be the count of the moves.
  /// What the text may mean otherwise. Each guess has one or more sequences, and holds only if they all solve the
  /// board.
  std::vector<std::vector<MoveSequence>> guesses;
};

}  // namespace slidestar
