// `hint`: the distance that is left after each legal move.
#include "parallel/questions/hint.h"

#include <fmt/format.h>

#include <algorithm>
#include <climits>

#include "parallel/strategy/method.h"
#include "tools/arguments/shared_flags.h"
#include "tools/arguments/solver_setup.h"
#include "tools/commands/commands.h"
#include "tools/results/writer.h"

namespace slidestar {
namespace {

std::vector<RatedHint> hints_for(const Solver& solver, const Query& query, const Options& options) {
  if (!query.board) return {{{0, query.invalid_result()}}};
  std::vector<RatedHint> hints = rate_moves(solver, *query.board, options);
  for (RatedHint& hint : hints) locate_error(query, hint.result);
  return hints;
}

std::string solution_after(const Query& query, const Hint& hint, MoveStyle style) {
  return in_style(query.board.value().after(letters_of(hint)).value(), hint.result.moves, style);
}

Record hint_record(const RowWriter& rows, const Query& query, const RatedHint& hint, bool gives_solution) {
  const MoveStyle style = rows.style().moves;
  const Result& result = hint.result;
  const bool solved = result.status == Status::kSolved;
  const bool has_move = hint.move != 0;
  Record record = rows.begin(query);
  record.add(Field::kMove, has_move ? in_style(*query.board, letters_of(hint), style) : "", has_move)
      .add(Field::kStatus, name_of(result.status))
      .add(Field::kDistance, result.length, solved)
      .add(Field::kBest, hint.is_best)
      .add(Field::kLowerBound, result.lower_bound, solved || result.status == Status::kLimit)
      .add(Field::kError, result.error, !result.error.empty());
  rows.add_kept(query, record);
  rows.end(query, style.notation, result.cause, record);
  if (gives_solution) {
    const bool has_solution = has_move && result.length >= 0;  // Perhaps beside a limit.
    record.add(Field::kOptimal, result.optimal, solved)
        .add(Field::kRemainingMoves, has_solution ? solution_after(query, hint, style) : "", has_solution);
  }
  return record;
}

std::string moves_left(const RatedHint& hint) {
  const Result& result = hint.result;
  if (result.status != Status::kSolved)
    return fmt::format("at least {} left: {}", result.lower_bound, printable(result.error));
  const std::string left = counted(result.length, "move") + " left";
  return (result.optimal ? left : fmt::format("{} to {}", result.lower_bound, left)) +
         (hint.is_best == true ? "  (best)" : "");
}

/// Where no move is proved best, this says which to make.
std::string best_known_line(const Query& query, const std::vector<RatedHint>& hints, MoveStyle style) {
  const RatedHint& best = *std::ranges::min_element(hints, {}, [](const RatedHint& hint) {
    return hint.result.status == Status::kSolved ? hint.result.length : INT_MAX;
  });
  if (best.move == 0 || best.result.status != Status::kSolved || query.goal.is_met_by(*query.board)) return "";
  return fmt::format("  the best known solution: {}\n",
                     in_style(*query.board, letters_of(best) + best.result.moves, style));
}

std::string hint_line(const Query& query, const RatedHint& hint, MoveStyle style) {
  const Result& result = hint.result;
  if (result.status == Status::kInvalid) return query.board ? "  invalid: " + printable(result.error) + '\n' : "";
  if (result.status == Status::kUnsolvable) return "  " + unsolvable_text(query) + '\n';
  if (hint.move == 0) return "  solved; there is no move to make\n";
  const Board& board = *query.board;
  const std::string slide = letters_of(hint);
  const int most_tiles = query.metric == Metric::kSingle ? 1 : std::max(board.size().width, board.size().height) - 1;
  const std::string letters = style.notation == Notation::kNumbers ? slide : in_style(board, slide, style);
  const std::string tiles = (slide.size() > 1 ? "tiles " : "tile ") + in_style(board, slide, {Notation::kNumbers});
  return fmt::format("  {:<{}}  {:<{}}  {}\n", letters, most_tiles, tiles, 5 + 3 * most_tiles, moves_left(hint));
}

int run_hint(const BatchSettings& settings) {
  check_search(settings.options, settings.input);
  const Solver solver(settings.machine);
  const RowWriter rows(settings.style);
  const auto ask = [&](Query query) {
    Options options = settings.options;
    settings.pose(query, options);
    const std::vector<RatedHint> hints = hints_for(solver, query, options);
    Answer answer{{}, heading_of(query)};
    for (const RatedHint& hint : hints) {
      answer.records.push_back(hint_record(rows, query, hint, is_best_effort(options)));
      answer.text += hint_line(query, hint, settings.style.moves);
      answer.outcome = std::max(answer.outcome, outcome_of(hint.result.cause));
    }
    if (is_best_effort(options)) answer.text += best_known_line(query, hints, settings.style.moves);
    return answer;
  };
  return answer_each(settings, solver, ask, /*hints_at_goal=*/true);
}

}  // namespace

void add_hint_command(Flags& program) {
  Flags& flags = program.add_command("hint", "Give the distance that is left after each legal move",
                                     "  slidestar hint --board \"8 6 7/2 5 4/3 0 1\"\n"
                                     "  slidestar scramble --size 6x6 | slidestar hint --best-in 0.1");
  auto& settings = flags.runs<BatchSettings>(run_hint);
  add_boards(flags, settings);
  add_keep(flags, settings);
  add_timeout(flags, settings.options, "For each search", 0);
  add_partition(flags, settings.options);
  add_metric(flags, settings.input.metric, settings.options);
  add_best_effort(flags, settings.options);
  add_improve(flags, settings);
  add_machine(flags, settings.machine);
  add_row_output(flags, settings, /*writes_moves=*/true);
}

}  // namespace slidestar
