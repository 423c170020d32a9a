#include "tools/results/output.h"

#include <fmt/format.h>

#include <stdexcept>
#include <system_error>
#include <utility>

#include "core/system/process.h"
#include "tools/process/console.h"
#include "tools/process/ending.h"
#include "tools/results/run_file.h"

namespace slidestar {

namespace {

File open_output(const OutputSettings& settings, bool is_stored) {
  throw_if_interrupted();
  if (settings.path.empty()) return File::standard_output();
  return {settings.path, is_stored && settings.resume ? File::kReadAndAppend : File::kAppend};
}

}  // namespace

Output::Output(const OutputSettings& settings, Opening opening)
    : is_stored_(!settings.path.empty() && !is_stream(settings.path)),
      file_(open_output(settings, is_stored_)),
      is_terminal_(is_terminal(file_)),
      ignores_broken_pipe_(!settings.html.empty()) {
  // Standard output may be redirected to a file, which the lock keeps from being named for another run's output.
  const File::Lock lock = file_.try_lock();
  if (!is_stored_) return;
  // A run that replaces the file lets go of the old one.
  if (lock == File::kBusy || !file_.is_at_its_path()) {
    throw std::runtime_error(settings.path.string() + " is being written by another run");
  }
  if (!settings.overwrite && !settings.resume && file_.size() > 0) {
    throw std::runtime_error(fmt::format("{} exists; add {}--overwrite to replace it", settings.path.string(),
                                         settings.can_resume ? "--resume to carry on, or " : ""));
  }
  remove_abandoned_drafts(settings.path);
  remove_drafts_of_side_files(settings.path);
  if (opening == kLockOnly) return;
  forget_run(settings.path);
  file_.truncate(0);
}

void Output::write(std::string_view lines) {
  if (is_terminal_) clear_progress();
  const auto whole_lines_only = postpone_exit();
  const std::size_t end = is_stored_ ? file_.size() : 0;
  try {
    file_.write(std::as_bytes(std::span(lines)));
  } catch (const std::system_error& error) {
    if (ignores_broken_pipe_ && error.code() == std::errc::broken_pipe) return;
    if (is_stored_) file_.truncate(end);
    throw;
  }
}

void Output::write(const Record& record) {
  write(std::exchange(has_header_, true) ? record.line() : record.header() + record.line());
}

void Output::sync() const {
  if (is_stored_) file_.sync();
}

WholeOutput::WholeOutput(const OutputSettings& settings)
    : is_new_(!std::filesystem::exists(settings.path)), target_(settings, Output::kLockOnly) {
  if (target_.is_stored()) draft_.emplace(settings.path);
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
