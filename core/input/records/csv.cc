#include "core/input/records/csv.h"

#include <absl/strings/str_replace.h>

#include "core/input/markup.h"
#include "core/text/scanning.h"

namespace slidestar::input {
namespace {

/// The place of the quote that ends a quoted field, in which quotes are doubled.
std::size_t closing_quote(std::string_view text, std::size_t place) {
  while ((place = text.find('"', place)) != kNowhere && text.substr(place + 1).starts_with('"')) place += 2;
  return place;
}

std::string unquoted(std::string_view field) {
  const std::string_view content = trimmed(field, " ");
  if (!content.starts_with('"')) return std::string(field);
  const std::size_t close = closing_quote(content, 1);
  std::string text(content.substr(1, close - 1));
  if (is_one_of('"', text)) absl::StrReplaceAll({{"\"\"", "\""}}, &text);
  return text.append(content.substr(close + 1));
}

/// Where the field that is left open starts, or kNowhere.
std::size_t start_of_open_field(std::string_view row, std::size_t start, char delimiter) {
  for (std::size_t end = 0; start <= row.size(); start = end + 1) {
    end = end_of_field(row, start, delimiter);
    if (end == kNowhere) return start;
  }
  return kNowhere;
}

}  // namespace

std::size_t end_of_field(std::string_view row, std::size_t start, char delimiter) {
  while (start < row.size() && row[start] == ' ') ++start;
  if (start < row.size() && row[start] == '"') start = closing_quote(row, start + 1);
  return start == kNowhere ? kNowhere : std::min(row.find(delimiter, start), row.size());
}

Fields split_fields(std::string_view row, char delimiter) {
  Fields fields;
  for (std::size_t start = 0, end = 0; start <= row.size(); start = end + 1) {
    end = end_of_field(row, start, delimiter);
    if (end == kNowhere) return {};
    fields.push_back(unquoted(row.substr(start, end - start)));
  }
  return fields;
}

Fields split_typed_fields(std::string_view row, char delimiter) {
  Fields fields;
  std::ptrdiff_t open_brackets = 0;
  for (const std::string& field : split_fields(in_ascii(row), delimiter)) {
    if (open_brackets > 0) {
      fields.back() += delimiter + field;
    } else {
      fields.push_back(field);
    }
    const bool is_in_list = open_brackets > 0 || trimmed(field).starts_with('[');
    if (is_in_list) open_brackets += std::ranges::count(field, '[') - std::ranges::count(field, ']');
  }
  return fields;
}

std::optional<std::string_view> peek_row(Lines& lines, char delimiter) {
  std::size_t length = lines.peek().value().text.size();
  const auto row = [&] { return lines.unread().substr(0, length); };
  for (bool is_open = start_of_open_field(row(), 0, delimiter) != kNowhere; is_open;) {
    const std::optional<Line> next = length < kLongestLine ? lines.peek(length + 1) : std::nullopt;
    if (!next) return std::nullopt;
    length += 1 + next->text.size();
    const std::size_t close = closing_quote(next->text, 0);
    if (close == kNowhere) continue;
    const std::string_view rest = trimmed(next->text.substr(close + 1), " ");
    if (!rest.empty() && rest.front() != delimiter) return std::nullopt;
    is_open = start_of_open_field(rest, 1, delimiter) != kNowhere;
  }
  return row();
}

}  // namespace slidestar::input
