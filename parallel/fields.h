// The options and the answers of the Python and JavaScript packages, by Python's names. Each package turns the values
// into its own.
#pragma once

#include <optional>

#include "core/text/printable.h"
#include "parallel/names.h"
#include "parallel/questions/check.h"

namespace slidestar {

/// Those that need no board to be read, as the goal and a known solution do.
void for_each_option(Options& options, const auto& visit) {
  visit("algorithm", options.algorithm);
  visit("all_solutions", options.all_solutions);
  visit("best_in", options.best_in_seconds);
  visit("heuristic", options.heuristic);
  visit("max_listed", options.max_listed);
  visit("metric", options.metric);
  visit("partition", options.partition);
  visit("timeout", options.timeout_seconds);
  visit("weight", options.weight);
  visit("within", options.within);
}

/// Throws std::invalid_argument for an invalid board.
void for_each_field(const Result& result, const auto& visit) {
  if (result.status == Status::kInvalid) throw std::invalid_argument(result.error);
  const bool has_solution = result.length >= 0;
  visit("status", name_of(result.status));
  visit("length", has_solution ? std::optional(result.length) : std::nullopt);
  visit("moves", has_solution ? std::optional(result.moves) : std::nullopt);
  visit("optimal", result.optimal);
  visit("lower_bound", result.lower_bound);
  visit("error", result.error);
  visit("cause", name_of(result.cause));
  visit("solutions", result.solutions);
  visit("solution_count", result.solution_count);
  visit("expanded", result.expanded);
  visit("generated", result.generated);
  visit("seconds", result.seconds);
  visit("max_queue", result.max_queue);
}

/// Throws if the fault is the caller's or the machine's, and not that of the moves.
void for_each_field(const Verdict& verdict, const auto& visit) {
  if (verdict.cause == Cause::kTables) throw std::runtime_error(verdict.limit);
  if (verdict.cause == Cause::kPartition || verdict.cause == Cause::kOptions) {
    throw std::invalid_argument(verdict.limit);
  }
  visit("passed", verdict.has_passed());
  visit("solves", verdict.is_unreadable ? std::nullopt : std::optional(verdict.solves));
  visit("length", verdict.length);
  visit("optimal_length", verdict.optimal_length);
  visit("excess", verdict.excess());
  visit("lost_at", verdict.lost_at);
  visit("remaining", verdict.remaining);
  visit("best_length", verdict.best_length);
  visit("best_remaining", verdict.best_remaining);
  visit("illegal_move", verdict.illegal_move);
  visit("single_tile_length", verdict.single_tile_length);
  visit("multi_tile_length", verdict.multi_tile_length);
  visit("lower_bound", verdict.lower_bound);
  visit("error", printable(verdict.error));
  visit("advice", verdict.advice);
  visit("cause", name_of(verdict.cause));
}

}  // namespace slidestar
