#include "tools/io/notation.h"

#include <utility>
#include <vector>

#include "core/geometry.h"

namespace slidestar {

std::string in_notation(const Board& board, std::string_view moves, Notation notation) {
  if (notation == Notation::kBlank) return std::string(moves);
  std::string text;
  if (notation == Notation::kTile) {
    for (const char letter : moves) text += letter_of(opposite(move_named(letter).value()));
    return text;
  }
  std::vector<std::uint8_t> tiles(board.tiles().begin(), board.tiles().end());
  int blank = board.blank();
  for (const char letter : moves) {
    const int cell = neighbour(board.size(), blank, move_named(letter).value());
    if (!text.empty()) text += ' ';
    text += std::to_string(tiles.at(cell));
    std::swap(tiles[blank], tiles[cell]);
    blank = cell;
  }
  return text;
}

std::string as_asked(const Board& board, std::string_view moves, const Settings& settings) {
  std::string letters = in_notation(board, moves, settings.notation);
  if (!settings.runs) return letters;
  std::string text;
  for (const std::string_view run : split_moves(letters, Metric::kMulti)) {
    text += run[0];
    if (run.size() > 1) text += std::to_string(run.size());
  }
  return text;
}

std::vector<std::string_view> split_moves(std::string_view letters, Metric metric) {
  std::vector<std::string_view> moves;
  for (; !letters.empty(); letters.remove_prefix(moves.back().size())) {
    moves.push_back(letters.substr(0, metric == Metric::kMulti ? letters.find_first_not_of(letters[0]) : 1));
  }
  return moves;
}

std::string_view move_noun(Metric metric) { return metric == Metric::kMulti ? "multi-tile move" : "move"; }

std::string_view meaning_of(Notation notation) {
  if (notation == Notation::kNumbers) return "the tiles moved";
  return notation == Notation::kBlank ? "where the blank goes" : "where the tile goes";
}

}  // namespace slidestar
