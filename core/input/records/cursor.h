// The characters of one value in brackets, which may take any number of lines. A parser may look ahead, and go back to
// the last place that it has settled.
#pragma once

#include "core/input/lines.h"

namespace slidestar::input {

class Cursor {
 public:
  static constexpr int kEnd = Lines::kEnd;

  /// The value starts at the front of the lines, which must outlive this object.
  explicit Cursor(Lines& lines);

  /// The next byte. The value also ends where its first line is torn: where the second begins just as the first did.
  int peek() {
    if (is_at_second_line_) look_for_tear();
    return is_torn_ ? kEnd : lines_.at(offset_);
  }
  /// After peek(). Throws Refusal if too much is unsettled.
  void advance() {
    if (lines_.unread()[offset_++] == '\n') start_line();
    if (offset_ > kMostUnsettled) refuse_long_string();
  }

  /// Gives up the bytes before that offset. Returns whether a line ended among them.
  bool settle(std::size_t offset);
  void settle() { settle(offset_); }
  void go_back();

  [[nodiscard]] std::size_t offset() const { return offset_; }
  [[nodiscard]] std::uint64_t line() const { return line_; }
  [[nodiscard]] std::uint64_t settled_line() const { return lines_.number(); }

 private:
  static constexpr std::size_t kMostUnsettled = std::size_t{64} << 20;

  void start_line() { is_at_second_line_ = ++line_ == first_line_ + 1; }
  void look_for_tear();
  [[noreturn]] void refuse_long_string() const;

  Lines& lines_;
  std::string opening_;  ///< The first bytes of the value.
  std::uint64_t first_line_;
  std::uint64_t line_;
  std::size_t offset_ = 0;
  bool is_at_second_line_ = false;
  bool is_torn_ = false;
};

}  // namespace slidestar::input
