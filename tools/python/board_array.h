// The boards of a NumPy array, and what the package computes for all of them on the solver's threads. Nothing here
// touches Python. Every function stops soon after `options.cancel` asks it to, and its errors name the row.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "core/notation/notation.h"
#include "slidestar/solver.h"

namespace slidestar {

/// What stands for an unsolvable board in an array of lengths or of a table's values.
inline constexpr int kUnsolvable = -1;

/// Boards of one size, a byte for each tile.
struct BoardArray {
  Size size;
  std::span<const std::uint8_t> tiles;

  [[nodiscard]] std::size_t rows() const { return tiles.size() / size.cells(); }
  /// Throws std::invalid_argument for a board that is bad for that goal.
  [[nodiscard]] Board at(std::size_t row, const Goal& goal) const;
};

// The two searches clear `finished` in the rows that run into the timeout of the options. Any other limit throws
// std::runtime_error.

/// `moves` may be empty, if only the lengths are wanted.
void solve_rows(const Solver& solver, const BoardArray& boards, const Options& options, std::span<bool> finished,
                std::span<std::int32_t> lengths, std::span<std::int32_t> lower_bounds, std::span<std::string> moves);

/// `is_best` has four entries for each row.
void best_moves_of_rows(const Solver& solver, const BoardArray& boards, const Options& options,
                        std::span<bool> finished, std::span<bool> is_best);

/// There must be a row.
void estimate_rows(const Solver& solver, const BoardArray& boards, const Options& options, std::span<double> values);

/// Replaces each row's written moves with those of the blank. Throws std::invalid_argument unless they are legal.
void read_moves_of_rows(const Solver& solver, const BoardArray& boards, const Options& options, Notation notation,
                        std::span<std::string> moves);

/// Where each row's path begins among all boards of the paths, and last the number of those.
std::vector<std::size_t> path_starts(std::span<const std::string> moves, Metric metric);

/// Writes the boards along each row's legal moves of the blank to `paths`. `starts` is from path_starts().
void replay_rows(const Solver& solver, const BoardArray& boards, const Options& options,
                 std::span<const std::string> moves, std::span<const std::size_t> starts,
                 std::span<std::uint8_t> paths);

}  // namespace slidestar
