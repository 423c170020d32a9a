// Where many boards are answered, one that cannot get its tables fails alone.
#pragma once

#include <string>

#include "parallel/questions/inspect.h"
#include "pdb/storage/folder.h"
#include "slidestar/solver.h"

namespace slidestar {

/// A result at a limit, with Cause::kTables.
inline Result result_without_tables(const Board& board, const Options& options, const TablesUnavailable& cause) {
  Result result;
  result.status = Status::kLimit;
  if (options.metric == Metric::kSingle) result.lower_bound = inspect(board, options.goal).linear_conflict;
  result.cause = Cause::kTables;
  result.error = std::string("the search needs tables: ") + cause.what();
  return result;
}

/// Solver::solve(), or that result.
inline Result solve_or_give_up(const Solver& solver, const Board& board, const Options& options) try {
  return solver.solve(board, options);
} catch (const TablesUnavailable& cause) {
  return result_without_tables(board, options, cause);
}

}  // namespace slidestar
