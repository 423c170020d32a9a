#include "tools/results/schema.h"

#include <absl/strings/ascii.h>
#include <absl/strings/str_split.h>
#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "core/text/scanning.h"

namespace slidestar {
namespace {

std::string_view text_of(const FieldTexts& texts, Field field) {
  return texts[field] ? trimmed(*texts[field]) : std::string_view();
}

/// Spreadsheets write TRUE.
std::string word_of(const FieldTexts& texts, Field field) {
  return absl::AsciiStrToLower(std::string(text_of(texts, field)));
}

/// Each command writes some field that no other does, except in jsonl about a board that it could not answer.
std::optional<Command> command_of(const FieldTexts& texts) {
  if (texts[Field::kPassed]) return Command::kCheck;
  if (texts[Field::kSolvable]) return Command::kInspect;
  if (texts[Field::kMove]) return Command::kHint;
  if (texts[Field::kAlgorithm] && texts[Field::kHeuristic] && texts[Field::kMaxQueue]) return Command::kCompare;
  if (texts[Field::kExpanded] || texts[Field::kOptimal]) return Command::kSolve;
  return std::nullopt;
}

std::string part_of(const FieldTexts& texts, std::optional<Command> command) {
  if (command != Command::kCompare) return std::string(text_of(texts, Field::kMove));
  return fmt::format("{} {} {} {}", text_of(texts, Field::kAlgorithm), text_of(texts, Field::kHeuristic),
                     text_of(texts, Field::kPartition), text_of(texts, Field::kWeight));
}

/// CSV joins them with semicolons, and JSON has a list of strings.
std::vector<std::string> listed_solutions(const std::string& text) {
  if (!text.starts_with('[')) return text.empty() ? std::vector<std::string>() : absl::StrSplit(text, ';');
  const std::vector<std::string> parts = absl::StrSplit(text, '"');
  std::vector<std::string> solutions;
  for (std::size_t quoted = 1; quoted < parts.size(); quoted += 2) solutions.push_back(parts[quoted]);
  return solutions;
}

std::optional<double> milliseconds_in(std::string text) {
  std::ranges::replace(text, ',', '.');  // As spreadsheets write it in many languages.
  double number = 0;
  return absl::SimpleAtod(text, &number) && std::isfinite(number) ? std::optional(number) : std::nullopt;
}

}  // namespace

std::string kept_name(const std::string& name) {
  // No command that takes --keep writes these.
  constexpr std::array kFreeNames = {Field::kAlgorithm, Field::kHeuristic, Field::kInitialH,
                                     Field::kPartition, Field::kWeight,    Field::kSolution};
  const std::optional<Field> field = find_named<Field>(absl::AsciiStrToLower(name));
  return field && std::ranges::count(kFreeNames, *field) == 0 ? std::string(kKeptPrefix) + name : name;
}

std::span<const Field> claimed_fields(std::string_view moves_column) {
  // Beside someone's answer, a length or a solution is that of the task, and no claim about the answer.
  static constexpr std::array kOfAnswer = {Field::kMoveList, Field::kMetric, Field::kNotation};
  static constexpr std::array kOfResult = {
      Field::kMoveList,   Field::kSolution,  Field::kStatus,        Field::kLength, Field::kOptimal,
      Field::kLowerBound, Field::kSolutions, Field::kSolutionCount, Field::kMetric, Field::kNotation};
  return moves_column.empty() ? std::span<const Field>(kOfResult) : kOfAnswer;
}

Row Row::of(const FieldTexts& texts) {
  const auto text = [&](Field field) { return text_of(texts, field); };
  Row row;
  row.is_record = true;
  row.command = command_of(texts);
  row.part = part_of(texts, row.command);
  row.index = std::max<std::int64_t>(number_in<std::int64_t>(text(Field::kIndex)).value_or(0), 0);
  row.board = text(Field::kBoard);
  if (!row.board.empty()) row.goal = text(Field::kGoal).empty() ? Goal::last().to_string() : text(Field::kGoal);
  row.notation = find_named<Notation>(word_of(texts, Field::kNotation));

  row.status_word = word_of(texts, Field::kStatus);
  row.status = find_named<Status>(row.status_word);
  row.cause = find_named<Cause>(word_of(texts, Field::kCause)).value_or(Cause::kNone);
  row.length = number_in(text(row.command == Command::kHint ? Field::kDistance : Field::kLength));
  if (texts[Field::kMoveList]) row.moves = text(Field::kMoveList);
  if (texts[Field::kSolution]) row.solution = text(Field::kSolution);
  if (const std::string word = word_of(texts, Field::kOptimal); word == "true" || word == "false") {
    row.optimal = word == "true";
  }
  row.lower_bound = number_in(text(Field::kLowerBound));
  row.solutions = listed_solutions(std::string(text(Field::kSolutions)));
  row.solution_count = number_in<std::uint64_t>(text(Field::kSolutionCount));
  row.milliseconds = milliseconds_in(std::string(text(Field::kMilliseconds)));
  if (!row.lower_bound && has_digit(text(Field::kLowerBound))) row.unreadable = name_of(Field::kLowerBound);
  if (!row.solution_count && has_digit(text(Field::kSolutionCount))) row.unreadable = name_of(Field::kSolutionCount);

  if (row.status != Status::kInvalid) row.metric = find_named<Metric>(word_of(texts, Field::kMetric));
  const bool counts_moves = row.length || row.lower_bound || (row.notation && !row.board.empty());
  if (!row.metric && counts_moves) row.metric = Metric::kSingle;
  return row;
}

}  // namespace slidestar
