#include "tools/process/ending.h"

#include <fmt/format.h>

#include <atomic>
#include <cstdlib>
#include <exception>
#include <new>
#include <stdexcept>
#include <system_error>
#include <thread>
#include <typeinfo>

#include "core/system/process.h"
#include "tools/process/console.h"

namespace slidestar {
namespace {

struct SignalState {
  std::stop_source stop;
  std::atomic<int> received = 0;
  std::atomic<std::chrono::seconds> grace = std::chrono::seconds(1);
  std::timed_mutex writing;
};

/// Never destroyed, since the watching thread outlives main().
SignalState& signal_state() {
  static auto* const state = new SignalState;
  return *state;
}

void watch_signals() {
  signal_state().received = wait_for_stop_signal();
  signal_state().stop.request_stop();

  // Searches stop at once, but a wait for a lock or a full pipe does not. A second signal ends the wait.
  wait_for_stop_signal(signal_state().grace);
  const std::unique_lock between_writes(signal_state().writing, std::chrono::seconds(5));
  print_message("Interrupted.");
  die_if_interrupted();
}

constexpr std::string_view kOutOfMemory = "out of memory; a smaller --memory or --partition may help";
constexpr std::string_view kOutOfThreads =
    "a thread could not start; raise the limit on processes (ulimit -u) or on address space (ulimit -v), or give fewer "
    "--threads";

[[noreturn]] void end_with_error(std::string_view message) {
  print_error(message);
  const auto between_writes = postpone_exit();
  std::_Exit(kExitError);
}

/// An arena's threads start one another, where no caller can catch the failure. Any other exception is a bug.
[[noreturn]] void end_on_uncaught_exception() {
  try {
    if (const std::exception_ptr error = std::current_exception()) std::rethrow_exception(error);
  } catch (const std::bad_alloc&) {
    end_with_error(kOutOfMemory);
  } catch (const std::exception& error) {
    if (typeid(error) == typeid(std::runtime_error))
      end_with_error(fmt::format("{} ({})", kOutOfThreads, error.what()));
    print_error(error.what());
  }
  std::abort();
}

}  // namespace

void handle_signals() {
  hold_stop_signals();
  std::thread(watch_signals).detach();
}

std::stop_token interruption() { return signal_state().stop.get_token(); }

void set_grace(std::chrono::seconds grace) { signal_state().grace = grace; }

void die_if_interrupted() {
  if (const int signal = signal_state().received; signal != 0) die_of(signal);
}

std::unique_lock<std::timed_mutex> postpone_exit() { return std::unique_lock(signal_state().writing); }

int exit_code_of(const std::function<int()>& command) {
  std::set_terminate(end_on_uncaught_exception);
  int code = kExitError;
  try {
    code = command();
  } catch (const Interrupted&) {
    print_message("Interrupted.");
  } catch (const std::bad_alloc&) {
    print_error(kOutOfMemory);
  } catch (const std::system_error& error) {
    if (error.code() == std::errc::broken_pipe) {
      code = kExitSuccess;  // The reader, such as head, has all that it wants.
    } else {
      // A File waits and tries again, so this comes from std::thread.
      print_error(error.code() == std::errc::resource_unavailable_try_again ? kOutOfThreads : error.what());
    }
  } catch (const std::exception& error) {
    print_error(error.what());
  }
  clear_progress();
  return code;
}

}  // namespace slidestar
