#include "tools/io/output.h"

#include <fmt/format.h>
#include <unistd.h>

#include <cerrno>
#include <stdexcept>
#include <system_error>

#include "tools/process/console.h"
#include "tools/process/signals.h"

namespace slidestar {

Output::Output(const Settings& settings, bool empties)
    : file_(settings.output.empty() ? File::standard_output() : File(settings.output, File::kAppend)),
      is_stored_(!settings.output.empty() && !is_stream(settings.output)),
      is_terminal_(isatty(file_.descriptor()) == 1),
      ignores_broken_pipe_(!settings.html.empty()) {
  // Standard output may be redirected to a file, which the lock keeps from being named for another run's output.
  const File::Lock lock = file_.try_lock();
  if (!is_stored_) return;
  if (lock == File::kBusy) {
    throw std::runtime_error(settings.output.string() + " is being written by another run");
  }
  if (empties) {
    file_.truncate(0);
  } else if (!settings.overwrite && !settings.resume && file_.size() > 0) {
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

WholeOutput::WholeOutput(const Settings& settings)
    : is_new_(!std::filesystem::exists(settings.output)), target_(settings, /*empties=*/false) {
  if (target_.is_stored()) draft_.emplace(scratch_name(std::filesystem::canonical(settings.output)), File::kReplace);
}

WholeOutput::~WholeOutput() {
  if (!draft_) return;
  std::error_code ignored;
  std::filesystem::remove(draft_->path(), ignored);
  if (is_new_) std::filesystem::remove(target_.file().path(), ignored);
}

void WholeOutput::write(std::string_view lines) {
  constexpr std::size_t kBufferBytes = 64 << 10;
  if (buffer_.append(lines).size() >= kBufferBytes) flush();
}

void WholeOutput::flush() {
  draft_ ? draft_->write(std::as_bytes(std::span(buffer_))) : target_.write(buffer_);
  buffer_.clear();
}

void WholeOutput::finish() {
  flush();
  if (!draft_) return;
  draft_->sync();
  std::filesystem::permissions(draft_->path(), std::filesystem::status(target_.file().path()).permissions());
  std::filesystem::rename(draft_->path(), std::filesystem::canonical(target_.file().path()));
  draft_.reset();
}

}  // namespace slidestar
