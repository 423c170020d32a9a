#include "tools/results/result_file.h"

#include <absl/strings/ascii.h>
#include <absl/strings/str_split.h>
#include <fmt/format.h>
#include <unistd.h>

#include <algorithm>
#include <memory>
#include <nlohmann/json.hpp>
#include <stdexcept>

#include "core/input/csv.h"
#include "core/system/files.h"
#include "core/text.h"
#include "tools/arguments/names.h"
#include "tools/io/decoding.h"
#include "tools/io/destinations.h"
#include "tools/io/notation.h"
#include "tools/process/console.h"

namespace slidestar {
namespace {

constexpr std::uint64_t kMostReported = 10;

ByteSource open_results(const std::string& path, const std::string& name) {
  const std::shared_ptr<File> file(path == "-" ? new File(File::standard_input()) : new File(path, File::kRead));
  return decoded([file](std::span<char> buffer) { return file->read_some(buffer); }, name);
}

/// `field` gives the text under a name, which is empty if there is none.
StoredResult result_from(const std::function<std::string(const char*)>& field) {
  StoredResult result;
  result.index = number_in<std::int64_t>(field("index")).value_or(0);
  if (static_cast<std::int64_t>(result.index) < 1) throw std::invalid_argument("it has no index");
  result.board = field("board");
  if (const std::string status = field("status"); !status.empty()) result.status = value_named<Status>(status);
  result.length = number_in(field("length"));
  result.is_optimal = absl::AsciiStrToLower(field("optimal")) != "false";
  result.lower_bound = number_in(field("lower_bound"));
  const bool is_multi = absl::AsciiStrToLower(field("metric")) == name_of(Metric::kMulti);
  if (result.length || result.lower_bound) result.metric = is_multi ? Metric::kMulti : Metric::kSingle;
  std::string milliseconds = field("ms");
  std::ranges::replace(milliseconds, ',', '.');  // As spreadsheets write it in many languages.
  if (double number = 0; absl::SimpleAtod(milliseconds, &number) && std::isfinite(number)) result.milliseconds = number;
  return result;
}

/// In the text format, `solve` writes "  12  BOARD  STATUS  …", and the other commands "board 12: …".
std::optional<StoredResult> result_in_text(std::string_view line) {
  std::vector<std::string> parts = absl::StrSplit(std::string(line), "  ", absl::SkipWhitespace());
  parts.resize(4);
  const auto number_after = [](std::string_view text, std::string_view words) {
    const std::size_t place = text.find(words);
    const std::string_view rest = place == kNowhere ? "" : trimmed(text.substr(place + words.size()));
    return number_in<std::int64_t>(rest.substr(0, rest.find_first_not_of("0123456789")));
  };
  const auto metric_in = [](std::string_view text) {
    return text.find(move_noun(Metric::kMulti)) != kNowhere ? Metric::kMulti : Metric::kSingle;
  };
  StoredResult result;
  if (line.starts_with("board ")) {
    result.index = number_after(parts[0], "board ").value_or(0);
    if (parts[0].find(": invalid: ") == kNowhere) result.metric = metric_in(parts[0]);
  } else if (std::ranges::count(names_of(Status{}), parts[2]) > 0) {
    result.index = std::max<std::int64_t>(number_in<std::int64_t>(parts[0]).value_or(0), 0);
    result.board = parts[1] == "-" ? "" : parts[1];
    result.status = value_named<Status>(parts[2]);
    if (result.status == Status::kSolved) result.length = number_after(parts[3], "");
    result.lower_bound = number_after(parts[3], "at least");
    result.is_optimal = !result.lower_bound;
    if (result.length || result.status == Status::kLimit) result.metric = metric_in(parts[3]);
  }
  return result.index > 0 ? std::optional(result) : std::nullopt;
}

}  // namespace

ResultFile::ResultFile(const std::string& path)
    : name_(path == "-" ? "stdin" : path), source_(open_results(path, name_)) {
  read_line();
  if (line_ && line_->starts_with("\uFEFF")) line_->erase(0, 3);
  // A log may begin with a few other lines.
  std::vector<std::uint64_t> passed;
  for (; line_ && passed.size() < kMostReported && !recognise_format(); read_line()) {
    if (!trimmed(*line_).empty()) passed.push_back(line_number_);
  }
  if (!format_ && !passed.empty()) {
    throw std::runtime_error(fmt::format("{}:{}: this is no file of results: it has no index", name_, passed[0]));
  }
  for (const std::uint64_t number : passed) report_damage(number, "it is no result");
}

bool ResultFile::recognise_format() {
  const std::string& line = line_.value();
  if (line.starts_with('{') || result_in_text(line)) {
    format_ = line.starts_with('{') ? Format::kJsonl : Format::kText;
    return true;
  }
  delimiter_ = std::ranges::max({',', '\t', ';'}, {}, [&](char each) { return std::ranges::count(line, each); });
  const input::Fields names = input::split_fields(line, delimiter_);
  if (std::ranges::count(names, "index") == 0) return false;
  format_ = delimiter_ == '\t' ? Format::kTsv : Format::kCsv;
  header_ = line;
  if (line_has_end_) columns_.assign(names.begin(), names.end());  // Else the last may be cut, and no row follows.
  return true;
}

void ResultFile::report_damage(std::uint64_t line, std::string_view fault) {
  if (++damaged_lines_ > kMostReported) return;
  print_error(fmt::format("{}:{}: the line is left out: {}{}", name_, line, fault,
                          damaged_lines_ == kMostReported ? "; no more such lines of this file are reported" : ""));
}

void ResultFile::read_line() {
  constexpr std::size_t kBytesPerRead = 16 << 10;
  constexpr std::size_t kLongestLine = 256 << 20;
  ++line_number_;
  std::size_t end = buffer_.find('\n', buffer_start_);
  for (std::size_t count = 1; end == kNowhere && count > 0;) {
    buffer_.erase(0, std::exchange(buffer_start_, 0));
    const std::size_t held = buffer_.size();
    if (held > kLongestLine) throw std::runtime_error(fmt::format("{}:{}: the line is too long", name_, line_number_));
    buffer_.resize(held + kBytesPerRead);
    count = source_(std::span(buffer_).subspan(held));
    buffer_.resize(held + count);
    end = buffer_.find('\n', held);
  }
  if (buffer_.empty()) return line_.reset();
  line_has_end_ = end != kNowhere;
  line_ = buffer_.substr(buffer_start_, end - buffer_start_);
  buffer_start_ = line_has_end_ ? end + 1 : buffer_.size();
  if (line_->ends_with('\r')) line_->pop_back();
}

std::optional<StoredResult> ResultFile::next() {
  for (; line_; read_line()) {
    if (trimmed(*line_, " \t,;").empty() || *line_ == header_) continue;  // Files joined by cat repeat the header.
    try {
      StoredResult result = format_ == Format::kText    ? parse_text()
                            : format_ == Format::kJsonl ? parse_json()
                                                        : parse_row();
      result.line = line_number_;
      const auto goes_on = [&] {
        return format_ == Format::kText && line_ && (line_->empty() || line_->starts_with(' ')) &&
               !result_in_text(*line_);
      };
      do {
        result.text.append(*line_) += '\n';
        read_line();
      } while (goes_on());
      return result;
    } catch (const std::invalid_argument& fault) {
      report_damage(line_number_, line_has_end_ ? fault.what() : "it is cut short");
    }
  }
  return std::nullopt;
}

StoredResult ResultFile::parse_text() const {
  // Nothing else shows whether the moves are all there.
  const std::optional<StoredResult> result = line_has_end_ ? result_in_text(line_.value()) : std::nullopt;
  if (!result) throw std::invalid_argument("it is no result");
  return *result;
}

StoredResult ResultFile::parse_json() const {
  const auto object = nlohmann::json::parse(line_.value(), nullptr, /*allow_exceptions=*/false);
  if (!object.is_object()) throw std::invalid_argument("it is no JSON object");
  return result_from([&](const char* key) {
    const auto value = object.find(key);
    if (value == object.end() || value->is_null() || value->is_structured()) return std::string();
    return value->is_string() ? value->get<std::string>() : value->dump();
  });
}

StoredResult ResultFile::parse_row() const {
  const input::Fields cells = input::split_fields(line_.value(), delimiter_);
  if (cells.size() != columns_.size()) {
    throw std::invalid_argument(fmt::format("it has {} fields, and the header {}", cells.size(), columns_.size()));
  }
  return result_from([&](const char* name) {
    const auto column = std::ranges::find(columns_, name);
    return column == columns_.end() ? "" : cells[column - columns_.begin()];
  });
}

void OneMetric::add(const StoredResult& result, const ResultFile& file) {
  if (!result.metric || result.metric == metric_) return;
  const std::string place = fmt::format("{}:{}", file.name(), result.line);
  if (metric_) {
    throw std::runtime_error(
        fmt::format("{} was made with --metric {}, but {} with --metric {}; their lengths cannot be mixed",
                    first_place_, name_of(*metric_), place, name_of(*result.metric)));
  }
  metric_ = result.metric;
  first_place_ = place;
}

std::vector<std::string> result_paths(const Settings& settings) {
  if (settings.files.empty() && isatty(STDIN_FILENO) == 1) throw std::invalid_argument("name the files of results");
  if (settings.files.empty()) return {"-"};
  std::vector<std::string> paths = settings.files;
  std::erase_if(paths, is_side_file);
  return paths.empty() ? settings.files : paths;
}

}  // namespace slidestar
