#include "tools/io/outcome.h"

#include <mutex>
#include <set>
#include <string>

#include "tools/io/inspection.h"
#include "tools/process/console.h"
#include "tools/process/exit_code.h"

namespace slidestar {
namespace {

void print_error_once(const std::string& error) {
  static std::mutex mutex;
  static std::set<std::string> printed;
  const std::lock_guard lock(mutex);
  if (printed.insert(error).second) print_error(error);
}

}  // namespace

Result result_without_tables(const Board& board, const Options& options, const TablesUnavailable& cause) {
  print_error_once(cause.what());
  Result result;
  result.status = Status::kLimit;
  if (options.metric == Metric::kSingle) result.lower_bound = inspect(board, options.goal).linear_conflict;
  result.cause = Cause::kTables;
  result.error = std::string("the search needs tables: ") + cause.what();
  return result;
}

Result solve_or_give_up(const Solver& solver, const Board& board, const Options& options) try {
  return solver.solve(board, options);
} catch (const TablesUnavailable& cause) {
  return result_without_tables(board, options, cause);
}

Outcome outcome_of(Cause cause) {
  if (cause == Cause::kNone) return Outcome::kAnswered;
  return cause == Cause::kTables || cause == Cause::kPartition ? Outcome::kImpossible : Outcome::kFailed;
}

void Outcomes::add(Outcome outcome) {
  some_failed_ |= outcome != Outcome::kAnswered;
  some_possible_ |= outcome != Outcome::kImpossible;
}

void Outcomes::add(const Outcomes& others) {
  some_failed_ |= others.some_failed_;
  some_possible_ |= others.some_possible_;
}

int Outcomes::exit_code() const { return !some_failed_ ? kExitSuccess : some_possible_ ? kExitSomeFailed : kExitError; }

}  // namespace slidestar
