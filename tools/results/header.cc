#include "tools/results/header.h"

#include <algorithm>
#include <utility>

#include "core/input/records/csv.h"
#include "tools/results/record.h"

namespace slidestar {
namespace {

std::string line_under(const Header& header, const std::vector<std::string>& cells) {
  std::string line;
  for (const std::string& cell : cells) line += cell_of(cell, header.format()) + header.delimiter;
  if (!line.empty()) line.back() = '\n';
  return line;
}

}  // namespace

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
