#include "tools/results/text_format.h"

#include <absl/strings/str_split.h>
#include <fmt/format.h>

#include <numeric>
#include <utility>
#include <vector>

#include "core/notation/notation.h"
#include "core/text/printable.h"
#include "core/text/scanning.h"
#include "parallel/names.h"
#include "parallel/questions/inspect.h"

namespace slidestar {
namespace {

/// The moves, or with --all each listed solution.
std::string listed_moves(const Board& board, const Result& result, const RowStyle& style, std::string_view separator) {
  if (result.solutions.empty()) return in_style(board, result.moves, style.moves);
  std::string text;
  for (const std::string& moves : result.solutions) {
    text.append(text.empty() ? "" : separator).append(in_style(board, moves, style.moves));
  }
  return text;
}

std::string boards_along_path(const Query& query, const Result& result, const RowStyle& style) {
  Board board = *query.board;
  std::string text;
  for (int step = 0; const std::string_view move : split_moves(result.moves, query.metric)) {
    text += fmt::format("\n  Move {}: {}\n", ++step, in_style(board, move, style.moves));
    board = board.after(move).value();
    text += grid_text(board, "  ");
  }
  return text;
}

std::string solved_line_end(const Query& query, const Result& result, const RowStyle& style) {
  std::string text = fmt::format("  {:2} {}{}", result.length, move_noun(query.metric), result.length == 1 ? " " : "s");
  if (!result.optimal) text += fmt::format(" (at least {})", result.lower_bound);
  if (style.lists_solutions) text += fmt::format(" ({})", solution_count_text(result));
  if (result.length > 0) text.append("  ").append(listed_moves(*query.board, result, style, ", "));
  return text;
}

std::string solved_sentences(const Query& query, const Result& result, const RowStyle& style) {
  if (result.length == 0) return "Already solved: 0 moves.\n";
  const std::string proof = result.optimal           ? "the fewest possible"
                            : result.lower_bound < 2 ? "which need not be the fewest"
                                                     : fmt::format("where at least {} are needed", result.lower_bound);
  const std::string count = style.lists_solutions ? "; " + solution_count_text(result) : "";
  return fmt::format("Solved in {}, {}{} ({}):\n  {}\n", counted(result.length, move_noun(query.metric)), proof, count,
                     meaning_of(style.moves.notation), listed_moves(*query.board, result, style, "\n  "));
}

/// Two spaces separate them.
std::vector<std::string> text_columns(std::string_view line) {
  return absl::StrSplit(std::string(line), "  ", absl::SkipWhitespace());
}

std::optional<std::int64_t> number_after(std::string_view text, std::string_view words) {
  const std::size_t place = text.find(words);
  const std::string_view rest = place == kNowhere ? "" : trimmed(text.substr(place + words.size()));
  return number_in<std::int64_t>(rest.substr(0, rest.find_first_not_of("0123456789")));
}

Metric metric_in(std::string_view text) {
  return text.find(move_noun(Metric::kMulti)) != kNowhere ? Metric::kMulti : Metric::kSingle;
}

/// "board 3: BOARD, in multi-tile moves". `inspect` has the size in place of the board.
Row row_in_heading(std::string_view heading) {
  Row row;
  row.index = number_after(heading, "board ").value_or(0);
  const std::string_view rest = trimmed(heading.substr(heading.find(':') + 1));
  const std::string_view subject = rest.substr(0, rest.find_first_of(",:"));
  if (subject == name_of(Status::kInvalid)) return row;
  if (is_one_of('x', subject)) {
    row.command = Command::kInspect;
  } else {
    row.board = subject;
    row.metric = metric_in(rest);
  }
  return row;
}

/// Takes the index, the board, the status and the length, which is as in "at least 44 moves (timeout)" at a limit.
std::optional<Row> row_in_columns(const std::vector<std::string>& columns) {
  Row row;
  row.command = Command::kSolve;
  row.index = std::max<std::int64_t>(number_in<std::int64_t>(columns[0]).value_or(0), 0);
  row.board = columns[1] == "-" ? "" : columns[1];
  row.status = find_named<Status>(columns[2]);
  if (!row.status) return std::nullopt;
  if (row.status == Status::kInvalid || row.status == Status::kUnsolvable) return row;

  const std::string_view length = columns[3];
  if (length.find(move_noun(Metric::kSingle)) == kNowhere) return std::nullopt;
  row.metric = metric_in(length);
  row.lower_bound = number_after(length, "at least");
  if (row.status == Status::kSolved) {
    row.length = number_after(length, "");
    row.optimal = !row.lower_bound;
  } else {
    row.cause = find_named<Cause>(trimmed(length.substr(length.rfind(' ') + 1), "()")).value_or(Cause::kNone);
  }
  return row;
}

}  // namespace

std::string solution_count_text(const Result& result) {
  std::string count = counted(result.solution_count, "optimal solution");
  if (result.solutions.size() == result.solution_count) return count;
  return fmt::format("{}, {} listed", count, with_commas(result.solutions.size()));
}

std::string text_line(const Query& query, const Result& result, const RowStyle& style) {
  std::string line =
      fmt::format("{:4}  {}  {}", query.index, query.board ? query.board->to_string() : "-", name_of(result.status));
  if (result.status == Status::kSolved) line += solved_line_end(query, result, style);
  if (result.status == Status::kLimit) {
    line += fmt::format("  at least {} {}s ({})", result.lower_bound, move_noun(query.metric), name_of(result.cause));
    if (result.length > 0) {
      line += fmt::format("  the best so far has {}: {}", result.length, listed_moves(*query.board, result, style, ""));
    }
  }
  if (!result.error.empty()) line += "  " + printable(result.error);
  line += query.kept_text(style.keep) + '\n';
  if (style.shows_boards && result.status == Status::kSolved) {
    line += '\n' + grid_text(*query.board, "  ") + boards_along_path(query, result, style) + '\n';
  }
  return line;
}

std::string text_paragraph(const Query& query, const Result& result, const RowStyle& style) {
  std::string text = query.board ? grid_text(*query.board, "  ") + '\n' : "";
  switch (result.status) {
    case Status::kInvalid:
      return text + fmt::format("The board is invalid: {}\n", printable(result.error));
    case Status::kUnsolvable:
      return text + "The board is unsolvable: no moves lead to the goal.\n";
    case Status::kLimit:
      text += fmt::format("Stopped at a limit: {}\n", printable(result.error));
      if (result.lower_bound > 1) {
        text += fmt::format("At least {} {}s are needed.\n", result.lower_bound, move_noun(query.metric));
      }
      if (result.length > 0) {
        text += fmt::format("The best solution so far has {} ({}):\n  {}\n", result.length,
                            meaning_of(style.moves.notation), listed_moves(*query.board, result, style, ""));
      }
      break;
    case Status::kSolved:
      text += solved_sentences(query, result, style);
      if (style.shows_boards) text += boards_along_path(query, result, style);
      break;
  }
  text += fmt::format("\n{} expanded and {} generated in {}.\n", counted(result.expanded, "node"),
                      with_commas(result.generated), rounded_duration(result.seconds));
  return style.shows_queue ? text + fmt::format("The largest queue held {}.\n", counted(result.max_queue, "node"))
                           : text;
}

std::string heading_of(const Query& query) {
  if (!query.board) return fmt::format("board {}: invalid: {}\n", query.index, printable(query.error));
  const std::string note = query.metric == Metric::kSingle ? "" : fmt::format(", in {}s", move_noun(query.metric));
  return fmt::format("board {}: {}{}\n", query.index, query.board->to_string(), note);
}

std::string unsolvable_text(const Query& query) {
  const std::optional<Goal> nearer =
      advise_on_goal(std::array{BoardAndGoal{query.board.value(), query.goal}}).much_nearer;
  return fmt::format("unsolvable for the goal {}; {}", query.goal.to_string(),
                     nearer ? "it is much nearer to --goal " + nearer->to_string() : kSwappedTiles);
}

std::string status_counts_text(const std::array<std::uint64_t, 4>& counts) {
  constexpr std::array<std::string_view, 4> kWords = {"solved", "unsolvable", "invalid", "at a limit"};
  std::string text = counted(std::accumulate(counts.begin(), counts.end(), std::uint64_t{0}), "board");
  std::string_view separator = ": ";
  for (std::size_t status = 0; status < counts.size(); ++status) {
    if (counts[status] > 0)
      text += fmt::format("{}{} {}", std::exchange(separator, ", "), with_commas(counts[status]), kWords[status]);
  }
  return text + '.';
}

std::optional<Row> row_in_text(std::string_view line) {
  std::vector<std::string> columns = text_columns(line);
  columns.resize(4);
  std::optional<Row> row = line.starts_with("board ") ? row_in_heading(columns[0]) : row_in_columns(columns);
  return row && row->index > 0 ? std::move(row) : std::nullopt;
}

bool read_further_line(std::string_view line, StoredRow& row) {
  if (line.empty()) return true;
  if (!line.starts_with(' ') || row_in_text(line)) return false;
  // Under a line of `solve` stand only the boards of --show, after an empty line. Anything else is a damaged result.
  if (row.command == Command::kSolve) return row.text.find("\n\n") != kNowhere;
  if (row.command) return true;
  const std::vector<std::string> columns = text_columns(line);
  if (columns.size() > 2 && columns[1].starts_with("tile")) row.command = Command::kHint;
  for (const std::string_view start : {"solved in ", kFailedMark, kUnreadableMark}) {
    if (trimmed(line).starts_with(start)) row.command = Command::kCheck;
  }
  return true;
}

}  // namespace slidestar
