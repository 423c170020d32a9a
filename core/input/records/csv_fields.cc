#include "core/input/records/csv_fields.h"

#include <absl/strings/ascii.h>

#include <algorithm>
#include <utility>

#include "core/input/records/field_names.h"

namespace slidestar::input {

SplitRow split_fields(std::string_view text, char delimiter) {
  constexpr std::size_t kMaxFields = 4096;
  SplitRow split{{""}};
  int depth = 0;
  bool at_start = true;
  for (std::size_t i = 0; i < text.size() && split.fields.size() < kMaxFields; ++i) {
    const char character = text[i];
    std::string& field = split.fields.back();
    if (character == '"' && split.in_quotes && text.substr(i, 2) == "\"\"") {
      field += text[i++];
    } else if (character == '"' && (split.in_quotes || at_start)) {
      split.in_quotes = !split.in_quotes;
    } else if (character == delimiter && !split.in_quotes && depth == 0) {
      split.fields.emplace_back();
      at_start = true;
      continue;
    } else {
      const bool opens = character == '[' && (at_start || depth > 0) && text.find(']', i) != std::string_view::npos;
      if (!split.in_quotes) depth += opens ? 1 : character == ']' && depth > 0 ? -1 : 0;
      field += character;
    }
    at_start = at_start && character == ' ';
  }
  return split;
}

bool has_content(const std::string& field) { return std::ranges::any_of(field, absl::ascii_isalnum); }

bool is_name(const std::string& field) { return !stem_of(plain_name(field)).empty(); }

bool are_names(const Fields& fields) {
  return 2 * std::ranges::count_if(fields, is_name) > std::ranges::count_if(fields, has_content);
}

std::string stem_of(std::string name) {
  std::erase_if(name, absl::ascii_isdigit);
  return name;
}

std::vector<int> numbered_columns(const Fields& names, std::string_view first_name) {
  for (int first = 0, end = 0; first < std::ssize(names); first = std::max(end, first + 1)) {
    const std::string stem = stem_of(names[first]);
    std::vector<int> columns;
    for (end = first; end < std::ssize(names) && names[end] != stem && stem_of(names[end]) == stem; ++end) {
      columns.push_back(end);
    }
    if (end - first < 4 || (!first_name.empty() && first_name != names[first])) continue;
    std::ranges::sort(columns, {}, [&](int i) { return std::pair(names[i].size(), std::string_view(names[i])); });
    return columns;
  }
  return {};
}

}  // namespace slidestar::input
