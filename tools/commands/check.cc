// `check`: replays the moves of --moves, or those of each row of a result file or each pasted solve.
#include <absl/strings/str_join.h>
#include <fmt/format.h>

#include <mutex>

#include "tools/arguments/names.h"
#include "tools/checking/verdict.h"
#include "tools/commands/answers.h"
#include "tools/commands/commands.h"
#include "tools/commands/solver_setup.h"
#include "tools/io/text.h"
#include "tools/process/console.h"
#include "tools/process/signals.h"
#include "tools/results/writer.h"

namespace slidestar {
namespace {

Record verdict_record(const RowWriter& rows, const Query& query, const Verdict& verdict) {
  Record record = rows.begin(query);
  record.add(Field::kPassed, verdict.error.empty())
      .add(Field::kSolves, verdict.solves, !verdict.is_unreadable)
      .add(Field::kLength, verdict.length)
      .add(Field::kOptimalLength, verdict.optimal_length)
      .add(Field::kExcess, verdict.excess())
      .add(Field::kLostAt, verdict.lost_at)
      .add(Field::kRemaining, verdict.remaining)
      .add(Field::kIllegalMove, verdict.illegal_move)
      .add(Field::kError, verdict.error, !verdict.error.empty())
      .add(Field::kAdvice, verdict.advice, !verdict.advice.empty())
      .add(Field::kSingleTileLength, verdict.single_tile_length)
      .add(Field::kMultiTileLength, verdict.multi_tile_length);
  rows.add_kept(query, record);
  record.add(Field::kLowerBound, verdict.lower_bound);
  rows.end(query, verdict.notation, verdict.cause, record);
  return record;
}

std::string verdict_text(const Query& query, const Verdict& verdict) {
  std::string text = heading_of(query);
  if (!query.board) return text;
  const auto say = [&](const std::string& line) { text += "  " + printable(line) + '\n'; };
  if (verdict.solves) {
    std::string line = "solved in " + counted(*verdict.length, "move");
    if (verdict.excess() == 0) line += ", which is optimal";
    if (verdict.excess() > 0) {
      line += fmt::format(", {} more than the optimal {}", *verdict.excess(), *verdict.optimal_length);
    }
    if (!verdict.excess() && verdict.error.empty())
      line += verdict.limit.empty() ? "; the fewest possible were not searched for"
                                    : fmt::format("; the fewest possible are at least {}, but unknown: {}",
                                                  verdict.lower_bound.value_or(0), verdict.limit);
    say(line);
    say(fmt::format("{}, {}", counted(*verdict.single_tile_length, "single-tile move"),
                    counted(*verdict.multi_tile_length, "multi-tile move")));
  } else if (verdict.error.empty()) {
    say("unsolvable, as claimed");
  }
  if (!verdict.error.empty()) say((verdict.is_unreadable ? "UNREADABLE: " : "FAILED: ") + verdict.error);
  if (verdict.remaining > 0) say(counted(*verdict.remaining, "more move") + " would solve it");
  if (verdict.lost_at && !verdict.lost_at->empty()) {
    const bool is_one = verdict.lost_at->size() == 1;
    const std::string moves = (is_one ? "move " : "moves ") + absl::StrJoin(*verdict.lost_at, ", ");
    // Only in these cases can a move leave the distance as it is.
    const bool may_be_idle = query.metric == Metric::kMulti || query.goal.is_partial();
    say(may_be_idle ? moves + " did not bring the board nearer to the goal"
                    : moves + " led away from the goal, which costs 2" + (is_one ? "" : " each"));
  }
  if (!verdict.advice.empty()) say(verdict.advice);
  return text;
}

/// Safe to use from any thread.
class CheckTotals {
 public:
  void add(const Verdict& verdict) {
    const std::lock_guard lock(mutex_);
    ++boards_;
    failed_ += verdict.error.empty() ? 0 : 1;
    unreadable_ += verdict.is_unreadable ? 1 : 0;
    solved_ += verdict.solves ? 1 : 0;
    compared_ += verdict.excess() ? 1 : 0;
    optimal_ += verdict.excess() == 0 ? 1 : 0;
    excess_ += verdict.excess().value_or(0);
  }

  [[nodiscard]] std::string summary() const {
    std::string text =
        fmt::format("Checked {}: {} failed.", counted(boards_, "board"), failed_ == 0 ? "none" : with_commas(failed_));
    if (boards_ == 0) return text;
    if (unreadable_ > 0) text += fmt::format(" The moves of {} could not be read.", with_commas(unreadable_));
    text += fmt::format(" Solved {}", share_text(solved_, boards_));
    if (compared_ > 0) {
      text += fmt::format(", optimal {}{}, mean excess {:.2f} moves", compared_ < solved_ ? "at least " : "",
                          share_text(optimal_, boards_), static_cast<double>(excess_) / static_cast<double>(compared_));
    }
    if (compared_ < solved_) text += "; the fewest moves are unknown for " + with_commas(solved_ - compared_);
    return text + '.';
  }

 private:
  std::mutex mutex_;
  std::uint64_t boards_ = 0;
  std::uint64_t failed_ = 0;
  std::uint64_t unreadable_ = 0;  ///< Those of the failed whose moves could not be read.
  std::uint64_t solved_ = 0;
  std::uint64_t compared_ = 0;  ///< Those of the solved whose fewest moves are known.
  std::uint64_t optimal_ = 0;
  std::uint64_t excess_ = 0;
};

}  // namespace

int run_check(const Settings& settings) {
  if (!settings.moves && settings.names_boards() && settings.files.empty()) {
    throw std::invalid_argument("check needs --moves, or a file of results or pasted solves");
  }
  if (!settings.no_search) check_search(settings);
  const Solver solver(solver_config(settings));
  const Options options = solver_options(settings);
  const RowWriter rows(settings, settings.format);
  Row given;
  given.moves = settings.moves;

  CheckTotals totals;
  std::once_flag told_of_wait;
  const int code = answer_each(settings, solver, [&](const Query& query) {
    const Row& claim = query.claim ? *query.claim : given;
    const auto check_with = [&](const Solver* searcher, const Options& how) {
      return check_claim(searcher, how, query, claim, settings);
    };
    Options watched = options;
    watched.on_progress = [&](const Progress& progress) {
      if (progress.seconds < 1) return;
      std::call_once(told_of_wait, [&] {
        print_message(fmt::format(
            "The moves {} board {}. The search for the fewest possible takes longer; --no-search leaves it out.",
            check_with(nullptr, options).solves ? "solve" : "do not solve", query.index));
      });
    };
    const Verdict verdict = check_with(settings.no_search ? nullptr : &solver, watched);
    totals.add(verdict);
    return Answer{{verdict_record(rows, query, verdict)}, verdict_text(query, verdict), verdict.outcome()};
  });
  if (!interrupted()) print_message(totals.summary());
  return code;
}

}  // namespace slidestar
