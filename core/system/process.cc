#include "core/system/process.h"

#include <sched.h>
#include <sys/ioctl.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <csignal>
#include <cstdlib>
#include <system_error>

namespace slidestar {
namespace {

sigset_t held_signals;

}  // namespace

bool is_terminal(const File& file) { return isatty(file.descriptor()) == 1; }

std::optional<std::size_t> terminal_columns() {
  constexpr std::size_t kUsualColumns = 120;
  const char* const kind = std::getenv("TERM");
  if (isatty(STDERR_FILENO) != 1 || (kind != nullptr && std::string_view(kind) == "dumb")) return std::nullopt;
  winsize window{};
  return ioctl(STDERR_FILENO, TIOCGWINSZ, &window) == 0 && window.ws_col > 0 ? window.ws_col : kUsualColumns;
}

std::optional<std::uint64_t> size_of_input(const std::string& path) {
  struct stat status {};
  const bool is_readable = path == "-" ? fstat(STDIN_FILENO, &status) == 0
                                       : stat(path.c_str(), &status) == 0 && access(path.c_str(), R_OK) == 0;
  if (!is_readable || S_ISDIR(status.st_mode))
    throw std::system_error(is_readable ? EISDIR : errno, std::generic_category());
  return S_ISREG(status.st_mode) ? std::optional<std::uint64_t>(status.st_size) : std::nullopt;
}

void raise_limit_on_open_files() {
  rlimit limit{};
  if (getrlimit(RLIMIT_NOFILE, &limit) != 0) return;
  limit.rlim_cur = limit.rlim_max;
  setrlimit(RLIMIT_NOFILE, &limit);
}

Cores own_cores() {
  cpu_set_t mask{};
  sched_getaffinity(0, sizeof(mask), &mask);
  Cores cores;
  for (std::size_t core = 0; core < cores.size(); ++core) cores[core] = CPU_ISSET(core, &mask);
  return cores;
}

void hold_stop_signals() {
  std::signal(SIGPIPE, SIG_IGN);
  std::signal(SIGXFSZ, SIG_IGN);
  sigemptyset(&held_signals);
  for (const int signal : {SIGINT, SIGTERM}) {
    struct sigaction inherited {};
    sigaction(signal, nullptr, &inherited);
    // A shell has its background jobs ignore Ctrl-C, but sigwait() would receive it all the same.
    if (inherited.sa_handler != SIG_IGN) sigaddset(&held_signals, signal);
  }
  pthread_sigmask(SIG_BLOCK, &held_signals, nullptr);
}

int wait_for_stop_signal(std::optional<std::chrono::seconds> most) {
  if (most) {
    const timespec time = {.tv_sec = most->count(), .tv_nsec = 0};
    return sigtimedwait(&held_signals, nullptr, &time);
  }
  int received = 0;
  sigwait(&held_signals, &received);
  return received;
}

void die_of(int signal) {
  std::signal(signal, SIG_DFL);
  sigset_t only;
  sigemptyset(&only);
  sigaddset(&only, signal);
  pthread_sigmask(SIG_UNBLOCK, &only, nullptr);
  std::raise(signal);
  _exit(128 + signal);  // The first process of a container is immune to its own signals.
}

}  // namespace slidestar
