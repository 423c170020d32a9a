// Tests what a row of `solve --all` says in `solutions` and `solution_count`.
#pragma once

#include <optional>
#include <string>

#include "slidestar/solver.h"
#include "tools/arguments/settings.h"
#include "tools/results/schema.h"

namespace slidestar {

/// What is wrong with the list, or an empty string. Each entry must solve the board, in `length` moves if that is
/// given, and differ from the others.
std::string solution_list_fault(const Row& claim, const Board& board, const Options& options, Notation notation,
                                std::optional<int> length);

/// Counts the shortest solutions afresh.
Result count_solutions(const Board& board, const Solver& solver, Options options);

}  // namespace slidestar
