#include "tools/process/signals.h"

#include <unistd.h>

#include <atomic>
#include <csignal>
#include <thread>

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

void watch_signals(sigset_t signals) {
  int received = 0;
  sigwait(&signals, &received);
  signal_state().received = received;
  signal_state().stop.request_stop();

  // Searches stop at once, but a wait for a lock or a full pipe does not. A second signal ends the wait.
  const timespec grace = {.tv_sec = signal_state().grace.load().count(), .tv_nsec = 0};
  sigtimedwait(&signals, nullptr, &grace);
  const std::unique_lock between_writes(signal_state().writing, std::chrono::seconds(5));
  print_message("Interrupted.");
  die_if_interrupted();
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

void set_grace(std::chrono::seconds grace) { signal_state().grace = grace; }

void die_if_interrupted() {
  const int signal = signal_state().received;
  if (signal == 0) return;
  std::signal(signal, SIG_DFL);
  sigset_t only;
  sigemptyset(&only);
  sigaddset(&only, signal);
  pthread_sigmask(SIG_UNBLOCK, &only, nullptr);
  std::raise(signal);
  _exit(128 + signal);  // The first process of a container is immune to its own signals.
}

std::unique_lock<std::timed_mutex> postpone_exit() { return std::unique_lock(signal_state().writing); }

}  // namespace slidestar
