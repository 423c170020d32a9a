#include "tools/process/signals.h"

#include <unistd.h>

#include <chrono>
#include <csignal>
#include <thread>

#include "tools/process/console.h"

namespace slidestar {
namespace {

struct SignalState {
  std::stop_source stop;
  std::timed_mutex writing;
};

/// Never destroyed, since the watching thread outlives main().
SignalState& signal_state() {
  static auto* const state = new SignalState;
  return *state;
}

void watch_signals(sigset_t signals) {
  int received = 0;
  sigwait(&signals, &received);
  signal_state().stop.request_stop();

  // Searches stop at once, but a wait for a lock or a full pipe does not. A second signal ends the wait.
  constexpr timespec kGrace = {.tv_sec = 1, .tv_nsec = 0};
  sigtimedwait(&signals, nullptr, &kGrace);
  const std::unique_lock between_writes(signal_state().writing, std::chrono::seconds(5));
  print_message("Interrupted.");
  _exit(kExitInterrupted);
}

}  // namespace

void handle_signals() {
  std::signal(SIGPIPE, SIG_IGN);
  std::signal(SIGXFSZ, SIG_IGN);
  sigset_t signals;
  sigemptyset(&signals);
  for (const int signal : {SIGINT, SIGTERM}) {
    struct sigaction inherited {};
    sigaction(signal, nullptr, &inherited);
    // A shell has its background jobs ignore Ctrl-C, but sigwait() would receive it all the same.
    if (inherited.sa_handler != SIG_IGN) sigaddset(&signals, signal);
  }
  pthread_sigmask(SIG_BLOCK, &signals, nullptr);
  std::thread(watch_signals, signals).detach();
}

std::stop_token interruption() { return signal_state().stop.get_token(); }

std::unique_lock<std::timed_mutex> postpone_exit() { return std::unique_lock(signal_state().writing); }

}  // namespace slidestar
