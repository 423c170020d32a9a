// Turns the settings into what the library is told.
#pragma once

#include <functional>
#include <string>

#include "slidestar/solver.h"
#include "tools/arguments/settings.h"

namespace slidestar {

/// Shows a bar, and throws on Ctrl-C, which abandons the build.
void follow_table_build(const std::string& table, double fraction);

/// Notices and the progress of table builds go to standard error.
SolverConfig solver_config(const Settings& settings);

/// Searches are cancelled by Ctrl-C. The goal is that of --goal; replace it with each query's.
Options solver_options(const Settings& settings);

/// Throws std::invalid_argument if the flags of the search cannot be combined, or if --partition can suit none of the
/// boards. Call it before any file is written.
void check_search(const Settings& settings);

/// Runs `command` with a limit of `threads` threads, which may be more than there are cores, or to as many of them
/// as can start. 0 sets no limit.
int with_thread_limit(int threads, const std::function<int()>& command);

}  // namespace slidestar
