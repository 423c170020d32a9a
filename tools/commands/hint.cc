// `hint`: the distance that is left after each legal move.
#include <fmt/format.h>

#include <algorithm>

#include "parallel/strategy/method.h"
#include "pdb/storage/folder.h"
#include "tools/arguments/names.h"
#include "tools/commands/answers.h"
#include "tools/commands/commands.h"
#include "tools/commands/solver_setup.h"
#include "tools/io/goal_advice.h"
#include "tools/io/notation.h"
#include "tools/io/text.h"
#include "tools/results/writer.h"

namespace slidestar {
namespace {

/// One line of the answer. A board that has no moves to offer gets one without a move.
struct HintRow {
  Hint hint;
  std::optional<bool> is_best;  ///< Unknown while another move's search might still beat this one.
};

/// Unless the board is the goal, its best moves are those that leave the least.
std::optional<bool> is_best_hint(const Result& result, const std::vector<Hint>& all, bool is_goal) {
  if (is_goal) return false;
  if (result.status != Status::kSolved) return std::nullopt;
  bool is_certain = true;
  for (const Hint& other : all) {
    if (other.result.status == Status::kSolved && other.result.length < result.length) return false;
    if (other.result.status != Status::kSolved && other.result.lower_bound < result.length) is_certain = false;
  }
  return is_certain ? std::optional(true) : std::nullopt;
}

std::string slide_of(const Hint& hint) {
  std::string letters(hint.tiles, hint.move);
  return letters;
}

/// Without tables, each move that needs them fails alone.
std::vector<Hint> hints_or_give_up(const Solver& solver, const Board& board, const Options& options) try {
  return solver.hint(board, options);
} catch (const TablesUnavailable&) {
  std::vector<Hint> hints = unanswered_hints(board, options.metric);
  for (Hint& hint : hints) hint.result = solve_or_give_up(solver, board.after(slide_of(hint)).value(), options);
  return hints;
}

std::vector<HintRow> hint_rows(const Solver& solver, const Query& query, Options options) {
  if (!query.board || query.board->size().cells() == 1 || !is_solvable(*query.board, query.goal)) {
    return {{{0, solve_query(solver, query, options)}, std::nullopt}};
  }
  query.apply_to(options);
  const std::vector<Hint> hints = hints_or_give_up(solver, *query.board, options);
  const bool is_goal = query.goal.is_met_by(*query.board);
  std::vector<HintRow> rows;
  for (Hint hint : hints) {
    if (!hint.result.error.empty()) hint.result.error = query.located(hint.result.error);
    if (hint.result.status == Status::kInvalid) return {{{0, hint.result}, std::nullopt}};  // No move is to blame.
    rows.push_back({hint, is_best_hint(hint.result, hints, is_goal)});
  }
  return rows;
}

Record hint_record(const RowWriter& rows, const Query& query, const HintRow& row, const Settings& settings) {
  const Result& result = row.hint.result;
  const bool solved = result.status == Status::kSolved;
  const bool has_move = row.hint.move != 0;
  Record record = rows.begin(query);
  record.add(Field::kMove, has_move ? as_asked(*query.board, slide_of(row.hint), settings) : "", has_move)
      .add(Field::kStatus, name_of(result.status))
      .add(Field::kDistance, result.length, solved)
      .add(Field::kBest, row.is_best)
      .add(Field::kLowerBound, result.lower_bound, solved || result.status == Status::kLimit)
      .add(Field::kError, result.error, !result.error.empty());
  rows.add_kept(query, record);
  rows.end(query, settings.notation, result.cause, record);
  return record;
}

std::string hint_line(const Query& query, const HintRow& row, const Settings& settings) {
  const Result& result = row.hint.result;
  if (result.status == Status::kInvalid) return query.board ? "  invalid: " + printable(result.error) + '\n' : "";
  if (result.status == Status::kUnsolvable) return "  " + unsolvable_text(query) + '\n';
  if (row.hint.move == 0) return "  solved; there is no move to make\n";
  const std::string left = result.status == Status::kSolved
                               ? counted(result.length, "move") + " left" + (row.is_best == true ? "  (best)" : "")
                               : fmt::format("at least {} left: {}", result.lower_bound, printable(result.error));
  const Board& board = *query.board;
  const std::string slide = slide_of(row.hint);
  const int most_tiles = query.metric == Metric::kSingle ? 1 : std::max(board.size().width, board.size().height) - 1;
  const std::string letters = settings.notation == Notation::kNumbers ? slide : as_asked(board, slide, settings);
  const std::string tiles = (slide.size() > 1 ? "tiles " : "tile ") + in_notation(board, slide, Notation::kNumbers);
  return fmt::format("  {:<{}}  {:<{}}  {}\n", letters, most_tiles, tiles, 5 + 3 * most_tiles, left);
}

}  // namespace

int run_hint(const Settings& settings) {
  check_search(settings);
  const Solver solver(solver_config(settings));
  const RowWriter rows(settings, settings.format);
  return answer_each(settings, solver, [&](const Query& query) {
    Answer answer{{}, heading_of(query)};
    for (const HintRow& row : hint_rows(solver, query, solver_options(settings))) {
      answer.records.push_back(hint_record(rows, query, row, settings));
      answer.text += hint_line(query, row, settings);
      answer.outcome = std::max(answer.outcome, outcome_of(row.hint.result.cause));
    }
    return answer;
  });
}

}  // namespace slidestar
