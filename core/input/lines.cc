#include "core/input/lines.h"

#include <array>

#include "core/input/refusal.h"
#include "core/text/scanning.h"

namespace slidestar::input {

std::optional<Line> Lines::peek(std::size_t offset) {
  const std::optional<Line> line = peek_start(kLongestLine + 1, offset);
  if (line && line->text.size() > kLongestLine) throw Refusal(number_, "the line is longer than the limit of 4 MiB");
  return line;
}

std::optional<Line> Lines::peek_start(std::size_t most, std::size_t offset) {
  if (at(offset) == kEnd) return std::nullopt;
  std::size_t length = 0;
  while (length < most && at(offset + length) != kEnd && at(offset + length) != '\n') {
    const std::string_view arrived = unread().substr(offset, most);
    length = std::min(arrived.find('\n', length), arrived.size());
  }
  return Line{unread().substr(offset, length), number_};
}

void Lines::skip(std::size_t bytes, std::uint64_t line_ends) {
  start_ = std::min(start_ + bytes, text_.size());  // The last line may lack its end.
  number_ += line_ends;
}

bool Lines::fill() {
  if (!source_) return false;
  std::array<char, kSourceBufferBytes> bytes;
  const std::size_t count = source_(bytes);
  if (count == 0) {
    source_ = nullptr;
    return false;
  }
  ++arrivals_;
  text_.erase(0, std::exchange(start_, 0));
  append({bytes.data(), count});
  return true;
}

// A carriage return ends its line at once, since in a pipe nothing may follow it.
void Lines::append(std::string_view bytes) {
  while (!bytes.empty()) {
    if (after_return_ && bytes.front() == '\n') bytes.remove_prefix(1);
    const std::size_t end = bytes.find('\r');
    text_ += bytes.substr(0, end);
    after_return_ = end != kNowhere;
    if (!after_return_) return;
    text_ += '\n';
    bytes.remove_prefix(end + 1);
  }
}

}  // namespace slidestar::input
