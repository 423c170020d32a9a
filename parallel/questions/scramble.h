// Random solvable boards, of any length or of given ones. docs/questions.md describes their distribution.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <stdexcept>
#include <vector>

#include "slidestar/solver.h"

namespace slidestar {

struct ScrambleRequest {
  Size size;
  int length = 0;
  std::uint64_t count = 1;
  std::uint64_t seed = 0;
  bool may_be_fewer = false;  ///< If there are not so many boards, take those that there are.
};

struct TooFewBoards : std::invalid_argument {
  using std::invalid_argument::invalid_argument;
};

/// The boards depend on the request and on `options.goal` alone: not on threads, tables or the machine. The other
/// options govern the searches that prove the lengths; the timeout is for all those that go into one board. Throws
/// std::invalid_argument if there are not that many such boards, and std::runtime_error if they are out of reach or
/// `options.cancel` asks to stop.
std::vector<Board> scramble_exactly(const Solver& solver, const ScrambleRequest& request, const Options& options = {});

struct Scrambles {
  Size size;
  std::uint64_t count = 1;
  std::uint64_t seed = 0;
  std::optional<int> length{};  ///< Unset: uniformly random boards, which may repeat.
  /// Spreads the boards evenly over the lengths from `length` to this. A length that has too few boards then gives all
  /// that it has, and the others make up for it as far as they can.
  std::optional<int> longest{};
};

/// Gives each board to `take`, with its length if that was asked for; then all are found before the first is given.
/// Returns their number. Throws as scramble_exactly() does, and std::invalid_argument for a partial goal.
std::uint64_t scramble(const Solver& solver, const Scrambles& wanted, const Options& options,
                       const std::function<void(const Board&, std::optional<int> length)>& take);

}  // namespace slidestar
