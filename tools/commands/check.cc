// `check`: replays the moves of --moves, or those of each row of a result file or each pasted solve.
#include "parallel/questions/check.h"

#include <absl/strings/str_join.h>
#include <fmt/format.h>

#include <mutex>

#include "parallel/strategy/method.h"
#include "tools/arguments/shared_flags.h"
#include "tools/arguments/solver_setup.h"
#include "tools/commands/commands.h"
#include "tools/process/console.h"
#include "tools/process/ending.h"
#include "tools/results/writer.h"

namespace slidestar {
namespace {

struct CheckSettings : BatchSettings {
  std::optional<std::string> moves;
  bool no_search = false;
};

std::string as_flag(std::string_view name, std::string_view value) { return fmt::format("--{} {}", name, value); }

/// `claim` is that of the query's row, or else of --moves.
Verdict verdict_on(const Query& query, const Claim& claim, const Checker& checker, Options options) {
  query.apply_to(options);
  Verdict verdict;
  if (!query.board) {
    verdict.cause = query.cause;
    verdict.error = query.error;
    return verdict;
  }
  if (claim.metric == Metric::kMulti && query.metric != Metric::kMulti) {
    verdict.error = "this result is in the multi-tile metric: leave out --metric single";
  } else {
    verdict = checker.check(*query.board, claim, options);
  }
  report_lack_of_tables(verdict.cause, verdict.limit);
  if (!claim.is_record && !claim.moves) verdict.error += ": give --moves, --moves-column, or a file of results";
  if (!verdict.has_passed() && claim.is_record) verdict.error = query.located(verdict.error);
  return verdict;
}

Outcome outcome_of_check(const Verdict& verdict) {
  if (verdict.has_passed()) return Outcome::kAnswered;
  return verdict.is_unconfirmed ? outcome_of(verdict.cause) : Outcome::kFailed;
}

Record verdict_record(const RowWriter& rows, const Query& query, const Verdict& verdict, Notation notation,
                      bool gives_best) {
  Record record = rows.begin(query);
  record.add(Field::kPassed, verdict.has_passed())
      .add(Field::kSolves, verdict.solves, !verdict.is_unreadable)
      .add(Field::kLength, verdict.length)
      .add(Field::kOptimalLength, verdict.optimal_length)
      .add(Field::kExcess, verdict.excess())
      .add(Field::kLostAt, verdict.lost_at)
      .add(Field::kRemaining, verdict.remaining)
      .add(Field::kIllegalMove, verdict.illegal_move)
      .add(Field::kError, verdict.error, !verdict.has_passed())
      .add(Field::kAdvice, verdict.advice, !verdict.advice.empty())
      .add(Field::kSingleTileLength, verdict.single_tile_length)
      .add(Field::kMultiTileLength, verdict.multi_tile_length);
  rows.add_kept(query, record);
  record.add(Field::kLowerBound, verdict.lower_bound);
  rows.end(query, notation, verdict.cause, record);
  if (gives_best)
    record.add(Field::kBestLength, verdict.best_length).add(Field::kBestRemaining, verdict.best_remaining);
  return record;
}

/// Where their number is unknown.
std::string fewest_in_words(const Verdict& verdict) {
  const int least = verdict.lower_bound.value_or(0);
  if (verdict.best_length) {
    return fmt::format("the best known solution has {}, and at least {} are needed", *verdict.best_length, least);
  }
  if (verdict.limit.empty()) return "the fewest possible were not searched for";
  return fmt::format("the fewest possible are at least {}, but unknown: {}", least, verdict.limit);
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
    if (!verdict.excess() && verdict.has_passed()) line += "; " + fewest_in_words(verdict);
    say(line);
    say(fmt::format("{}, {}", counted(*verdict.single_tile_length, "single-tile move"),
                    counted(*verdict.multi_tile_length, "multi-tile move")));
  } else if (verdict.has_passed()) {
    say("unsolvable, as claimed");
  }
  if (!verdict.has_passed()) say((verdict.is_unreadable ? kUnreadableMark : kFailedMark) + verdict.error);
  if (const auto left = verdict.remaining ? verdict.remaining : verdict.best_remaining; left > 0) {
    say(counted(*left, "more move") + " would solve it" + (verdict.remaining ? "" : ", or perhaps fewer"));
  }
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
    failed_ += verdict.has_passed() ? 0 : 1;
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

int run_check(const CheckSettings& settings) {
  if (!settings.moves && settings.input.names_boards() && settings.input.files.empty()) {
    throw std::invalid_argument("check needs --moves, or a file of results or pasted solves");
  }
  if (!settings.no_search) check_search(settings.options, settings.input);
  const Solver solver(settings.machine);
  const RowWriter rows(settings.style);
  Claim given;
  given.moves = settings.moves;
  given.is_record = !settings.input.moves_column.empty();  // For a record whose moves are null.

  CheckTotals totals;
  std::once_flag told_of_wait;
  const int code = answer_each(settings, solver, [&](const Query& query) {
    const Claim& claim = query.claim ? *query.claim : given;
    const Notation notation = settings.input.notation.value_or(claim.notation.value_or(Notation::kBlank));
    Options watched = settings.options;
    watched.on_progress = [&](const Progress& progress) {
      if (progress.seconds < 1 || settings.options.best_in_seconds > 0) return;
      std::call_once(told_of_wait, [&] {
        const bool solves = verdict_on(query, claim, {nullptr, notation, as_flag}, settings.options).solves;
        print_message(
            fmt::format("The moves {} board {}. The search for the fewest possible takes longer; --best-in limits it, "
                        "and --no-search leaves it out.",
                        solves ? "solve" : "do not solve", query.index));
      });
    };
    const Verdict verdict =
        verdict_on(query, claim, {settings.no_search ? nullptr : &solver, notation, as_flag}, watched);
    totals.add(verdict);
    return Answer{{verdict_record(rows, query, verdict, notation, is_best_effort(settings.options))},
                  verdict_text(query, verdict),
                  outcome_of_check(verdict)};
  });
  if (!interrupted()) print_message(totals.summary());
  return code;
}

}  // namespace

void add_check_command(Flags& program) {
  Flags& flags = program.add_command("check", "Replay moves, and compare them with the fewest possible",
                                     "  slidestar check --board \"1 2 0/4 5 3/7 8 6\" --moves D2\n"
                                     "  slidestar check results.jsonl\n"
                                     "  slidestar check --moves-column response answers.csv\n"
                                     "  slidestar check --notation tile --metric multi pasted-solves.txt");
  auto& settings = flags.runs<CheckSettings>(run_check);
  add_boards(flags, settings);
  add_keep(flags, settings);
  flags.value("--moves", "TEXT", "The moves to replay, such as RRDD (default: those of each result or Solution: line)",
              [&](Flags::Text text) { settings.moves = text; });
  flags.value("--moves-column", "NAME", "The CSV column or JSON key that holds the moves",
              [&](Flags::Text text) { settings.input.moves_column = text; });
  flags.excludes("--moves-column", "--moves");
  // People solve boards that are beyond any optimal search, and should still learn that their moves work.
  add_timeout(flags, settings.options, "For each search", 60);
  add_partition(flags, settings.options);
  add_metric(flags, settings.input.metric, settings.options);
  add_best_effort(flags, settings.options);
  flags.excludes("--best-in", "--timeout");
  flags.toggle("--no-search", "Only replay the moves, and leave open whether fewer would do", settings.no_search);
  add_machine(flags, settings.machine);
  add_row_output(flags, settings, /*writes_moves=*/false);
  flags.then([&] {
    settings.input.reads_claims = !settings.moves;
    if (settings.options.best_in_seconds > 0) settings.options.timeout_seconds = 0;
  });
}

}  // namespace slidestar
