#include "tools/io/written_moves.h"

#include <absl/strings/ascii.h>
#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <stdexcept>

#include "core/geometry.h"
#include "core/text.h"
#include "tools/arguments/names.h"
#include "tools/io/notation.h"
#include "tools/io/query.h"

namespace slidestar {
namespace {

struct DirectionName {
  std::string_view word;
  std::string_view arrow;
};

/// In the order of Move.
constexpr std::array<DirectionName, 4> kDirectionNames = {{{"up", "↑"}, {"left", "←"}, {"right", "→"}, {"down", "↓"}}};
constexpr std::string_view kMoveSeparators = " \t\r\n,;|/->[](){}\"'";
constexpr std::string_view kDecimalDigits = "0123456789";

constexpr std::string_view kRightArrow = kDirectionNames[index_of(Move::kRight)].arrow;

/// As in "Right → Down" and "8 → 5": where moves are words or tiles, and no other arrow is one.
bool has_arrows_between_moves(std::string_view text) {
  const auto is_other_arrow = [&](const DirectionName& name) {
    return name.arrow != kRightArrow && text.find(name.arrow) != kNowhere;
  };
  const std::string_view before_arrow = text.substr(0, text.find(kRightArrow));
  const bool has_words_or_tiles = std::ranges::any_of(text, absl::ascii_isalpha) || has_digit(before_arrow);
  return has_words_or_tiles && std::ranges::none_of(kDirectionNames, is_other_arrow);
}

/// Takes one direction from the front of lower-case text.
std::optional<Move> take_direction(std::string_view& text) {
  for (const Move move : kMoves) {
    const auto [word, arrow] = kDirectionNames[index_of(move)];
    for (const std::string_view spelling : {word, word.substr(0, 1), arrow}) {
      if (!text.starts_with(spelling)) continue;
      text.remove_prefix(spelling.size());
      return move;
    }
  }
  return std::nullopt;
}

/// Takes a number from 1 to `most`, of up to `max_digits`, from the front. Nothing if there is no digit.
std::optional<int> take_number(std::string_view& text, std::size_t max_digits, std::string_view what, int most) {
  const std::string_view digits = text.substr(0, std::min(text.find_first_not_of(kDecimalDigits), max_digits));
  if (digits.empty()) return std::nullopt;
  int number = 0;
  std::from_chars(digits.data(), digits.data() + digits.size(), number);  // leaves 0 on overflow
  if (number < 1 || number > most) {
    throw std::invalid_argument(fmt::format("{} is from 1 to {}, not {:.20}", what, most, digits));
  }
  text.remove_prefix(digits.size());
  return number;
}

void take_move(std::string_view& text, Size size, WrittenMoves& moves) {
  const std::size_t tile_digits = size.cells() <= 10 ? 1 : text.size();
  if (const std::optional<Move> move = take_direction(text)) {
    moves.letters.append(take_number(text, text.size(), "a count", 99).value_or(1), letter_of(*move));
  } else if (const std::optional<int> tile = take_number(text, tile_digits, "a tile", size.cells() - 1)) {
    moves.tiles.push_back(*tile);
  } else {
    throw std::invalid_argument("expected U, D, L, R or a tile's number");
  }
  if (!moves.letters.empty() && !moves.tiles.empty()) {
    throw std::invalid_argument("directions and tile numbers are mixed (a count follows its letter, as in R2U3)");
  }
}

std::optional<Move> move_of_tile(const Board& board, int tile) {
  for (const Move move : legal_moves(board.size(), board.blank())) {
    if (board.tiles()[neighbour(board.size(), board.blank(), move)] == tile) return move;
  }
  return std::nullopt;
}

}  // namespace

WrittenMoves WrittenMoves::parse(std::string_view text, Size size) {
  const std::string lower_case = absl::AsciiStrToLower(std::string(text));
  std::string_view rest = lower_case;
  const bool arrows_separate = has_arrows_between_moves(lower_case);
  WrittenMoves moves;
  while (true) {
    rest.remove_prefix(std::min(rest.find_first_not_of(kMoveSeparators), rest.size()));
    if (arrows_separate && rest.starts_with(kRightArrow)) {
      rest.remove_prefix(kRightArrow.size());
      continue;
    }
    if (rest.empty()) return moves;
    const std::string_view place = text.substr(text.size() - rest.size());
    try {
      take_move(rest, size, moves);
    } catch (const std::invalid_argument& error) {
      moves.fault = fmt::format("cannot read the moves at \"{:.12}\": {}", place, error.what());
      return moves;
    }
  }
}

Replay replay_written(const Board& start, const WrittenMoves& moves, Notation notation) {
  Replay replay{{start}, {}, {}};
  const auto make = [&](Move move) {
    std::optional<Board> next = replay.boards.back().after(letter_of(move));
    if (!next) return false;
    replay.boards.push_back(std::move(*next));
    replay.moves += letter_of(move);
    return true;
  };
  for (const int tile : moves.tiles) {
    if (const std::optional<Move> move = move_of_tile(replay.boards.back(), tile); move && make(*move)) continue;
    replay.fault = fmt::format("tile {} is not next to the blank", tile);
    break;
  }
  for (const char letter : moves.letters) {
    const Move written = move_named(letter).value();
    const bool moves_tile = notation == Notation::kTile;
    if (make(moves_tile ? opposite(written) : written)) continue;
    replay.fault = (moves_tile ? "no tile can go " : "the blank cannot go ");
    replay.fault += kDirectionNames[index_of(written)].word;
    break;
  }
  return replay;
}

Board scrambled_board(std::string_view moves, const Settings& settings) {
  const Goal goal = settings.goal.value_or(Goal::last());
  const std::optional<Size> size = given_size(settings);
  if (!size) throw std::invalid_argument("a scramble of moves needs a size: add one such as --size 4x4");
  const bool is_partial = goal.is_partial() && goal.fits(*size);
  const Board solved = is_partial ? Goal::last().board(*size) : Board(*size, goal.tiles(*size));
  if (!goal.is_met_by(solved)) {
    throw std::invalid_argument("a goal with ? is scrambled from the goal last, which does not meet this one");
  }
  const WrittenMoves written = WrittenMoves::parse(moves, *size);
  if (!written.fault.empty()) throw std::invalid_argument(printable(written.fault));
  const Replay replay = replay_written(solved, written, settings.notation);
  if (replay.fault.empty()) return replay.boards.back();

  std::string cause = fmt::format("move {} of the scramble is illegal: {} in {}", replay.boards.size(), replay.fault,
                                  replay.boards.back().to_string());
  if (const Notation other = other_notation(settings.notation); replay_written(solved, written, other).fault.empty()) {
    cause += fmt::format("; if the letters say {}, add --notation {}", meaning_of(other), name_of(other));
  }
  throw std::invalid_argument(cause);
}

}  // namespace slidestar
