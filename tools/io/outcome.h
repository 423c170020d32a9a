// How a board ends, as far as the exit code goes. A board that cannot get its tables fails alone, and not the run.
#pragma once

#include <string>
#include <string_view>

#include "pdb/folder.h"
#include "slidestar/solver.h"
#include "tools/arguments/settings.h"

namespace slidestar {

/// The library's notices and errors name the fields of Options. This names the flags that a user of `command` needs.
std::string with_flag_names(const std::string& message, Command command);

/// A result at a limit, for a board whose tables can be neither read nor built. Prints one message for each cause.
Result result_without_tables(const Board& board, const Options& options, const TablesUnavailable& cause);
/// Solver::solve(), or that result, for the commands other than `solve`.
Result solve_or_give_up(const Solver& solver, const Board& board, const Options& options);

/// Whether an error, or a line that holds one, says so.
bool lacked_tables(std::string_view error);

enum class Outcome {
  kAnswered,
  kFailed,      ///< The board is invalid or hit a limit, or its check failed.
  kImpossible,  ///< It failed for want of tables, or because --partition does not suit it.
};

/// `error` is empty for a board that was answered.
Outcome outcome_of(std::string_view error);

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
