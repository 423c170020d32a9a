// What one sentence of an answer says: its moves, and what is known of the words around them.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/notation/sentences.h"

namespace slidestar {

/// A tile, a direction, or both. What a direction alone means may be settled only on replay.
struct WrittenMove {
  enum Mover { kUnsaid, kBlank, kTile };

  std::optional<int> number;  ///< A tile. Before a direction and without a mover, it may only number the move.
  std::optional<Move> direction;
  Mover mover = kUnsaid;

  friend bool operator==(const WrittenMove&, const WrittenMove&) = default;
};

/// With runs spelled out.
using MoveSequence = std::vector<WrittenMove>;

namespace notation {

/// How firmly a sentence says that the answer follows.
enum class Label { kNone, kSolution, kAnswer };

struct Statement {
  int item = 0;
  bool starts_paragraph = false;
  Label label = Label::kNone;
  WrittenMove::Mover mover = WrittenMove::kUnsaid;  ///< As in "Tile moves:". Only a label settles it.
  bool has_prose = false;
  bool retracts = false;   ///< As "Wait" does.
  bool hedges = false;     ///< As "RRDD or DDRR" does.
  bool adds_move = false;  ///< It begins with a word such as "then".
  MoveSequence moves{};
  std::optional<int> lone_number{};
  std::string fault{};         ///< If it has no moves.
  bool may_hide_move = false;  ///< Likewise.

  // What it may mean, whatever its prose.
  MoveSequence first_moves{};
  MoveSequence all_directions{};
  MoveSequence named_tiles{};
};

Statement statement_of(Sentence sentence, Size size);

}  // namespace notation
}  // namespace slidestar
