#include "tools/io/query.h"

#include <fmt/format.h>

#include <algorithm>

#include "core/serialize_board.h"
#include "tools/io/outcome.h"
#include "tools/results/schema.h"

namespace slidestar {
namespace {

/// Takes the texts of kClaimedFields. Null unless the row has a status or moves.
std::shared_ptr<const Row> claim_in(std::span<std::optional<std::string>> texts) {
  FieldTexts fields;
  for (std::size_t i = 0; i < texts.size(); ++i) fields[kClaimedFields[i]] = std::move(texts[i]);
  auto row = std::make_shared<const Row>(Row::of(fields));
  return !row->status_word.empty() || row->moves || row->solution ? row : nullptr;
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
    query.claim = claim_in(std::span(query.kept).subspan(options.keep.size()));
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

std::optional<Size> given_size(const Settings& settings) {
  return settings.size ? settings.size : settings.goal.value_or(Goal::last()).size();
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

Result solve_query(const Solver& solver, const Query& query, Options options) {
  if (!query.board) return invalid_result(query);
  query.apply_to(options);
  Result result = solve_or_give_up(solver, *query.board, options);
  if (!result.error.empty()) result.error = query.located(result.error);
  return result;
}

Result invalid_result(const Query& query) {
  Result result;
  result.cause = query.cause;
  result.error = query.error;
  return result;
}

std::optional<Goal> usual_goal_where(const std::function<bool(const Goal&)>& fits) {
  for (const Goal& goal : usual_goals()) {
    if (fits(goal)) return goal;
  }
  return std::nullopt;
}

}  // namespace slidestar
