// Tests what a row of `solve --all` says in `solutions` and `solution_count`.
#pragma once

#include <optional>
#include <string>

#include "slidestar/solver.h"
#include "tools/arguments/settings.h"
#include "tools/checking/claim.h"

namespace slidestar {

/// What is wrong with the list, or an empty string. Each entry must solve the board, in `length` moves if that is
/// given, and differ from the others.
std::string solution_list_fault(const Claim& claim, const Board& board, const Options& options, Notation notation,
                                std::optional<int> length);

/// What is wrong with the count, or an empty string. The shortest solutions are counted afresh.
std::string solution_count_fault(const Claim& claim, const Board& board, const Solver& solver, Options options);

}  // namespace slidestar
