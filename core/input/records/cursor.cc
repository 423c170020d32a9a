#include "core/input/records/cursor.h"

#include "core/input/refusal.h"
#include "core/text/scanning.h"

namespace slidestar::input {
namespace {

constexpr std::size_t kOpeningBytes = 15;  // Room for the brackets and the start of a key.

/// How a line begins: its brackets, and then its first word, or "0" for any number. Empty unless it has both.
std::string beginning_of(std::string_view line) {
  line = line.substr(0, line.find('\n'));
  const std::size_t content = line.find_first_not_of("[{( \t\"'");
  if (content == kNowhere || content == 0) return {};
  std::string beginning(line.substr(0, content));
  std::erase_if(beginning, absl::ascii_isblank);
  if (absl::ascii_isdigit(line[content])) return beginning + '0';
  if (!absl::ascii_isalpha(line[content])) return {};
  const std::string_view rest = line.substr(content);
  return beginning.append(rest.begin(), std::ranges::find_if_not(rest, absl::ascii_isalnum));
}

}  // namespace

Cursor::Cursor(Lines& lines)
    : lines_(lines),
      opening_(lines.unread().substr(0, kOpeningBytes)),
      first_line_(lines.number()),
      line_(first_line_) {}

bool Cursor::settle(std::size_t offset) {
  const auto line_ends = std::ranges::count(lines_.unread().substr(0, offset), '\n');
  lines_.skip(offset, line_ends);
  offset_ -= offset;
  return line_ends > 0;
}

void Cursor::go_back() {
  offset_ = 0;
  line_ = lines_.number();
  is_torn_ = false;
}

// A line that continues a value is within its brackets, so it opens fewer than the first line, or starts with another
// key.
void Cursor::look_for_tear() {
  is_at_second_line_ = false;
  const std::string first = beginning_of(opening_);
  const std::optional<Line> second = lines_.peek_start(kOpeningBytes, offset_);
  is_torn_ = second && !first.empty() && beginning_of(second->text).starts_with(first);
}

void Cursor::refuse_long_string() const { throw Refusal(line_, "a string is longer than the limit of 64 MiB"); }

}  // namespace slidestar::input
