// What the tests of the Solver have in common.
#pragma once

#include <gtest/gtest.h>

#include <filesystem>
#include <mutex>
#include <random>
#include <string>
#include <vector>

#include "core/random_board.h"
#include "core/threads/threads.h"
#include "slidestar/solver.h"
#include "support/scratch_folder.h"

namespace slidestar::test {

/// A Solver with a folder of tables of its own, and with as many threads as asked for, whatever the machine has.
class FreshSolver {
 public:
  explicit FreshSolver(int threads = 1, std::size_t memory_bytes = std::size_t{1} << 30)
      : solver_({threads, memory_bytes, tables(), false, [this](auto& notice) { note(notice); }, {}}) {}
  FreshSolver(const FreshSolver&) = delete;
  FreshSolver& operator=(const FreshSolver&) = delete;

  const Solver* operator->() const { return &solver_; }
  const Solver& operator*() const { return solver_; }
  [[nodiscard]] std::filesystem::path tables() const { return folder_.path() / "tables"; }
  [[nodiscard]] bool wrote_tables() const { return std::filesystem::exists(tables()); }
  [[nodiscard]] const std::vector<Notice>& notices() const { return notices_; }

 private:
  void note(const Notice& notice) {
    const std::lock_guard lock(mutex_);
    notices_.push_back(notice);
  }

  ThreadLimit allow_threads_{8};
  std::mutex mutex_;
  ScratchFolder folder_;
  std::vector<Notice> notices_;
  Solver solver_;
};

inline Options method(Algorithm algorithm, Heuristic heuristic, Goal goal = {}) {
  Options options;
  options.goal = std::move(goal);
  options.algorithm = algorithm;
  options.heuristic = heuristic;
  return options;
}

inline Options automatic(Goal goal = {}) { return method(Algorithm::kAuto, Heuristic::kAuto, std::move(goal)); }

/// Uniformly random, and solvable for the usual goal.
inline Board random_solvable(Size size, std::uint64_t seed) { return random_board(Goal().board(size), seed, 0); }

/// At most `moves` from the goal.
inline Board wander(Board board, int moves, std::mt19937& random) {
  for (int made = 0, last = -1; made < moves;) {
    const int move = static_cast<int>(random() % 4);
    const auto next = board.after("ULRD"[move]);
    if (!next || move + last == 3) continue;
    board = *next;
    last = move;
    ++made;
  }
  return board;
}

/// A length of -1 stands for an unsolvable board.
inline void expect_shortest(const Result& result, const Board& board, const Goal& goal, int length) {
  SCOPED_TRACE(board.to_string() + " to " + goal.to_string());
  ASSERT_EQ(result.status, length < 0 ? Status::kUnsolvable : Status::kSolved) << result.error;
  if (length < 0) return;
  EXPECT_EQ(result.length, length);
  EXPECT_EQ(result.lower_bound, length);
  EXPECT_TRUE(result.optimal);
  EXPECT_EQ(std::ssize(result.moves), length);
  EXPECT_TRUE(board.after(result.moves) == goal.board(board.size()));
}

}  // namespace slidestar::test
