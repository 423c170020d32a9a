#include "tools/results/output.h"

#include <fmt/format.h>
#include <unistd.h>

#include <cerrno>
#include <stdexcept>
#include <system_error>
#include <utility>

#include "tools/process/console.h"
#include "tools/process/signals.h"
#include "tools/results/run_file.h"

namespace slidestar {

namespace {

File open_output(const Settings& settings, bool is_stored) {
  throw_if_interrupted();
  if (settings.output.empty()) return File::standard_output();
  return {settings.output, is_stored && settings.resume ? File::kReadAndAppend : File::kAppend};
}

}  // namespace

Output::Output(const Settings& settings, Opening opening)
    : is_stored_(!settings.output.empty() && !is_stream(settings.output)),
      file_(open_output(settings, is_stored_)),
      is_terminal_(isatty(file_.descriptor()) == 1),
      ignores_broken_pipe_(!settings.html.empty()) {
  // Standard output may be redirected to a file, which the lock keeps from being named for another run's output.
  const File::Lock lock = file_.try_lock();
  if (!is_stored_) return;
  // A run that replaces the file lets go of the old one.
  if (lock == File::kBusy || !file_.is_at_its_path()) {
    throw std::runtime_error(settings.output.string() + " is being written by another run");
  }
  if (!settings.overwrite && !settings.resume && file_.size() > 0) {
    throw std::runtime_error(fmt::format("{} exists; add {}--overwrite to replace it", settings.output.string(),
                                         settings.command == Command::kSolve ? "--resume to carry on, or " : ""));
  }
  remove_abandoned_drafts(settings.output);
  remove_drafts_of_side_files(settings.output);
  if (opening == kLockOnly) return;
  forget_run(settings.output);
  file_.truncate(0);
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

void Output::sync() const {
  if (is_stored_) file_.sync();
}

WholeOutput::WholeOutput(const Settings& settings)
    : is_new_(!std::filesystem::exists(settings.output)), target_(settings, Output::kLockOnly) {
  if (target_.is_stored()) draft_.emplace(settings.output);
}

WholeOutput::~WholeOutput() {
  std::error_code ignored;
  if (draft_ && is_new_) std::filesystem::remove(target_.file().path(), ignored);
}

void WholeOutput::write(std::string_view lines) {
  constexpr std::size_t kBufferBytes = 64 << 10;
  if (draft_) return draft_->write(lines);
  if (buffer_.append(lines).size() >= kBufferBytes) target_.write(std::exchange(buffer_, {}));
}

void WholeOutput::finish() {
  if (!draft_) return target_.write(buffer_);
  target_.replace_with(*draft_);
  draft_.reset();
  forget_run(target_.file().path());
}

}  // namespace slidestar
