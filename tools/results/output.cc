#include "tools/results/output.h"

#include <absl/strings/ascii.h>
#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <nlohmann/json.hpp>
#include <stdexcept>
#include <system_error>
#include <utility>

#include "core/system/files.h"
#include "core/system/process.h"
#include "core/text/scanning.h"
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

/// Devices and pipes may be named twice.
bool is_same_file(const std::filesystem::path& a, const std::filesystem::path& b) {
  namespace fs = std::filesystem;
  std::error_code unknown;
  if (fs::exists(a, unknown)) return fs::is_regular_file(a, unknown) && fs::equivalent(a, b, unknown);
  return fs::absolute(a).lexically_normal() == fs::absolute(b).lexically_normal();
}

void check_is_no_input(const std::filesystem::path& path, const std::vector<std::string>& inputs) {
  for (const std::string& input : inputs) {
    if (!input.empty() && is_same_file(path, input == "-" ? "/dev/stdin" : input)) {
      throw std::invalid_argument(fmt::format("{} is an input, and will not be overwritten", path.string()));
    }
  }
}

const std::filesystem::path& path_of(Report report, const OutputSettings& settings) {
  return report == Report::kPage ? settings.html : settings.stats;
}

/// `start` is the first few thousand bytes of a file.
bool is_earlier_report(Report report, std::string_view start) {
  if (report == Report::kStatistics) {
    const auto json = nlohmann::json::parse(start, nullptr, /*allow_exceptions=*/false);
    return start.starts_with("{\"boards\":") && json.contains("load_seconds") && json.contains("search_seconds");
  }
  const auto has_title = [&](std::string_view title) {
    return start.find(fmt::format("\n<title>{} · slidestar</title>\n<style>", title)) != kNowhere;
  };
  return start.starts_with("<!DOCTYPE html>") && (has_title("Solutions") || has_title("Search methods compared"));
}

void check_may_be_replaced(Report report, const OutputSettings& settings) {
  const std::filesystem::path& path = path_of(report, settings);
  if (is_stream(path) || !std::filesystem::exists(path)) return;
  const File file(path, File::kRead);
  if (file.try_lock() == File::kBusy || RunFile::read(path)) {
    throw std::invalid_argument(path.string() + " holds the results of a run; choose another name, or delete it");
  }
  std::array<char, 4096> buffer{};
  const std::string_view start(buffer.data(), file.read_at(0, buffer));
  if (settings.overwrite || start.empty() || is_earlier_report(report, start)) return;
  const char* const advice = settings.resume ? "choose another name, or delete it" : "add --overwrite to replace it";
  throw std::invalid_argument(fmt::format("{} exists, and {} did not write it; {}", path.string(),
                                          report == Report::kPage ? "--html" : "--stats", advice));
}

void check_run_file_may_be_replaced(const OutputSettings& settings) {
  const std::filesystem::path path = run_file_of(settings.path);
  if (settings.overwrite || !std::filesystem::exists(path) || std::filesystem::is_empty(path)) return;
  if (RunFile::read(settings.path)) return;
  throw std::invalid_argument(fmt::format(
      "{} is damaged, from a later version, or not this program's; to replace it and start {} over, give --overwrite",
      path.string(), settings.path.string()));
}

void check_promise_of_name(const std::filesystem::path& path) {
  const std::string extension = absl::AsciiStrToLower(path.extension().string());
  const auto is_among = [&](std::initializer_list<std::string_view> all) {
    return std::ranges::count(all, extension) > 0;
  };
  if (is_among({".gz", ".tgz", ".bz2", ".xz", ".zst", ".lz4", ".zip", ".7z"})) {
    throw std::invalid_argument(path.string() +
                                " would not be compressed; choose another name, and pack it afterwards");
  }
  if (is_among({".xls", ".xlsx", ".xlsm", ".ods", ".parquet", ".feather", ".npy", ".npz", ".h5", ".pdf"})) {
    throw std::invalid_argument(
        fmt::format("{} would be plain text, as no {} files are written; other programs import a .csv file",
                    path.string(), extension));
  }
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

void check_destinations(const OutputSettings& settings, const std::vector<std::string>& inputs) {
  std::vector<std::filesystem::path> earlier;
  const auto claim = [&](const std::filesystem::path& path) {
    check_is_no_input(path, inputs);
    for (const auto& other : earlier) {
      if (is_same_file(path, other)) throw std::invalid_argument(path.string() + " is named for two outputs");
    }
    earlier.push_back(path);
  };
  if (settings.path.empty()) {
    earlier.emplace_back("/dev/stdout");
  } else {
    check_writable(settings.path);
    claim(settings.path);
    const bool is_continued = settings.resume && RunFile::read(settings.path);
    if (!is_continued && !is_stream(settings.path)) check_promise_of_name(settings.path);
    if (settings.can_resume) {
      claim(run_file_of(settings.path));
      claim(retried_file_of(settings.path));
      check_run_file_may_be_replaced(settings);
    }
  }
  for (const Report report : {Report::kStatistics, Report::kPage}) {
    const std::filesystem::path& path = path_of(report, settings);
    if (path.empty()) continue;
    check_writable(path);
    if (is_stream(path)) continue;
    claim(path);
    check_promise_of_name(path);
    check_may_be_replaced(report, settings);
  }
}

void write_report(Report report, const OutputSettings& settings, std::string_view text) {
  const std::filesystem::path& path = path_of(report, settings);
  check_may_be_replaced(report, settings);
  if (!is_stream(path)) remove_abandoned_drafts(path);
  write_file_atomically(path, text);
}

}  // namespace slidestar
