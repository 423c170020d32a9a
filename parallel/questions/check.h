// Checks someone's moves, and what is claimed about them. Nothing is trusted: the moves are replayed, and the distances
// are searched for afresh.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/notation/notation.h"
#include "slidestar/solver.h"

namespace slidestar {

/// What is said about a board, by a person or in a row of results. What is not said is empty.
struct Claim {
  bool is_record = false;  ///< Its moves come from a field, which may as well hold their count.
  std::optional<std::string> moves;
  std::optional<std::string> solution;  ///< Other programs have their moves here, and often the count under `moves`.
  std::optional<Status> status;
  std::string status_word;  ///< Other programs have words of their own.
  std::optional<int> length;
  std::optional<Metric> metric;
  std::optional<Notation> notation;
  std::optional<bool> optimal;
  std::optional<int> lower_bound;
  std::vector<std::string> solutions;
  std::optional<std::uint64_t> solution_count;
  std::string_view
      unreadable;  ///< The name of a bound or a count that has digits, and yet is no whole number in range.
};

/// What is unknown or does not apply is empty.
struct Verdict {
  [[nodiscard]] bool has_passed() const { return error.empty(); }
  [[nodiscard]] std::optional<int> excess() const {
    return solves && optimal_length ? std::optional(*length - *optimal_length) : std::nullopt;
  }

  std::optional<int> single_tile_length;
  std::optional<int> multi_tile_length;
  std::optional<int> length;        ///< From here on, the counts are in the metric of the options.
  std::optional<int> illegal_move;  ///< Moves are counted from 1.
  bool solves = false;
  bool is_unreadable = false;  ///< The moves are, so nothing is known of them.
  std::optional<int> optimal_length;
  std::optional<int> lower_bound;  ///< What the search has proved of that.
  std::optional<int> remaining;    ///< The distance that is left after the last move.
  /// With best effort: the fewest moves that are known to solve the board, and to do so after the last move.
  std::optional<int> best_length;
  std::optional<int> best_remaining;
  std::optional<std::vector<int>> lost_at;  ///< The moves that did not bring the board nearer to the goal.
  Cause cause = Cause::kNone;               ///< Why the moves were not read, or a search failed.
  std::string limit;                        ///< Why a search failed, in words.
  bool is_unconfirmed = false;              ///< The check failed for that reason alone.
  std::string error;                        ///< Why the check failed.
  std::string advice;                       ///< Another reading under which the moves would solve the board.
};

/// How a front end's user gives an option, as "--notation tile" for the name "notation" and the value "tile".
using SpellOption = std::string (*)(std::string_view name, std::string_view value);

struct Checker {
  /// The goal of the options must fit the board.
  [[nodiscard]] Verdict check(const Board& board, const Claim& claim, const Options& options) const;

  const Solver* solver;  ///< Without one, the distances stay unknown.
  Notation notation;
  SpellOption spell;
};

}  // namespace slidestar
