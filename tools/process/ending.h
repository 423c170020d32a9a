// How `slidestar` and `slidestar-mpi` end: with an exit code, or by a signal.
//
// Ctrl-C and SIGTERM become a request to stop. Whatever has not wound up a second later is ended. Either way the
// process dies of the signal, since only that tells a calling shell to stop too.
#pragma once

#include <chrono>
#include <exception>
#include <functional>
#include <mutex>
#include <stop_token>

namespace slidestar {

/// Unwinds a run that has nothing to keep.
struct Interrupted : std::exception {
  [[nodiscard]] const char* what() const noexcept override { return "interrupted"; }
};

/// Call before any other thread starts. Also turns a closed pipe and a file-size limit into errors of write().
void handle_signals();

/// Its callbacks run on an ordinary thread, and are waited for.
std::stop_token interruption();
inline bool interrupted() { return interruption().stop_requested(); }
inline void throw_if_interrupted() {
  if (interrupted()) throw Interrupted();
}

/// Replaces the second that a run has for winding up.
void set_grace(std::chrono::seconds grace);
/// Returns only if there was no interruption.
void die_if_interrupted();

/// Keeps an interruption from ending the process in the middle of a write.
[[nodiscard]] std::unique_lock<std::timed_mutex> postpone_exit();

inline constexpr int kExitSuccess = 0;
inline constexpr int kExitSomeFailed = 1;  ///< A board was invalid or hit a limit, or a check failed.
inline constexpr int kExitError = 2;

/// Runs `command`, and turns an exception into a message and the exit code.
int exit_code_of(const std::function<int()>& command);

}  // namespace slidestar
