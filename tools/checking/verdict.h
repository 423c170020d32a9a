// What `check` finds out about someone's moves, or about a row of a result file.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "slidestar/solver.h"
#include "tools/arguments/settings.h"
#include "tools/checking/claim.h"
#include "tools/io/query.h"

namespace slidestar {

/// What is unknown or does not apply is empty.
struct Verdict {
  std::optional<int> length;
  std::optional<int> illegal_move;  ///< Moves are counted from 1.
  bool solves = false;
  std::optional<int> optimal_length;
  std::optional<int> remaining;             ///< The distance that is left after the last move.
  std::optional<std::vector<int>> lost_at;  ///< The moves that led away from the goal. Each costs two.
  std::string limit;                        ///< Why a distance stayed unknown.
  std::string error;                        ///< Why the check failed. Empty if it passed.
  std::string advice;                       ///< Another reading under which the moves would solve the board.

  [[nodiscard]] std::optional<int> excess() const {
    return solves && optimal_length ? std::optional(*length - *optimal_length) : std::nullopt;
  }
};

/// Trusts nothing in the claim: the moves are replayed, and the distances are searched for afresh. Without a solver,
/// they stay unknown.
Verdict check_claim(const Solver* solver, Options options, const Query& query, const Claim& claim, Notation notation);

}  // namespace slidestar
