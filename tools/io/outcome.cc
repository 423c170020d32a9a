#include "tools/io/outcome.h"

#include <absl/strings/str_replace.h>

#include <mutex>
#include <set>
#include <string>

#include "core/text.h"
#include "tools/io/inspection.h"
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

std::string with_flag_names(const std::string& message, Command command) {
  const std::string within = command == Command::kSolve ? "--within" : "solve --within";
  const std::string best_in = command == Command::kSolve ? "--best-in" : "solve --best-in";
  return absl::StrReplaceAll(message, {{"Options::within =", within},
                                       {"Options::within", within},
                                       {"Options::best_in_seconds =", best_in},
                                       {"Options::best_in_seconds", best_in},
                                       {"Options::timeout_seconds", "--timeout"}});
}

Result result_without_tables(const Board& board, const Options& options, const TablesUnavailable& cause) {
  print_error_once(cause.what());
  Result result;
  result.status = Status::kLimit;
  if (options.metric == Metric::kSingle) result.lower_bound = inspect(board, options.goal).linear_conflict;
  result.error = std::string(kLacksTables) + cause.what();
  return result;
}

Result solve_or_give_up(const Solver& solver, const Board& board, const Options& options) try {
  Result result = solver.solve(board, options);
  result.error = with_flag_names(result.error, Command::kCheck);
  return result;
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
