#include "core/notation/notation.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <stdexcept>
#include <utility>

#include "core/text/printable.h"

namespace slidestar {
namespace {

/// A board on which moves are made in place.
class Slider {
 public:
  explicit Slider(const Board& board)
      : size_(board.size()), tiles_(board.tiles().begin(), board.tiles().end()), blank_(board.blank()) {}

  /// The tile that the blank would swap with. Nothing at the border.
  [[nodiscard]] std::optional<int> tile_towards(Move move) const {
    const int cell = neighbour(size_, blank_, move);
    return cell == kNoCell ? std::nullopt : std::optional(tiles_[cell]);
  }

  [[nodiscard]] std::optional<Move> move_towards(int tile) const {
    const auto found = std::ranges::find(kMoves, tile, [&](Move move) { return tile_towards(move).value_or(-1); });
    return found == kMoves.end() ? std::nullopt : std::optional(*found);
  }

  /// Whether the number leaves open which of two identical tiles is to move.
  [[nodiscard]] bool is_ambiguous(int tile) const {
    return std::ranges::count(kMoves, tile, [&](Move move) { return tile_towards(move).value_or(-1); }) > 1;
  }

  void make(Move move) {
    const int cell = neighbour(size_, blank_, move);
    std::swap(tiles_[std::exchange(blank_, cell)], tiles_[cell]);
  }

  [[nodiscard]] Board board() const { return Board::with_identical_tiles(size_, tiles_); }

