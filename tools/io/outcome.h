// How a board ends, as far as the exit code goes. A board that cannot get its tables fails alone, and not the run.
#pragma once

#include "pdb/storage/folder.h"
#include "slidestar/solver.h"

namespace slidestar {

/// A result at a limit, for a board whose tables can be neither read nor built. Prints one message for each cause.
Result result_without_tables(const Board& board, const Options& options, const TablesUnavailable& cause);
/// Solver::solve(), or that result, for the commands other than `solve`.
Result solve_or_give_up(const Solver& solver, const Board& board, const Options& options);

enum class Outcome {
  kAnswered,
  kFailed,      ///< The board is invalid or hit a limit, or its check failed.
  kImpossible,  ///< It failed for want of tables, or because --partition does not suit it.
};

Outcome outcome_of(Cause cause);

class Outcomes {
 public:
  void add(Outcome outcome);
  void add(const Outcomes& others);
  /// If every board was impossible, the fault lies with the call or the machine.
  [[nodiscard]] int exit_code() const;

 private:
  bool some_failed_ = false;
  bool some_possible_ = false;
};

}  // namespace slidestar
