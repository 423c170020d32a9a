#include "tools/results/writer.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <iterator>
#include <stdexcept>

#include "core/notation/notation.h"
#include "core/text/scanning.h"
#include "tools/results/text_format.h"

namespace slidestar {
namespace {

RowStyle in_format(RowStyle style, Format format) {
  style.format = format;
  return style;
}

}  // namespace

RowWriter::RowWriter(RowStyle style) : style_(std::move(style)) {
  std::ranges::transform(style_.keep, std::back_inserter(kept_names_), kept_name);
}

Record RowWriter::begin(const Query& query) const {
  Record record(style_.format);
  record.add(Field::kIndex, query.index).add(Field::kBoard, query.board);
  return record;
}

void RowWriter::add_result(const Query& query, const Result& result, Record& record) const {
  const bool solved = result.status == Status::kSolved;
  const bool has_solution = result.length >= 0;  // Perhaps beside a limit.
  const auto written = [&](const std::string& moves) { return in_style(*query.board, moves, style_.moves); };
  record.add(Field::kStatus, name_of(result.status))
      .add(Field::kLength, result.length, has_solution)
      .add(Field::kMoveList, has_solution ? written(result.moves) : "", has_solution)
      .add(Field::kOptimal, result.optimal, has_solution)
      .add(Field::kLowerBound, result.lower_bound, solved || result.status == Status::kLimit)
      .add(Field::kExpanded, result.expanded)
      .add(Field::kGenerated, result.generated)
      .add(Field::kMilliseconds, std::round(result.seconds * 1e6) / 1e3)
      .add(Field::kError, result.error, !result.error.empty());
  if (!style_.lists_solutions) return;
  std::vector<std::string> solutions;
  solutions.reserve(result.solutions.size());
  for (const std::string& moves : result.solutions) solutions.push_back(written(moves));
  record.add(Field::kSolutions, solutions, solved).add(Field::kSolutionCount, result.solution_count, solved);
}

void RowWriter::add_kept(const Query& query, Record& record) const {
  for (std::size_t i = 0; i < kept_names_.size(); ++i) {
    record.add_kept(kept_names_[i], i < query.kept.size() ? query.kept[i] : std::nullopt);
  }
}

void RowWriter::end(const Query& query, std::optional<Notation> notation, Cause cause, Record& record) const {
  const bool spells_defaults = has_columns(style_.format);
  const bool has_goal = query.board && (spells_defaults || query.goal != Goal::last());
  record.add(Field::kGoal, has_goal ? query.goal.to_string() : "", has_goal);
  if (notation) {
    record.add(Field::kMetric, name_of(query.metric), spells_defaults || query.metric != Metric::kSingle);
    record.add(Field::kNotation, name_of(*notation));
  }
  record.add(Field::kCause, name_of(cause), cause != Cause::kNone);
}

ResultWriter::ResultWriter(RowStyle style, const ResultLayout& layout, std::string file)
    : file_(std::move(file)),
      layout_(layout),
      rows_(in_format(std::move(style), layout.format)),
      header_(layout.adopted_header.empty() ? own_header() : Header::parse(layout.adopted_header)),
      order_(own_header(), header_) {}

Header ResultWriter::own_header() const {
  if (!has_columns(layout_.format)) return {};
  return Header::parse(trimmed(record_of({}, {}).header(), "\n"));
}

Record ResultWriter::record_of(const Query& query, const Result& result) const {
  Record record = rows_.begin(query);
  rows_.add_result(query, result, record);
  if (rows_.style().shows_queue && !has_columns(layout_.format)) record.add(Field::kMaxQueue, result.max_queue);
  rows_.add_kept(query, record);
  rows_.end(query, rows_.style().moves.notation, result.cause, record);
  return record;
}

void ResultWriter::append(const Query& query, const Result& result, std::string& text) const {
  if (layout_.format == Format::kText) {
    text +=
        layout_.is_paragraph ? text_paragraph(query, result, rows_.style()) : text_line(query, result, rows_.style());
  } else if (order_.is_same()) {
    record_of(query, result).append_line_to(text);
  } else {
    if (query.board) require_columns_for(query);
    text += order_.rearranged(record_of(query, result).line());
  }
}

void ResultWriter::require_columns_for(const Query& query) const {
  const auto require = [&](Field field, std::string_view remedy) {
    if (header_.has(name_of(field))) return;
    throw std::runtime_error(
        query.located(fmt::format("{} has no column for this board's {}; {}", file_, name_of(field), remedy)));
  };
  if (query.goal != Goal::last()) require(Field::kGoal, "add --retry, which gives it one");
  if (query.metric != Metric::kSingle) require(Field::kMetric, "add --metric single, with which it was begun");
}

}  // namespace slidestar
