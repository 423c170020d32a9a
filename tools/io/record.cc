#include "tools/io/record.h"

#include <absl/strings/str_join.h>
#include <absl/strings/str_replace.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <nlohmann/json.hpp>
#include <utility>

#include "core/input/reader.h"

namespace slidestar {
namespace {

/// True of boards, moves and statuses, which thus skip all escaping: it would cost more than the rest of the line.
bool is_plain(std::string_view text) {
  return std::ranges::all_of(text, [](char c) {
    return (c >= '/' && c <= '9') || c == ' ' || (c >= 'A' && c <= 'Z') || (c >= 'a' && c <= 'z');
  });
}

std::string cell_of(std::string_view text, Format format) {
  std::string cell = printable(text);
  const std::size_t start = cell.find_first_not_of(' ');
  if (start != std::string::npos && std::string_view("=+-@").find(cell[start]) != std::string_view::npos) {
    cell.insert(0, 1, '\'');
  }
  const bool needs_quotes = format == Format::kCsv ? cell.find_first_of(",;\"") != std::string::npos : cell[0] == '"';
  return needs_quotes ? '"' + absl::StrReplaceAll(cell, {{"\"", "\"\""}}) + '"' : cell;
}

std::string json_of(const nlohmann::json& value) {
  return value.dump(-1, ' ', /*ensure_ascii=*/true, nlohmann::json::error_handler_t::replace);
}

char separator_of(Format format) { return format == Format::kTsv ? '\t' : ','; }

}  // namespace

Record::Record(Format format) : format_(format) {
  if (!has_columns(format)) text_.push_back('{');
}

void Record::put(std::string_view bytes) {
  text_.resize(text_.size() + bytes.size(), boost::container::default_init);
  std::ranges::copy(bytes, text_.data() + text_.size() - bytes.size());
}

void Record::put_quoted(std::string_view bytes) {
  text_.push_back('"');
  put(bytes);
  text_.push_back('"');
}

void Record::put_number(auto... number_and_style) {
  std::array<char, 48> digits;
  put({digits.data(), std::to_chars(digits.begin(), digits.end(), number_and_style...).ptr});
}

void Record::begin_field(std::string_view name) {
  if (!names_.empty()) text_.push_back(separator_of(format_));
  names_.push_back(name);
  if (has_columns(format_)) return;
  put_quoted(name);
  text_.push_back(':');
}

void Record::append(std::int64_t number) { put_number(number); }

void Record::append(double number) { put_number(std::round(number * 1e6) / 1e6, std::chars_format::fixed); }

void Record::append(std::string_view text) {
  if (!is_plain(text)) return put(has_columns(format_) ? cell_of(text, format_) : json_of(text));
  has_columns(format_) ? put(text) : put_quoted(text);
}

void Record::append(const std::vector<std::string>& items) {
  if (has_columns(format_)) return append(absl::StrJoin(items, ";"));
  put(json_of(items));
}

void Record::append(const std::vector<int>& items) {
  if (has_columns(format_)) return append(absl::StrJoin(items, ";"));
  put(json_of(items));
}

std::string Record::header() const {
  if (!has_columns(format_)) return {};
  std::string line;
  for (const std::string_view name : names_) line.append(name) += separator_of(format_);
  line.back() = '\n';
  return line;
}

std::string Record::line() const {
  const std::string_view end = has_columns(format_) ? "\n" : "}\n";
  std::string line;
  line.reserve(text_.size() + end.size());
  line.append(text_.data(), text_.size()).append(end);
  return line;
}

void RecordWriter::write(const Record& record) {
  output_.write(std::exchange(has_header_, true) ? record.line() : record.header() + record.line());
}

}  // namespace slidestar
