#include "tools/io/destinations.h"

#include <absl/strings/ascii.h>
#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <stdexcept>
#include <system_error>

#include "core/system/files.h"
#include "core/text.h"
#include "tools/process/console.h"

namespace slidestar {
namespace {

/// Devices and pipes may be named twice.
bool is_same_file(const std::filesystem::path& a, const std::filesystem::path& b) {
  namespace fs = std::filesystem;
  std::error_code unknown;
  if (fs::exists(a, unknown)) return fs::is_regular_file(a, unknown) && fs::equivalent(a, b, unknown);
  return fs::absolute(a).lexically_normal() == fs::absolute(b).lexically_normal();
}

void check_is_no_input(const std::filesystem::path& path, const Settings& settings) {
  std::vector<std::string> inputs = settings.files;
  const bool has_own_boards = settings.command == Command::kCompare || settings.command == Command::kScramble;
  if (!settings.names_boards() && !has_own_boards) inputs.emplace_back("-");
  for (const std::string& input : inputs) {
    if (is_same_file(path, input == "-" ? "/dev/stdin" : input)) {
      throw std::invalid_argument(fmt::format("{} is an input, and will not be overwritten", path.string()));
    }
  }
}

/// Boards and results have digits. So have pages and statistics, but those are recognised, and may be replaced.
bool may_hold_results(const std::filesystem::path& path) {
  if (is_stream(path) || !std::filesystem::exists(path)) return false;
  const File file(path, File::kRead);
  std::array<char, 4096> buffer{};
  const std::string_view start(buffer.data(), file.read_start(std::as_writable_bytes(std::span(buffer))).size());
  const bool is_statistics = start.starts_with("{\"boards\":") && start.find("\"search_seconds\"") != kNowhere;
  if (start.starts_with('<') || is_statistics) return false;
  return has_digit(start) || std::filesystem::exists(path.string() + ".resume") || file.try_lock() == File::kBusy;
}

void check_is_no_result(const std::filesystem::path& report) {
  if (!may_hold_results(report)) return;
  throw std::invalid_argument(fmt::format(
      "{} may hold results, and only an earlier page or statistics are replaced; choose another name, or delete it",
      report.string()));
}

void hint_at_format(const Settings& settings) {
  const std::string name = settings.output.string();
  const std::string extension = absl::AsciiStrToLower(settings.output.extension().string());
  const auto is_among = [&](std::initializer_list<std::string_view> all) {
    return std::ranges::count(all, extension) > 0;
  };
  if (is_among({".gz", ".bz2", ".xz", ".zst", ".zip"})) {
    print_message(name + " is not compressed, whatever its name; pipe the results through a program such as gzip.");
  } else if (is_among({".xls", ".xlsx", ".ods", ".parquet", ".npy"})) {
    print_message(name + " is written as plain text, whatever its name; other programs import --format csv.");
  } else if (is_among({".csv", ".tsv", ".jsonl", ".json"}) && !settings.format_is_given &&
             settings.command != Command::kMerge) {
    print_message(fmt::format("{} is written as text, whatever its name; add --format {} for that format.", name,
                              extension == ".json" ? "jsonl" : extension.substr(1)));
  }
}

}  // namespace

void check_destinations(const Settings& settings) {
  std::vector<std::filesystem::path> earlier;
  const auto claim = [&](const std::filesystem::path& path) {
    check_is_no_input(path, settings);
    for (const auto& other : earlier) {
      if (is_same_file(path, other)) throw std::invalid_argument(path.string() + " is named for two outputs");
    }
    earlier.push_back(path);
  };
  if (settings.output.empty()) {
    earlier.emplace_back("/dev/stdout");
  } else {
    check_writable(settings.output);
    claim(settings.output);
    if (settings.command == Command::kSolve) claim(settings.output.string() + ".resume");
  }
  for (const auto& report : {settings.stats, settings.html}) {
    if (report.empty()) continue;
    check_writable(report);
    if (is_stream(report)) continue;
    claim(report);
    check_is_no_result(report);
  }
  hint_at_format(settings);
}

void write_report(const std::filesystem::path& path, std::string_view text) {
  check_is_no_result(path);
  write_file_atomically(path, text);
}

bool is_side_file(const std::filesystem::path& path) {
  return path.extension() == ".resume" || path.filename().string().find(".checkpoint-") != kNowhere;
}

}  // namespace slidestar
