#include "tools/io/query.h"

#include <fmt/format.h>

#include "tools/io/outcome.h"

namespace slidestar {

std::string Query::located(std::string_view cause) const { return fmt::format("{}:{}: {}", source, line, cause); }

std::string Query::kept_text(const std::vector<std::string>& names) const {
  std::string text;
  for (std::size_t i = 0; i < kept.size(); ++i) text += kept[i] ? printable("  " + names[i] + '=' + *kept[i]) : "";
  return text;
}

Result solve_query(const Solver& solver, const Query& query, Options options) {
  if (!query.board) return invalid_result(query);
  options.goal = query.goal;
  Result result = solve_or_give_up(solver, *query.board, options);
  if (!result.error.empty()) result.error = query.located(result.error);
  return result;
}

Result invalid_result(const Query& query) {
  Result result;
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
