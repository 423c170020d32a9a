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
  Metric metric = Metric::kSingle;  ///< Of all counts but the next two.
  std::optional<int> single_tile_length;
  std::optional<int> multi_tile_length;
  std::optional<int> length;
  std::optional<int> illegal_move;  ///< Moves are counted from 1.
  bool solves = false;
  std::optional<int> optimal_length;
  std::optional<int> remaining;             ///< The distance that is left after the last move.
  std::optional<std::vector<int>> lost_at;  ///< The moves that did not bring the board nearer to the goal.
  std::string limit;                        ///< Why a distance stayed unknown.
  std::string error;                        ///< Why the check failed. Empty if it passed.
  std::string advice;                       ///< Another reading under which the moves would solve the board.

  [[nodiscard]] std::optional<int> excess() const {
    return solves && optimal_length ? std::optional(*length - *optimal_length) : std::nullopt;
  }
};

/// Trusts nothing in the claim: the moves are replayed, and the distances are searched for afresh. Without a solver,
/// they stay unknown. The metric is that of --metric, else that of the claim.
Verdict check_claim(const Solver* solver, Options options, const Query& query, const Claim& claim,
                    const Settings& settings);

}  // namespace slidestar
