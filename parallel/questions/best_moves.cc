#include "parallel/questions/best_moves.h"

#include <cstdint>
#include <string>
#include <string_view>

#include "core/geometry.h"
#include "parallel/batch/turns.h"

namespace slidestar {
namespace {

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
  const auto predecessor_of = [&](std::size_t index) {
    return Predecessor{solved[rivals[index].board].distance, rivals[index].direction};
  };
  const auto decide = [&](std::size_t index, const Result& result) {
    RivalMove& rival = rivals[index];
    if (result.lower_bound >= solved[rival.board].distance) return;
    rival.is_best = result.status == Status::kSolved;
    if (!rival.is_best) unanswered(rival.board, result);
  };
  solve_each(solver, rivals.size(), options, board_after, decide, predecessor_of);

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
