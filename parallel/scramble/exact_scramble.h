// Distinct boards whose shortest solution has a given length. docs/questions.md describes their distribution.
#pragma once

#include <map>
#include <vector>

#include "parallel/scramble/enumeration.h"
#include "slidestar/solver.h"

namespace slidestar {

/// The boards depend on the request and on `options.goal` alone: not on threads, tables or the machine. The other
/// options govern the searches that prove the lengths; the timeout is for all those that go into one board. Throws
/// std::invalid_argument if there are not that many such boards, and std::runtime_error if they are out of reach or
/// `options.cancel` asks to stop.
std::vector<Board> scramble_exactly(const Solver& solver, const ScrambleRequest& request, const Options& options = {});

/// The same for each length from `request.length` to `longest`, with `request.count` spread evenly over them. A length
/// that has too few boards gives all that it has, and the others make up for it as far as they can.
std::map<int, std::vector<Board>> scramble_range(const Solver& solver, const ScrambleRequest& request, int longest,
                                                 const Options& options = {});

}  // namespace slidestar
