#include "tools/io/output.h"

#include <fmt/core.h>
#include <sys/file.h>
#include <unistd.h>

#include <cerrno>
#include <stdexcept>
#include <system_error>

#include "tools/process/console.h"
#include "tools/process/signals.h"

namespace slidestar {

Output::Output(const Settings& settings)
    : file_(settings.output.empty() ? File::standard_output() : File(settings.output, File::kAppend)),
      is_stored_(!settings.output.empty() && !is_stream(settings.output)),
      is_terminal_(isatty(file_.descriptor()) == 1),
      ignores_broken_pipe_(!settings.html.empty()) {
  if (!is_stored_) return;
  // Some cluster file systems have no locks; only a lock that is held counts.
  if (flock(file_.descriptor(), LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK) {
    throw std::runtime_error(settings.output.string() + " is being written by another run");
  }
  if (settings.overwrite) {
    file_.truncate(0);
  } else if (!settings.resume && file_.size() > 0) {
    throw std::runtime_error(fmt::format("{} exists; add {}--overwrite to replace it", settings.output.string(),
                                         settings.command == Command::kSolve ? "--resume to carry on, or " : ""));
  }
}

void Output::write(std::string_view lines) {
  if (is_terminal_) clear_progress();
  const auto whole_lines_only = postpone_exit();
  const off_t end = is_stored_ ? lseek(file_.descriptor(), 0, SEEK_END) : -1;
  try {
    file_.write(std::as_bytes(std::span(lines)));
  } catch (const std::system_error& error) {
    if (ignores_broken_pipe_ && error.code() == std::errc::broken_pipe) return;
    if (end >= 0) file_.truncate(end);
    throw;
  }
}

}  // namespace slidestar
