// Readies the library for a command: its threads, its messages, and a first look at the options.
#pragma once

#include "slidestar/solver.h"
#include "tools/input/inputs.h"

namespace slidestar {

/// From now on the process has so many threads, which may be more than there are cores, or as many of them as can
/// start. 0 sets no limit.
void limit_threads(int threads);

/// Sends notices and the progress of table builds to standard error. Ctrl-C abandons a build.
void report_to_console(SolverConfig& machine);

/// Throws std::invalid_argument if the options cannot be combined, or if --partition can suit none of the boards. Call
/// it before any file is written.
void check_search(const Options& options, const InputSettings& input);

}  // namespace slidestar
