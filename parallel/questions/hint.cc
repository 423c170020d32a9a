#include "parallel/questions/hint.h"

#include <algorithm>
#include <cstdint>
#include <string>
#include <string_view>

#include "core/geometry.h"
#include "parallel/batch/turns.h"
#include "parallel/questions/give_up.h"

namespace slidestar {
namespace {

/// The legal moves in the order of Solver::hint, without their results.
std::vector<Hint> legal_slides(const Board& board, Metric metric) {
  const int most = metric == Metric::kSingle ? 1 : kMaxSide;
  std::vector<Hint> hints;
  for (const char move : {'U', 'D', 'L', 'R'}) {
    for (int tiles = 1; tiles <= most && board.after(std::string(tiles, move)); ++tiles) {
      hints.push_back({move, {}, tiles});
    }
  }
  return hints;
}

std::vector<Hint> hints_or_give_up(const Solver& solver, const Board& board, const Options& options) try {
  return solver.hint(board, options);
} catch (const TablesUnavailable&) {
  std::vector<Hint> hints = legal_slides(board, options.metric);
  for (Hint& hint : hints) hint.result = solve_or_give_up(solver, board.after(letters_of(hint)).value(), options);
  return hints;
}

std::optional<bool> leaves_least(const Result& result, const std::vector<Hint>& all) {
  if (result.status != Status::kSolved) return std::nullopt;
  bool is_certain = true;
  for (const Hint& other : all) {
    if (other.result.status == Status::kSolved && other.result.length < result.lower_bound) return false;
    if (&other.result != &result && other.result.lower_bound < result.length) is_certain = false;
  }
  return is_certain ? std::optional(true) : std::nullopt;
}

/// What a board's result says of the board after that move: it can be taken back, unless the solution begins with it.
Result implied_after(const Hint& hint, const Result& before, Metric metric) {
  Result after;
  after.status = before.status;
  after.cause = before.cause;
  after.error = before.error;
  after.lower_bound = std::max(before.lower_bound - 1, 0);
  if (before.status != Status::kSolved) return after;
  const auto shared =
      std::min<std::size_t>({before.moves.find_first_not_of(hint.move), before.moves.size(), letters_of(hint).size()});
  after.moves = std::string(hint.tiles - shared, letter_of(opposite(move_named(hint.move).value()))) +
                before.moves.substr(shared);
  after.length = count_moves(after.moves, metric);
  after.optimal = after.length == after.lower_bound;
  return after;
}

// All the time goes to the board itself, because one wide beam finds a shorter way than one for each move. Only a proof
// ends that search early, and then the other moves share what is left.
std::vector<Hint> best_known_hints(const Solver& solver, const Board& board, Options options) {
  const Result own = solver.solve(board, options);
  double seconds_left = own.optimal ? options.best_in_seconds - own.seconds : 0;
  std::vector<Hint> hints = legal_slides(board, options.metric);
  for (std::size_t to_come = hints.size(); Hint & hint : hints) {
    hint.result = implied_after(hint, own, options.metric);
    options.best_in_seconds = seconds_left / static_cast<double>(to_come--);
    if (hint.result.optimal || options.best_in_seconds <= 0) continue;
    const int implied_bound = hint.result.lower_bound;
    options.improve = hint.result.moves;
    hint.result = solver.solve(board.after(letters_of(hint)).value(), options);
    hint.result.lower_bound = std::max(hint.result.lower_bound, implied_bound);
    hint.result.optimal = hint.result.length == hint.result.lower_bound;
    seconds_left -= hint.result.seconds;
  }
  return hints;
}

/// What the search of a board itself has shown.
struct SolvedBoard {
  int distance = 0;  ///< Stays 0 without a solution, since there is no move to test then either.
  std::uint8_t blank = 0;
  Move first_move{};
};

/// A move that may be best too.
struct RivalMove {
  std::size_t board;
  Move direction;
  std::uint8_t tiles;  ///< More than one only in the multi-tile metric.
  bool is_best = false;
};

std::vector<RivalMove> rival_moves(const std::vector<SolvedBoard>& boards, Size size, Metric metric) {
  const int most_tiles = metric == Metric::kSingle ? 1 : kMaxSide;
  std::vector<RivalMove> rivals;
  for (std::size_t index = 0; index < boards.size(); ++index) {
    for (const Move direction : kMoves) {
      if (boards[index].distance == 0 || direction == boards[index].first_move) continue;
      int cell = boards[index].blank;
      for (std::uint8_t tiles = 1; tiles <= most_tiles; ++tiles) {
        cell = neighbour(size, cell, direction);
        if (cell == kNoCell) break;
        rivals.push_back({index, direction, tiles});
      }
    }
  }
  return rivals;
}

}  // namespace

std::vector<Hint> Solver::hint(const Board& board, const Options& options) const {
  if (options.best_in_seconds > 0) return best_known_hints(*this, board, options);
  std::vector<Hint> hints = legal_slides(board, options.metric);
  std::vector<Board> children;
  children.reserve(hints.size());
  for (const Hint& hint : hints) children.push_back(board.after(letters_of(hint)).value());
  std::vector<Result> results = solve(children, options);
  for (std::size_t index = 0; index < hints.size(); ++index) hints[index].result = std::move(results[index]);
  return hints;
}

std::vector<RatedHint> rate_moves(const Solver& solver, const Board& board, const Options& options) {
  if (board.size().cells() == 1 || !options.goal.fits(board.size()) || !is_solvable(board, options.goal)) {
    return {{{0, solve_or_give_up(solver, board, options)}}};
  }
  const std::vector<Hint> hints = hints_or_give_up(solver, board, options);
  const bool is_goal = options.goal.is_met_by(board);
  std::vector<RatedHint> rated;
  for (const Hint& hint : hints) {
    if (hint.result.status == Status::kInvalid) return {{{0, hint.result}}};  // No move is to blame.
    rated.push_back({hint, is_goal ? false : leaves_least(hint.result, hints)});
  }
  return rated;
}

std::vector<BestMoves> find_best_moves(const Solver& solver, Size size, std::size_t count, const Options& options,
                                       const std::function<Board(std::size_t index)>& board_at,
                                       const std::function<void(std::size_t index, const Result&)>& unanswered) {
  std::vector<SolvedBoard> solved(count);
  const auto take_board = [&](std::size_t index) {
    Board board = board_at(index);
    solved[index].blank = board.blank();
    return board;
  };
  solve_each(solver, count, options, take_board, [&](std::size_t index, const Result& result) {
    if (result.status == Status::kInvalid || result.status == Status::kLimit) unanswered(index, result);
    if (result.moves.empty()) return;
    solved[index].distance = result.length;
    solved[index].first_move = move_named(result.moves.front()).value();
  });

  std::vector<RivalMove> rivals = rival_moves(solved, size, options.metric);
  const auto board_after = [&](std::size_t index) {
    const RivalMove& rival = rivals[index];
    return board_at(rival.board).after(std::string(rival.tiles, letter_of(rival.direction))).value();
  };
  const auto cutoff_of = [&](std::size_t index) {
    return Cutoff{solved[rivals[index].board].distance, rivals[index].direction};
  };
  const auto decide = [&](std::size_t index, const Result& result) {
    RivalMove& rival = rivals[index];
    if (result.lower_bound >= solved[rival.board].distance) return;
    rival.is_best = result.status == Status::kSolved;
    if (!rival.is_best) unanswered(rival.board, result);
  };
  solve_each(solver, rivals.size(), options, board_after, decide, cutoff_of);

  std::vector<BestMoves> best(count);
  const auto mark = [&](std::size_t index, Move move) {
    best[index][std::string_view("UDLR").find(letter_of(move))] = true;
  };
  for (std::size_t index = 0; index < count; ++index) {
    if (solved[index].distance > 0) mark(index, solved[index].first_move);
  }
  for (const RivalMove& rival : rivals) {
    if (rival.is_best) mark(rival.board, rival.direction);
  }
  return best;
}

}  // namespace slidestar
