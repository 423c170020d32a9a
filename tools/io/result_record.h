// The fields of a result, as scripts know them.
#pragma once

#include <functional>
#include <mutex>
#include <string>
#include <string_view>
#include <utility>

#include "slidestar/solver.h"
#include "tools/arguments/settings.h"
#include "tools/io/query.h"
#include "tools/io/record.h"
#include "tools/process/console.h"

namespace slidestar {

/// The fields that every record about a board begins with: index and board.
Record query_record(const Query& query, Format format);

/// Whether csv and tsv get a column for the goal: unless the goal of the first board, if there is one, is `last`.
bool needs_goal_column(const Settings& settings, const Query* first);

/// Gives the results of one output the same columns. Safe to use from any thread.
class ResultRecords {
 public:
  using Warn = std::function<void(std::string_view message)>;

  /// `warn` hears, once, of a goal that has no column.
  ResultRecords(const Settings& settings, bool has_goal_column, Warn warn = print_message)
      : settings_(settings), has_goal_column_(has_goal_column), warn_(std::move(warn)) {}

  [[nodiscard]] Record record(const Query& query, const Result& result) const;
  /// The column names of csv and tsv; empty for the other formats.
  [[nodiscard]] std::string header() const { return record({}, {}).header(); }

 private:
  void add_goal(const Query& query, Record& record) const;

  const Settings& settings_;
  const bool has_goal_column_;
  const Warn warn_;
  mutable std::once_flag warned_of_lost_goal_;
};

}  // namespace slidestar
