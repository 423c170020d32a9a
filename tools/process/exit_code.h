// How `slidestar` and `slidestar-mpi` end.
#pragma once

#include <functional>

#include "tools/process/signals.h"

namespace slidestar {

inline constexpr int kExitSuccess = 0;
inline constexpr int kExitSomeFailed = 1;  ///< A board was invalid or hit a limit, or a check failed.
inline constexpr int kExitError = 2;

/// Runs `command`, and turns an exception into a message and the exit code.
int exit_code_of(const std::function<int()>& command);

}  // namespace slidestar