 private:
  Size size_;
  std::vector<int> tiles_;
  int blank_;
};

std::string in_notation(const Board& board, std::string_view moves, Notation notation) {
  if (notation == Notation::kBlank) return std::string(moves);
  std::string text;
  if (notation == Notation::kTile) {
    for (const char letter : moves) text += letter_of(opposite(move_named(letter).value()));
    return text;
  }
  Slider slider(board);
  const bool needs_directions = board.has_identical_tiles();
  for (const char letter : moves) {
    const Move move = move_named(letter).value();
    text.append(text.empty() ? "" : " ").append(std::to_string(slider.tile_towards(move).value()));
    if (needs_directions) text += letter_of(opposite(move));
    slider.make(move);
  }
  return text;
}

bool is_move_of_tile(const WrittenMove& move, Notation notation) {
  if (move.number) return true;
  return move.mover == WrittenMove::kUnsaid ? notation == Notation::kTile : move.mover == WrittenMove::kTile;
}

/// Why the blank cannot go `way` to make that move, or an empty string.
std::string obstacle_to(const WrittenMove& move, std::optional<Move> way, const Slider& slider, Notation notation) {
  constexpr std::array<std::string_view, 4> kWords = {"up", "left", "right", "down"};
  const std::optional<int> tile = way ? slider.tile_towards(*way) : std::nullopt;
  if (tile && move.number.value_or(*tile) == *tile) return {};
  if (move.number && !slider.move_towards(*move.number))
    return fmt::format("tile {} is not next to the blank", *move.number);
  const std::string_view word = kWords[index_of(move.direction.value())];
  if (move.number) return fmt::format("tile {} cannot go {}", *move.number, word);
  return fmt::format("{} go {}", is_move_of_tile(move, notation) ? "no tile can" : "the blank cannot", word);
}

Replay unreadable(const Board& start, std::string fault) {
  return {.end = start, .fault = std::move(fault), .is_unreadable = true};
}

Replay replay_moves(const Board& start, const MoveSequence& moves, Notation notation) {
  Slider slider(start);
  Replay replay{.end = start, .written = moves.size()};
  for (const WrittenMove& move : moves) {
    if (!move.direction && !replay.fault.empty()) break;
    if (!move.direction && slider.is_ambiguous(move.number.value())) {
      return unreadable(start, fmt::format("cannot read the moves: two tiles {0} could make move {1}, so add the "
                                           "direction, as in {0}L",
                                           *move.number, replay.made + 1));
    }
    const std::optional<Move> way = !move.direction                   ? slider.move_towards(move.number.value())
                                    : is_move_of_tile(move, notation) ? opposite(*move.direction)
                                                                      : move.direction;
    if (way) replay.moves += letter_of(*way);
    if (replay.fault.empty()) replay.fault = obstacle_to(move, way, slider, notation);
    if (!replay.fault.empty()) continue;
    slider.make(*way);
    ++replay.made;
  }
  replay.end = slider.board();
  return replay;
}

/// As in "2R": nothing says that the number is a tile.
bool has_bare_number(const WrittenMove& move) {
  return move.number && move.direction && move.mover != WrittenMove::kTile;
}

/// The moves without their numbers, if those are 1, 2, 3 and so on.
std::optional<MoveSequence> without_numbering(MoveSequence moves) {
  for (int place = 0; WrittenMove & move : moves) {
    if (std::exchange(move.number, std::nullopt) != ++place) return std::nullopt;
  }
  return moves;
}

bool are_legal_as_counts(const Board& start, const MoveSequence& moves) {
  MoveSequence runs;
  for (const WrittenMove& move : moves) {
    runs.insert(runs.end(), std::min(*move.number, kMaxSide), {std::nullopt, move.direction});
  }
  return replay_moves(start, runs, Notation::kBlank).fault.empty() ||
         replay_moves(start, runs, Notation::kTile).fault.empty();
}

/// Boards that are drawn side by side, with a mark for the blank, leave each tile equally often.
bool may_be_drawn_boards(const MoveSequence& moves, int cells) {
  std::vector<std::size_t> times(cells);
  for (const WrittenMove& move : moves) {
    if (move.direction) return false;
    ++times[move.number.value()];
  }
  return std::all_of(times.begin() + 1, times.end(), [&](std::size_t each) { return each == times[1]; });
}

}  // namespace

std::string in_style(const Board& board, std::string_view moves, MoveStyle style) {
  std::string letters = in_notation(board, moves, style.notation);
  if (!style.has_runs) return letters;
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

std::vector<std::string> spell_each_move(const Board& board, std::string_view letters, Metric metric,
                                         Notation notation) {
  std::vector<std::string> spelled;
  Board reached = board;
  for (const std::string_view move : split_moves(letters, metric)) {
    spelled.push_back(in_style(reached, move, {notation, notation != Notation::kNumbers}));
    reached = reached.after(move).value();
  }
  return spelled;
}

std::string_view move_noun(Metric metric) { return metric == Metric::kMulti ? "multi-tile move" : "move"; }

std::string_view meaning_of(Notation notation) {
  if (notation == Notation::kNumbers) return "the tiles moved";
  return notation == Notation::kBlank ? "where the blank goes" : "where the tile goes";
}

// A tile that is not next to the blank has no letter, and begins a move of its own.
int Replay::illegal_move(Metric metric) const {
  return made < moves.size() ? count_moves(moves.substr(0, made + 1), metric) : count_moves(moves, metric) + 1;
}

// Numbers before directions are tiles if the board agrees. If not, they may number the moves, or count them.
Replay replay_written(const Board& start, const WrittenMoves& written, Notation notation) {
  if (!written.fault.empty()) return unreadable(start, written.fault);
  Replay replay = replay_moves(start, written.moves, notation);
  if (replay.fault.empty() || replay.is_unreadable) return replay;
  if (may_be_drawn_boards(written.moves, start.size().cells()))
    return unreadable(start, "cannot read the moves: there are only boards");
  if (!std::ranges::all_of(written.moves, has_bare_number)) return replay;
  const auto unnumbered = without_numbering(written.moves);
  if (unnumbered && replay.made == 0) return replay_moves(start, *unnumbered, notation);
  const bool may_be_numbered = unnumbered && replay_moves(start, *unnumbered, notation).fault.empty();
  if (!may_be_numbered && !are_legal_as_counts(start, written.moves)) return replay;
  return unreadable(start,
                    "cannot read the moves: tiles and counts may be mixed up (a count follows its letter, as in R2U3)");
}

Replay replay_solution(const Board& start, const WrittenMoves& written, Notation notation, const Goal& goal) {
  const auto solves = [&](const MoveSequence& moves) { return replay_moves(start, moves, notation).reaches(goal); };
  for (const std::vector<MoveSequence>& guess : written.guesses) {
    if (std::ranges::all_of(guess, solves)) return replay_moves(start, guess[0], notation);
  }
  return replay_written(start, written, notation);
}

std::string known_solution(const Board& start, std::string_view moves, Notation notation, const Goal& goal) {
  const Replay replay = replay_solution(start, WrittenMoves::parse(moves, start.size()), notation, goal);
  if (replay.reaches(goal)) return replay.moves;
  const std::string cause = replay.is_unreadable ? printable(replay.fault)
                            : replay.fault.empty()
                                ? "it ends at " + replay.end.to_string()
                                : fmt::format("move {} is illegal: {}", replay.made + 1, replay.fault);
  throw std::invalid_argument("the known solution does not solve the board: " + cause);
}

Board scrambled_board(std::string_view moves, const Goal& goal, std::optional<Size> size, Notation notation) {
  if (!size) throw std::invalid_argument("a scramble of moves needs a size: add one such as --size 4x4");
  const bool is_partial = goal.is_partial() && goal.fits(*size);
  const Board solved = is_partial ? Goal::last().board(*size) : Board::with_identical_tiles(*size, goal.tiles(*size));
  if (!goal.is_met_by(solved)) {
    throw std::invalid_argument("a goal with ? is scrambled from the goal last, which does not meet this one");
  }
  const WrittenMoves written = WrittenMoves::parse(moves, *size);
  const Replay replay = replay_written(solved, written, notation);
  if (replay.fault.empty()) return replay.end;
  if (replay.is_unreadable) throw std::invalid_argument(printable(replay.fault));

  std::string cause = fmt::format("move {} of the scramble is illegal: {} in {}", replay.made + 1, replay.fault,
                                  replay.end.to_string());
  if (const Notation other = other_notation(notation); replay_written(solved, written, other).fault.empty()) {
    cause += fmt::format("; if the letters say {}, add --notation {}", meaning_of(other),
                         other == Notation::kTile ? "tile" : "blank");
  }
  throw std::invalid_argument(cause);
}

}  // namespace slidestar
