// Ctrl-C and SIGTERM become a request to stop. Whatever has not wound up a second later is ended, with exit code 130.
#pragma once

#include <mutex>
#include <stop_token>

namespace slidestar {

inline constexpr int kExitInterrupted = 130;

/// Call before any other thread starts. Also turns a closed pipe and a file-size limit into errors of write().
void handle_signals();

/// Its callbacks run on an ordinary thread, and are waited for.
std::stop_token interruption();
inline bool interrupted() { return interruption().stop_requested(); }

/// Keeps an interruption from ending the process in the middle of a write.
[[nodiscard]] std::unique_lock<std::timed_mutex> postpone_exit();

}  // namespace slidestar
