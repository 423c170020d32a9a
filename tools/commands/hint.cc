// `hint`: the distance that is left after each legal move.
#include "parallel/questions/hint.h"

#include <fmt/format.h>

#include <algorithm>

#include "tools/arguments/shared_flags.h"
#include "tools/arguments/solver_setup.h"
#include "tools/commands/commands.h"
#include "tools/results/writer.h"

namespace slidestar {
namespace {

std::vector<RatedHint> hints_for(const Solver& solver, const Query& query, Options options) {
  if (!query.board) return {{{0, query.invalid_result()}}};
  query.apply_to(options);
  std::vector<RatedHint> hints = rate_moves(solver, *query.board, options);
  for (RatedHint& hint : hints) locate_error(query, hint.result);
  return hints;
}

Record hint_record(const RowWriter& rows, const Query& query, const RatedHint& hint) {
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
  return record;
}

std::string hint_line(const Query& query, const RatedHint& hint, MoveStyle style) {
  const Result& result = hint.result;
  if (result.status == Status::kInvalid) return query.board ? "  invalid: " + printable(result.error) + '\n' : "";
  if (result.status == Status::kUnsolvable) return "  " + unsolvable_text(query) + '\n';
  if (hint.move == 0) return "  solved; there is no move to make\n";
  const std::string left = result.status == Status::kSolved
                               ? counted(result.length, "move") + " left" + (hint.is_best == true ? "  (best)" : "")
                               : fmt::format("at least {} left: {}", result.lower_bound, printable(result.error));
  const Board& board = *query.board;
  const std::string slide = letters_of(hint);
  const int most_tiles = query.metric == Metric::kSingle ? 1 : std::max(board.size().width, board.size().height) - 1;
  const std::string letters = style.notation == Notation::kNumbers ? slide : in_style(board, slide, style);
  const std::string tiles = (slide.size() > 1 ? "tiles " : "tile ") + in_style(board, slide, {Notation::kNumbers});
  return fmt::format("  {:<{}}  {:<{}}  {}\n", letters, most_tiles, tiles, 5 + 3 * most_tiles, left);
}

int run_hint(const BatchSettings& settings) {
  check_search(settings.options, settings.input);
  const Solver solver(settings.machine);
  const RowWriter rows(settings.style);
  const auto ask = [&](const Query& query) {
    Answer answer{{}, heading_of(query)};
    for (const RatedHint& hint : hints_for(solver, query, settings.options)) {
      answer.records.push_back(hint_record(rows, query, hint));
      answer.text += hint_line(query, hint, settings.style.moves);
      answer.outcome = std::max(answer.outcome, outcome_of(hint.result.cause));
    }
    return answer;
  };
  return answer_each(settings, solver, ask, /*hints_at_goal=*/true);
}

}  // namespace

void add_hint_command(Flags& program) {
  Flags& flags = program.add_command("hint", "Give the distance that is left after each legal move",
                                     "  slidestar hint --board \"8 6 7/2 5 4/3 0 1\"");
  auto& settings = flags.runs<BatchSettings>(run_hint);
  add_boards(flags, settings);
  add_keep(flags, settings);
  add_timeout(flags, settings.options, "For each search", 0);
  add_partition(flags, settings.options);
  add_metric(flags, settings.input.metric, settings.options);
  add_machine(flags, settings.machine);
  add_row_output(flags, settings, /*writes_moves=*/true);
}

}  // namespace slidestar
