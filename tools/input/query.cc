#include "tools/input/query.h"

#include <fmt/format.h>

#include "core/serialize.h"
#include "tools/results/schema.h"

namespace slidestar {
namespace {

/// Takes the texts of the fields that `options` name for a claim. Null unless the row has a status or moves.
std::shared_ptr<const Claim> claim_in(std::span<std::optional<std::string>> texts, const ReadOptions& options) {
  const std::span<const Field> claimed = claimed_fields(options.moves_column);
  FieldTexts fields;
  for (std::size_t i = 0; i < texts.size(); ++i) fields[claimed[i]] = std::move(texts[i]);
  auto claim = std::make_shared<const Claim>(Row::of(fields));  // The rest of a row claims nothing.
  return !claim->status_word.empty() || claim->moves || claim->solution ? claim : nullptr;
}

/// Appends all of the query but its source and its claim.
void serialize_query(std::string& bytes, const Query& query) {
  serialize(bytes, query.index, query.line, query.error, query.cause, query.metric, query.board.has_value(),
            query.kept.size());
  if (query.board) serialize_board(bytes, *query.board);
  serialize_goal(bytes, query.goal);
  for (const std::optional<std::string>& text : query.kept) serialize(bytes, text.has_value(), text.value_or(""));
}

Query deserialize_query(std::string_view& bytes, std::string_view source) {
  Query query;
  query.source = source;
  deserialize_into(bytes, query.index, query.line, query.error, query.cause, query.metric);
  const bool has_board = deserialize<bool>(bytes);
  query.kept.resize(deserialize<std::size_t>(bytes));
  if (has_board) query.board = deserialize_board(bytes);
  query.goal = deserialize_goal(bytes);
  for (std::optional<std::string>& kept : query.kept) {
    const bool is_there = deserialize<bool>(bytes);
    if (auto text = deserialize<std::string>(bytes); is_there) kept = std::move(text);
  }
  return query;
}

}  // namespace

Query query_of(Entry&& entry, std::uint64_t index, std::string_view source, const ReadOptions& options,
               std::optional<Metric> metric) {
  Query query{.index = index,
              .board = std::move(entry.board),
              .goal = options.goal ? *options.goal : std::move(entry.goal).value_or(Goal::last()),
              .error = std::move(entry.error),
              .kept = std::move(entry.kept),
              .source = source,
              .line = entry.line,
              .metric = metric.value_or(entry.metric)};
  if (!query.board) query.cause = Cause::kInput;
  if (!options.keep_if_present.empty()) {
    query.kept.resize(options.keep.size() + options.keep_if_present.size());
    query.claim = claim_in(std::span(query.kept).subspan(options.keep.size()), options);
  }
  query.kept.resize(options.keep.size());
  if (query.board && !query.goal.fits(query.board->size())) {
    query.error = query.located(fmt::format("the board is {}, which the goal {} is not",
                                            query.board->size().to_string(), query.goal.to_string()));
    query.cause = Cause::kSize;
    query.board.reset();
  }
  return query;
}

void Query::apply_to(Options& options) const {
  options.goal = goal;
  options.metric = metric;
}

std::string Query::located(std::string_view message) const { return fmt::format("{}:{}: {}", source, line, message); }

std::string Query::kept_text(const std::vector<std::string>& names) const {
  std::string text;
  for (std::size_t i = 0; i < kept.size(); ++i) text += kept[i] ? printable("  " + names[i] + '=' + *kept[i]) : "";
  return text;
}

Result Query::invalid_result() const {
  Result result;
  result.cause = cause;
  result.error = error;
  return result;
}

struct QueryChunk::Boards {
  Lines lines{};
  std::vector<Query> queries{};  ///< If there are no lines.
  std::string source{};          ///< What deserialized queries point to.
};

void QueryChunk::Lines::add(std::string_view line) {
  text += line;
  starts.push_back(text.size());
}

QueryChunk::QueryChunk(Lines lines) : QueryChunk(std::make_shared<Boards>(Boards{.lines = std::move(lines)})) {}

QueryChunk::QueryChunk(std::vector<Query> queries)
    : QueryChunk(std::make_shared<Boards>(Boards{.queries = std::move(queries)})) {}

QueryChunk::QueryChunk(const std::shared_ptr<Boards>& boards)
    : boards_(boards), size_(holds_lines() ? boards->lines.starts.size() - 1 : boards->queries.size()) {}

bool QueryChunk::holds_lines() const { return boards_->lines.layout != nullptr; }

Query QueryChunk::query(std::size_t i) const {
  if (!holds_lines()) return boards_->queries[first_ + i];
  const Lines& lines = boards_->lines;
  return query_of(lines.layout->read(line(i)), index(i), lines.source, lines.layout->options(), lines.metric);
}

std::uint64_t QueryChunk::index(std::size_t i) const {
  const Lines& lines = boards_->lines;
  return holds_lines() ? lines.first_index + (first_ + i) * lines.step : boards_->queries[first_ + i].index;
}

input::Line QueryChunk::line(std::size_t i) const {
  const Lines& lines = boards_->lines;
  const std::size_t place = first_ + i;
  return {std::string_view(lines.text).substr(lines.starts[place], lines.starts[place + 1] - lines.starts[place]),
          lines.first_line + place * lines.step};
}

QueryChunk QueryChunk::part(std::size_t first, std::size_t count) const {
  QueryChunk part = *this;
  part.first_ += first;
  part.size_ = count;
  return part;
}

void QueryChunk::serialize(std::string& bytes) const {
  const Lines& lines = boards_->lines;
  slidestar::serialize(bytes, holds_lines(), std::string(holds_lines() ? lines.source : boards_->queries[0].source),
                       size_);
  if (!holds_lines()) {
    for (std::size_t i = 0; i < size_; ++i) serialize_query(bytes, boards_->queries[first_ + i]);
    return;
  }
  lines.layout->serialize(bytes);
  slidestar::serialize(bytes, lines.metric, index(0), line(0).number, lines.step);
  for (std::size_t i = 0; i < size_; ++i) bytes.append(line(i).text) += '\n';
}

QueryChunk QueryChunk::deserialize(std::string_view& bytes) {
  const auto boards = std::make_shared<Boards>();
  bool has_lines = false;
  std::size_t size = 0;
  deserialize_into(bytes, has_lines, boards->source, size);
  if (!has_lines) {
    for (std::size_t i = 0; i < size; ++i) boards->queries.push_back(deserialize_query(bytes, boards->source));
    return QueryChunk(boards);
  }
  Lines& lines = boards->lines;
  lines.source = boards->source;
  lines.layout = std::make_shared<input::LineLayout>(input::LineLayout::deserialize(bytes));
  deserialize_into(bytes, lines.metric, lines.first_index, lines.first_line, lines.step);
  for (std::size_t i = 0; i < size; ++i) {
    const std::size_t end = bytes.find('\n');
    lines.add(bytes.substr(0, end));
    bytes.remove_prefix(end + 1);
  }
  return QueryChunk(boards);
}

}  // namespace slidestar
