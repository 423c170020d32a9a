// `hint`: the distance that is left after each legal move.
#include <fmt/format.h>

#include <algorithm>

#include "pdb/folder.h"
#include "tools/arguments/names.h"
#include "tools/commands/answers.h"
#include "tools/commands/commands.h"
#include "tools/commands/solver_setup.h"
#include "tools/io/notation.h"
#include "tools/io/result_record.h"
#include "tools/io/text.h"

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

/// Without tables, each move that needs them fails alone.
std::vector<Hint> hints_or_give_up(const Solver& solver, const Board& board, const Options& options) try {
  return solver.hint(board, options);
} catch (const TablesUnavailable&) {
  std::vector<Hint> hints;
  for (const char move : {'U', 'D', 'L', 'R'}) {
    if (const auto child = board.after(move)) hints.push_back({move, solve_or_give_up(solver, *child, options)});
  }
  return hints;
}

std::vector<HintRow> hint_rows(const Solver& solver, const Query& query, Options options) {
  if (!query.board || query.board->size().cells() == 1 || !is_solvable(*query.board, query.goal)) {
    return {{{0, solve_query(solver, query, options)}, std::nullopt}};
  }
  options.goal = query.goal;
  const std::vector<Hint> hints = hints_or_give_up(solver, *query.board, options);
  const bool is_goal = *query.board == query.goal.board(query.board->size());
  std::vector<HintRow> rows;
  for (Hint hint : hints) {
    if (!hint.result.error.empty()) hint.result.error = query.located(hint.result.error);
    if (hint.result.status == Status::kInvalid) return {{{0, hint.result}, std::nullopt}};  // No move is to blame.
    rows.push_back({hint, is_best_hint(hint.result, hints, is_goal)});
  }
  return rows;
}

std::string hinted_move(const Query& query, const Hint& hint, Notation notation) {
  return hint.move == 0 ? "" : in_notation(*query.board, std::string(1, hint.move), notation);
}

Record hint_record(const Query& query, const HintRow& row, const Settings& settings) {
  const Result& result = row.hint.result;
  const bool solved = result.status == Status::kSolved;
  return query_record(query, settings.format)
      .add("move", hinted_move(query, row.hint, settings.notation), row.hint.move != 0)
      .add("status", name_of(result.status))
      .add("distance", result.length, solved)
      .add("best", row.is_best)
      .add("lower_bound", result.lower_bound, solved || result.status == Status::kLimit)
      .add("error", result.error, !result.error.empty());
}

std::string hint_line(const Query& query, const HintRow& row, Notation notation) {
  const Result& result = row.hint.result;
  if (result.status == Status::kInvalid) return query.board ? "  invalid: " + printable(result.error) + '\n' : "";
  if (result.status == Status::kUnsolvable) return "  " + unsolvable_text(query) + '\n';
  if (row.hint.move == 0) return "  solved; there is no move to make\n";
  const std::string left = result.status == Status::kSolved
                               ? counted(result.length, "move") + " left" + (row.is_best == true ? "  (best)" : "")
                               : fmt::format("at least {} left: {}", result.lower_bound, printable(result.error));
  const std::string letter = hinted_move(query, row.hint, notation == Notation::kTile ? notation : Notation::kBlank);
  return fmt::format("  {}  tile {:<3}  {}\n", letter, hinted_move(query, row.hint, Notation::kNumbers), left);
}

}  // namespace

int run_hint(const Settings& settings) {
  check_partition(settings);
  const Solver solver(solver_config(settings));
  return answer_each(settings, solver, [&](const Query& query) {
    Answer answer{{}, heading_of(query)};
    for (const HintRow& row : hint_rows(solver, query, solver_options(settings))) {
      answer.records.push_back(hint_record(query, row, settings));
      answer.text += hint_line(query, row, settings.notation);
      answer.outcome = std::max(answer.outcome, outcome_of(row.hint.result.error));
    }
    return answer;
  });
}

}  // namespace slidestar
