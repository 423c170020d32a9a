#include "core/input/records/brackets.h"

#include <absl/strings/ascii.h>

#include <algorithm>

#include "core/input/rows/cells.h"
#include "core/input/rows/scan.h"
#include "core/input/rows/seen_tiles.h"

namespace slidestar::input {
namespace {

constexpr auto kNowhere = std::string_view::npos;

bool is_opener(char character) { return character == '[' || character == '{' || character == '('; }
bool is_closer(char character) { return character == ']' || character == '}' || character == ')'; }

std::string_view leading_openers(std::string_view text) { return text.substr(0, text.find_first_not_of("[{(")); }

// One flat list is left to the rules for plain lines, and so are brackets in prose or in a note after a board.
bool needs_structure(std::string_view text) {
  const std::size_t first = std::min({text.find('['), text.find('{'), text.find('(')});
  if (first == kNowhere) return false;
  const std::string_view before = text.substr(0, first);
  if (before.find('#') != kNowhere || before.find("//") != kNowhere || std::ranges::count(before, '"') % 2 == 1)
    return false;
  if (scan_row(before, 0).size() >= 4) return false;
  int depth = 0;
  int deepest = 0;
  std::size_t end = first;
  for (; end < text.size() && !starts_comment(text, end); ++end) {
    if (is_opener(text[end])) deepest = std::max(deepest, ++depth);
    if (is_closer(text[end])) depth = std::max(depth - 1, 0);
  }
  const std::string_view inside = text.substr(first, end - first);
  if (inside[0] == '{' && inside.find(':') != kNowhere) return true;
  if (inside[0] == '[' && inside.find_first_of("\"'") != kNowhere) return true;
  return deepest > 1 || (depth > 0 && (inside[0] != '(' || !scan_row(inside, 0).labelled));
}

}  // namespace

bool Brackets::take(Line line) {
  if (is_open() && line.number != nesting_.line() && starts_afresh(line.text)) flush();
  if (!is_open()) {
    if (!needs_structure(line.text)) return false;
    first_openers_ = leading_openers(line.text);
    first_key_ = first_openers_ == "{" ? line.text.substr(0, line.text.find(':') + 1) : "";
  }
  if (line.number != nesting_.line() && is_open()) nesting_.add_character('\n');
  nesting_.start_line(line.number, first_openers_.empty());
  scan(line.text);
  return true;
}

// A torn line must not swallow the next: one that starts as it did, or is a bare board, begins anew.
bool Brackets::starts_afresh(std::string_view text) const {
  if (!first_key_.empty() && text.starts_with(first_key_)) return true;
  if (nesting_.is_laid_out()) return false;
  if (!first_openers_.empty() && leading_openers(text) == first_openers_) return true;
  if (text.empty() || !absl::ascii_isdigit(text[0]) || std::ranges::any_of(text, is_closer)) return false;
  const Row row = scan_row(text, 0);
  return row.size() >= 9 && row.has_blank() && is_whole(row.tiles());
}

void Brackets::scan(std::string_view text) {
  for (std::size_t place = 0; place < text.size() && !starts_comment(text, place); ++place) {
    const char character = text[place];
    if (character == '/' && text.substr(place, 2) == "/*") {
      const std::size_t end = text.find("*/", place + 2);
      // Right after a tile, it may be the end of a row and a blank.
      if (end == kNowhere && (place == 0 || !absl::ascii_isalnum(text[place - 1]))) comments_.open(nesting_.line());
      place = std::min(end, text.size()) + 1;
    } else if (is_opener(character)) {
      const std::size_t next = text.find_first_not_of(" \t", place + 1);
      nesting_.open(character, next == kNowhere || starts_comment(text, next));
    } else if (!is_open()) {
      continue;
    } else if (is_closer(character)) {
      nesting_.close();
    } else if (character == '"' || (character == '\'' && (place == 0 || !absl::ascii_isalnum(text[place - 1])))) {
      place = scan_string(text, place);
    } else {
      nesting_.add_character(character);
    }
  }
}

// Returns the place of the last character that it has used.
std::size_t Brackets::scan_string(std::string_view text, std::size_t start) {
  std::string content;
  std::size_t end = start + 1;
  for (; end < text.size() && text[end] != text[start]; ++end) {
    const bool escaped = text[end] == '\\' && end + 1 < text.size();
    if (escaped) ++end;
    content += escaped && text[end] == 'n' ? '\n' : escaped && (text[end] == 't' || text[end] == 'r') ? ' ' : text[end];
  }
  const std::size_t next = text.find_first_not_of(" \t", end + 1);
  if (next != kNowhere && text[next] == ':') {
    nesting_.begin_field(content);
    return next;
  }
  nesting_.add_string(content);
  return end;
}

}  // namespace slidestar::input
