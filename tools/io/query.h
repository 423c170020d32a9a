// A board of the input, with its goal and its place.
#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "core/goal_names.h"
#include "core/input/entry.h"
#include "core/printable.h"
#include "slidestar/solver.h"
#include "tools/arguments/settings.h"

namespace slidestar {

struct Row;

/// A board that fits its goal, or the reason why there is none.
struct Query {
  std::uint64_t index = 0;  ///< The place in the whole input, from 1, whatever the shard.
  std::optional<Board> board;
  Goal goal;
  std::string error;                   ///< Without a board: "NAME:LINE: cause".
  std::shared_ptr<const Row> claim{};  ///< For `check` alone: what the board's row says, if it has moves or a status.
  Kept kept;
  std::string_view source;  ///< The input's name; valid as long as the Inputs.
  std::uint64_t line = 0;
  Metric metric = Metric::kSingle;
  Cause cause = Cause::kNone;  ///< Of `error`.

  /// Makes the options ask this query's question.
  void apply_to(Options& options) const;
  /// "NAME:LINE: message"
  [[nodiscard]] std::string located(std::string_view message) const;
  /// The fields of --keep for the text format: "  id=7".
  [[nodiscard]] std::string kept_text(const std::vector<std::string>& names) const;
};

/// The question that the entry asks, with the flags that it was read under. A `metric` overrides its own. Its claim is
/// in the fields of ReadOptions::keep_if_present, if there are any.
Query query_of(Entry&& entry, std::uint64_t index, std::string_view source, const ReadOptions& options,
               std::optional<Metric> metric);

/// That of --size, else that of a --goal that is a board, whole or partial.
std::optional<Size> given_size(const Settings& settings);

/// Appends all of the query but its source and its claim.
void serialize_query(std::string& bytes, const Query& query);
Query deserialize_query(std::string_view& bytes, std::string_view source);

/// Solves the query's board for its goal, in its metric. Errors name file and line.
Result solve_query(const Solver& solver, const Query& query, Options options);
/// The result of a query without a board.
Result invalid_result(const Query& query);

/// The first of the usual goals that `fits`, if any.
std::optional<Goal> usual_goal_where(const std::function<bool(const Goal&)>& fits);

}  // namespace slidestar
