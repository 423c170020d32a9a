#include "tools/results/record.h"

#include <absl/strings/str_join.h>
#include <absl/strings/str_replace.h>

#include <algorithm>
#include <charconv>
#include <cmath>
#include <nlohmann/json.hpp>
#include <utility>

#include "core/input/records/csv.h"
#include "core/text/printable.h"

namespace slidestar {
namespace {

/// True of moves and statuses, which thus skip all escaping: it would cost more than the rest of the line.
bool is_plain(std::string_view text) {
  return std::ranges::all_of(text, [](char c) {
    return (c >= '/' && c <= '9') || c == ' ' || (c >= 'A' && c <= 'Z') || (c >= 'a' && c <= 'z');
  });
}

std::string json_of(const nlohmann::json& value) {
  return value.dump(-1, ' ', /*ensure_ascii=*/true, nlohmann::json::error_handler_t::replace);
}

std::string_view separator_of(Format format) { return format == Format::kTsv ? "\t" : ","; }

/// Text as a cell of csv or tsv.
std::string cell_of(std::string_view text, Format format) {
  std::string cell = printable(text);
  const std::size_t start = cell.find_first_not_of(' ');
  const bool is_negative_number =
      cell.starts_with('-') && cell.find_first_not_of("0123456789.", 1) == std::string::npos;
  if (start != std::string::npos && !is_negative_number &&
      std::string_view("=+-@").find(cell[start]) != std::string_view::npos) {
    cell.insert(0, 1, '\'');
  }
  const bool needs_quotes = format == Format::kCsv ? cell.find_first_of(",;\"") != std::string::npos : cell[0] == '"';
  return needs_quotes ? '"' + absl::StrReplaceAll(cell, {{"\"", "\"\""}}) + '"' : cell;
}

std::string line_under(const Header& header, const std::vector<std::string>& cells) {
  std::string line;
  for (const std::string& cell : cells) line += cell_of(cell, header.format()) + header.delimiter;
  if (!line.empty()) line.back() = '\n';
  return line;
}

}  // namespace

Record::Record(Format format) : format_(format), buffer_(kUsualBytes, boost::container::default_init) {
  if (!has_columns(format)) put("{");
}

void Record::grow(std::size_t bytes) { buffer_.resize(size_ + bytes, boost::container::default_init); }

void Record::begin_column(std::string_view name) {
  if (!names_.empty()) put(separator_of(format_));
  names_.push_back(name);
}

void Record::put_plain(std::string_view text) { has_columns(format_) ? put(text) : put("\"", text, "\""); }

void Record::put_number(auto... number_and_style) {
  constexpr std::size_t kMostDigits = 48;
  char* const digits = room_for(kMostDigits);
  size_ += std::to_chars(digits, digits + kMostDigits, number_and_style...).ptr - digits;
}

void Record::append(std::int64_t number) { put_number(number); }

void Record::append(double number) { put_number(std::round(number * 1e6) / 1e6, std::chars_format::fixed); }

void Record::append(std::string_view text) {
  if (!is_plain(text)) return put(has_columns(format_) ? cell_of(text, format_) : json_of(text));
  put_plain(text);
}

void Record::append(const Board& board) { put_plain(board.to_string()); }

void Record::append(const std::vector<std::string>& items) {
  if (has_columns(format_)) return append(absl::StrJoin(items, ";"));
  put(json_of(items));
}

void Record::append(const std::vector<int>& items) {
  if (has_columns(format_)) return append(absl::StrJoin(items, ";"));
  put(json_of(items));
}

void Record::append(const JsonText& json) { put(has_columns(format_) ? cell_of(json.text, format_) : json.text); }

void Record::add_kept(std::string_view name, const std::optional<std::string>& text) {
  if (has_columns(format_)) {
    begin_column(name);
  } else if (text) {
    put(",", json_of(name), ":");
  }
  if (text) append(*text);
}

std::string Record::header() const {
  if (!has_columns(format_)) return {};
  std::string line;
  for (const std::string_view name : names_) line += cell_of(name, format_).append(separator_of(format_));
  line.back() = '\n';
  return line;
}

std::string Record::line() const {
  std::string line;
  append_line_to(line);
  return line;
}

void Record::append_line_to(std::string& lines) const {
  lines.append(buffer_.data(), size_);
  if (!has_columns(format_)) lines += '}';
  lines += '\n';
}

Header Header::parse(std::string_view line) {
  const char delimiter =
      std::ranges::max({',', '\t', ';'}, {}, [&](char each) { return std::ranges::count(line, each); });
  const input::Fields names = input::split_fields(line, delimiter);
  return {{names.begin(), names.end()}, delimiter};
}

bool Header::has(std::string_view name) const { return std::ranges::find(names, name) != names.end(); }

std::string Header::line() const { return line_under(*this, names); }

ColumnOrder::ColumnOrder(const Header& from, const Header& to, std::string notation)
    : from_delimiter_(from.delimiter), to_(to), notation_(std::move(notation)), is_same_(from == to) {
  for (const std::string& name : to.names) {
    // A file from before results had a field of this name has the kept field under it.
    const std::string kept = std::string(kKeptPrefix) + name;
    const auto source = std::ranges::find(from.names, from.has(kept) && !to.has(kept) ? kept : name);
    sources_.emplace_back();
    if (source != from.names.end()) sources_.back() = source - from.names.begin();
  }
}

std::string ColumnOrder::rearranged(std::string row) const {
  if (is_same_) return row;
  row.pop_back();
  const input::Fields own = input::split_fields(row, from_delimiter_);
  std::vector<std::string> cells;
  cells.reserve(sources_.size());
  for (const std::optional<std::size_t> source : sources_) {
    const bool is_notation = to_.names[cells.size()] == name_of(Field::kNotation);
    cells.push_back(source ? own.at(*source) : is_notation ? notation_ : "");
  }
  return line_under(to_, cells);
}

}  // namespace slidestar
