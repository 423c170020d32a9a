// `check`: replays the moves of --moves, or those of each row of a result file.
#include <absl/strings/str_join.h>
#include <fmt/core.h>

#include <atomic>

#include "tools/checking/verdict.h"
#include "tools/commands/answers.h"
#include "tools/commands/commands.h"
#include "tools/commands/solver_setup.h"
#include "tools/io/result_record.h"
#include "tools/io/text.h"
#include "tools/process/console.h"
#include "tools/process/signals.h"

namespace slidestar {
namespace {

Record verdict_record(const Query& query, const Verdict& verdict, Format format) {
  return query_record(query, format)
      .add("passed", verdict.error.empty())
      .add("solves", verdict.solves)
      .add("length", verdict.length)
      .add("optimal_length", verdict.optimal_length)
      .add("excess", verdict.excess())
      .add("lost_at", verdict.lost_at)
      .add("remaining", verdict.remaining)
      .add("illegal_move", verdict.illegal_move)
      .add("error", verdict.error, !verdict.error.empty())
      .add("advice", verdict.advice, !verdict.advice.empty());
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
    if (!verdict.excess() && verdict.error.empty()) line += "; the fewest possible were not found within the limits";
    say(line);
  } else if (verdict.error.empty()) {
    say("unsolvable, as claimed");
  }
  if (!verdict.error.empty()) say("FAILED: " + verdict.error);
  if (verdict.remaining > 0) say(counted(*verdict.remaining, "more move") + " would solve it");
  if (verdict.lost_at && !verdict.lost_at->empty()) {
    const bool is_one = verdict.lost_at->size() == 1;
    say(fmt::format("{} {} led away from the goal, which costs 2{}", is_one ? "move" : "moves",
                    absl::StrJoin(*verdict.lost_at, ", "), is_one ? "" : " each"));
  }
  if (!verdict.advice.empty()) say(verdict.advice);
  return text;
}

}  // namespace

int run_check(const Settings& settings) {
  if (!settings.moves && settings.names_boards() && settings.files.empty()) {
    throw std::invalid_argument("check needs --moves, or a file of results");
  }
  const Solver solver(solver_config(settings));
  const Options options = solver_options(settings);
  Claim given;
  given.moves = settings.moves;

  std::atomic<std::uint64_t> checked = 0;
  std::atomic<std::uint64_t> failed = 0;
  const int code = answer_each(settings, solver, [&](const Query& query) {
    const Claim claim = settings.moves ? given : query.claim.value_or(Claim{});
    const Verdict verdict = check_claim(solver, options, query, claim, settings.notation);
    ++checked;
    if (!verdict.error.empty()) ++failed;
    return Answer{
        {verdict_record(query, verdict, settings.format)}, verdict_text(query, verdict), !verdict.error.empty()};
  });
  if (checked > 1 && !interrupted()) {
    print_message(
        fmt::format("Checked {}: {} failed.", counted(checked, "board"), failed == 0 ? "none" : with_commas(failed)));
  }
  return code;
}

}  // namespace slidestar
