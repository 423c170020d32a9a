#include "tools/io/query.h"

#include <fmt/format.h>

#include <algorithm>

#include "core/serialize.h"
#include "tools/io/outcome.h"

namespace slidestar {
namespace {

void serialize_board(std::string& bytes, const Board& board) {
  serialize(bytes, board.size(), std::string(board.tiles().begin(), board.tiles().end()));
}

Board deserialize_board(std::string_view& bytes) {
  const auto size = deserialize<Size>(bytes);
  std::vector<int> tiles;
  for (const char tile : deserialize<std::string>(bytes)) tiles.push_back(static_cast<unsigned char>(tile));
  return {size, tiles};
}

}  // namespace

std::optional<Size> given_size(const Settings& settings) {
  return settings.size ? settings.size : settings.goal.value_or(Goal::last()).size();
}

// Its place among the usual goals, and after a place beyond them its cells. Text would not tell 4x1 from 2x2.
void serialize_goal(std::string& bytes, const Goal& goal) {
  const auto usual = usual_goals();
  serialize(bytes, static_cast<std::size_t>(std::ranges::find(usual, goal) - usual.begin()));
  if (const std::optional<Size> size = goal.size()) {
    serialize(bytes, *size);
    for (const int tile : goal.tiles(*size)) serialize(bytes, static_cast<std::int16_t>(tile));
  }
}

Goal deserialize_goal(std::string_view& bytes) {
  const auto usual = usual_goals();
  if (const auto place = deserialize<std::size_t>(bytes); place < usual.size()) return usual[place];
  const auto size = deserialize<Size>(bytes);
  std::vector<int> tiles(size.cells());
  for (int& tile : tiles) tile = deserialize<std::int16_t>(bytes);
  return {size, tiles};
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
