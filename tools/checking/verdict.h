// What `check` finds out about someone's moves, or about a row of a result file.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "slidestar/solver.h"
#include "tools/arguments/settings.h"
#include "tools/io/outcome.h"
#include "tools/io/query.h"
#include "tools/results/schema.h"

namespace slidestar {

/// What is unknown or does not apply is empty.
struct Verdict {
  Notation notation = Notation::kBlank;  ///< In which the moves were read.
  std::optional<int> single_tile_length;
  std::optional<int> multi_tile_length;
  std::optional<int> length;        ///< From here on, the counts are in the query's metric.
  std::optional<int> illegal_move;  ///< Moves are counted from 1.
  bool solves = false;
  bool is_unreadable = false;  ///< The moves are, so nothing is known of them.
  std::optional<int> optimal_length;
  std::optional<int> lower_bound;           ///< What the search has proved of that.
  std::optional<int> remaining;             ///< The distance that is left after the last move.
  std::optional<std::vector<int>> lost_at;  ///< The moves that did not bring the board nearer to the goal.
  Cause cause = Cause::kNone;               ///< Why the board or the moves were not read, or a search failed.
  std::string limit;                        ///< Why a search failed, in words.
  bool is_unconfirmed = false;              ///< The check failed for that reason alone.
  std::string error;                        ///< Why the check failed. Empty if it passed.
  std::string advice;                       ///< Another reading under which the moves would solve the board.

  [[nodiscard]] Outcome outcome() const {
    if (error.empty()) return Outcome::kAnswered;
    return is_unconfirmed ? outcome_of(cause) : Outcome::kFailed;
  }
  [[nodiscard]] std::optional<int> excess() const {
    return solves && optimal_length ? std::optional(*length - *optimal_length) : std::nullopt;
  }
};

/// Trusts nothing in the claim: the moves are replayed, and the distances are searched for afresh. Without a solver,
/// they stay unknown. The notation is that of --notation, else that of the claim.
Verdict check_claim(const Solver* solver, Options options, const Query& query, const Row& claim,
                    const Settings& settings);

}  // namespace slidestar
