#include "tools/io/outcome.h"

#include <mutex>
#include <set>
#include <string>

#include "core/heuristics.h"
#include "core/text.h"
#include "tools/process/console.h"
#include "tools/process/exit_code.h"

namespace slidestar {
namespace {

constexpr std::string_view kLacksTables = "the search needs tables: ";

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
  result.lower_bound = linear_conflict(Canonical(options.goal.board(board.size())).problem(board));
  result.error = std::string(kLacksTables) + cause.what();
  return result;
}

Result solve_or_give_up(const Solver& solver, const Board& board, const Options& options) try {
  return solver.solve(board, options);
} catch (const TablesUnavailable& cause) {
  return result_without_tables(board, options, cause);
}

bool lacked_tables(std::string_view error) { return error.find(kLacksTables) != kNowhere; }

Outcome outcome_of(std::string_view error) {
  if (error.empty()) return Outcome::kAnswered;
  return lacked_tables(error) || error.find(": bad partition: ") != kNowhere ? Outcome::kImpossible : Outcome::kFailed;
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
