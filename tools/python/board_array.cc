#include "tools/python/board_array.h"

#include <fmt/format.h>

#include <algorithm>
#include <atomic>
#include <functional>
#include <stdexcept>
#include <utility>

#include "core/geometry.h"
#include "core/goal_set.h"
#include "core/text/printable.h"
#include "core/threads/parallel_for.h"
#include "parallel/batch/turns.h"
#include "parallel/questions/hint.h"
#include "parallel/strategy/method.h"

namespace slidestar {
namespace {

void throw_if_cancelled(const Options& options) {
  if (options.cancel.stop_requested()) throw std::runtime_error("the call was cancelled");
}

/// For work that takes about as long for every row, and too little to claim rows singly.
void for_each_row(const Solver& solver, const BoardArray& boards, const Options& options,
                  const std::function<void(std::size_t row)>& work) {
  constexpr std::size_t kLeastRows = 1024;
  const auto work_on_range = [&](std::size_t begin, std::size_t end) {
    for (std::size_t row = begin; row < end; ++row) {
      throw_if_cancelled(options);
      work(row);
    }
  };
  solver.run([&] { parallel_for(boards.rows(), kLeastRows, work_on_range); });
}

/// The boards for a batch of searches. Checks every row first, so that a bad one does not end a long run.
std::function<Board(std::size_t row)> checked_rows(const BoardArray& boards, const Options& options) {
  const auto board_at = [&boards, &options](std::size_t row) {
    throw_if_cancelled(options);
    return boards.at(row, options.goal);
  };
  for (std::size_t row = 0; row < boards.rows(); ++row) board_at(row);
  return board_at;
}

void note_unanswered(std::size_t row, const Result& result, std::span<bool> finished) {
  if (result.status == Status::kInvalid) throw std::invalid_argument(result.error);
  if (result.cause != Cause::kTimeout) throw std::runtime_error(fmt::format("row {}: {}", row, result.error));
  std::atomic_ref(finished[row]).store(false, std::memory_order_relaxed);  // A row may have several searches at once.
}

/// Writes one board after another, from `board` on.
void write_path(const Board& start, const std::string& moves, Metric metric, std::uint8_t* board) {
  const int cells = start.size().cells();
  std::ranges::copy(start.tiles(), board);
  int blank = start.blank();
  for (std::size_t made = 0; made < moves.size(); ++made) {
    const int next = neighbour(start.size(), blank, move_named(moves[made]).value());
    const bool goes_on_sliding = metric == Metric::kMulti && made > 0 && moves[made] == moves[made - 1];
    if (!goes_on_sliding) {
      std::copy_n(board, cells, board + cells);
      board += cells;
    }
    std::swap(board[blank], board[next]);
    blank = next;
  }
}

std::invalid_argument in_row(std::size_t row, const std::invalid_argument& error) {
  return std::invalid_argument(fmt::format("row {}: {}", row, error.what()));
}

}  // namespace

Board BoardArray::at(std::size_t row, const Goal& goal) const try {
  const std::span<const std::uint8_t> own = tiles.subspan(row * size.cells(), size.cells());
  return board_for(goal, size, std::vector<int>(own.begin(), own.end()));
} catch (const std::invalid_argument& error) {
  throw in_row(row, error);
}

void solve_rows(const Solver& solver, const BoardArray& boards, const Options& options, std::span<bool> finished,
                std::span<std::int32_t> lengths, std::span<std::int32_t> lower_bounds, std::span<std::string> moves) {
  solve_each(solver, boards.rows(), options, checked_rows(boards, options), [&](std::size_t row, Result result) {
    if (result.cause != Cause::kNone) note_unanswered(row, result, finished);
    lengths[row] = result.status == Status::kSolved ? result.length : kUnsolvable;
    lower_bounds[row] = result.status == Status::kSolved ? result.lower_bound : kUnsolvable;
    if (!moves.empty()) moves[row] = std::move(result.moves);
  });
}

void best_moves_of_rows(const Solver& solver, const BoardArray& boards, const Options& options,
                        std::span<bool> finished, std::span<bool> is_best) {
  const auto unanswered = [&](std::size_t row, const Result& result) { note_unanswered(row, result, finished); };
  const std::vector<BestMoves> rows =
      find_best_moves(solver, boards.size, boards.rows(), options, checked_rows(boards, options), unanswered);
  for (auto next = is_best.begin(); const BestMoves& row : rows) next = std::ranges::copy(row, next).out;
}

void estimate_rows(const Solver& solver, const BoardArray& boards, const Options& options, std::span<double> values) {
  // The goal's estimate checks the options, and loads the tables while all threads are free to build them.
  const Board goal = completion(options.goal, boards.at(0, options.goal)).goal;
  const Canonical canonical(solver.estimate(goal, options).board());
  const bool needs_solvable = method_of(options).requires_pdbs();
  for_each_row(solver, boards, options, [&](std::size_t row) {
    const Board board = boards.at(row, options.goal);
    const bool has_value = !needs_solvable || is_solvable(canonical.problem(board));
    values[row] = has_value ? solver.estimate(board, options).value() : kUnsolvable;
  });
}

void read_moves_of_rows(const Solver& solver, const BoardArray& boards, const Options& options, Notation notation,
                        std::span<std::string> moves) {
  for_each_row(solver, boards, options, [&](std::size_t row) {
    const Replay replay =
        replay_written(boards.at(row, options.goal), WrittenMoves::parse(moves[row], boards.size), notation);
    moves[row] = replay.moves;
    if (replay.fault.empty()) return;
    const std::invalid_argument error(
        replay.is_unreadable
            ? printable(replay.fault)
            : fmt::format("move {} is illegal: {}", replay.illegal_move(options.metric), replay.fault));
    throw boards.rows() > 1 ? in_row(row, error) : std::invalid_argument(error);
  });
}

std::vector<std::size_t> path_starts(std::span<const std::string> moves, Metric metric) {
  std::vector<std::size_t> starts = {0};
  for (const std::string& each : moves) starts.push_back(starts.back() + count_moves(each, metric) + 1);
  return starts;
}

void replay_rows(const Solver& solver, const BoardArray& boards, const Options& options,
                 std::span<const std::string> moves, std::span<const std::size_t> starts,
                 std::span<std::uint8_t> paths) {
  for_each_row(solver, boards, options, [&](std::size_t row) {
    write_path(boards.at(row, options.goal), moves[row], options.metric, &paths[starts[row] * boards.size.cells()]);
  });
}

}  // namespace slidestar
