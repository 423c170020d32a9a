// The text that is yet to be read. Its source is asked for more only when someone looks past what has arrived, so a
// writer that waits for an answer gets one, and nothing else depends on the pieces in which the bytes come.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "core/input/decoding.h"

namespace slidestar::input {

inline constexpr std::size_t kLongestLine = std::size_t{4} << 20;

struct Line {
  std::string_view text;  ///< Without the line end. Valid until someone looks further.
  std::uint64_t number = 0;
};

/// Every line end is a line feed here. An offset counts from the first byte that has not been skipped.
class Lines {
 public:
  static constexpr int kEnd = -1;

  explicit Lines(ByteSource source) : source_(std::move(source)) {}
  explicit Lines(std::string_view text, std::uint64_t number = 1) : number_(number) { append(text); }

  /// The line that starts at the offset, with the number of the first. Throws Refusal if it is past kLongestLine.
  std::optional<Line> peek(std::size_t offset = 0);
  /// The same, but only its first bytes, and without a limit on its length.
  std::optional<Line> peek_start(std::size_t most, std::size_t offset = 0);
  /// A byte, or kEnd.
  int at(std::size_t offset) {
    while (start_ + offset >= text_.size()) {
      if (!fill()) return kEnd;
    }
    return static_cast<unsigned char>(text_[start_ + offset]);
  }
  /// All that has arrived and has not been skipped.
  [[nodiscard]] std::string_view unread() const { return std::string_view(text_).substr(start_); }

  /// Passes over so many bytes, among which are so many line ends.
  void skip(std::size_t bytes, std::uint64_t line_ends);
  void skip(Line line) { skip(line.text.size() + 1, 1); }

  [[nodiscard]] std::uint64_t number() const { return number_; }
  /// How many pieces the source has delivered.
  [[nodiscard]] std::uint64_t arrivals() const { return arrivals_; }

 private:
  /// False at the end.
  bool fill();
  void append(std::string_view bytes);

  ByteSource source_;  ///< Empty once it has ended.
  std::string text_;
  std::size_t start_ = 0;
  std::uint64_t number_ = 1;
  std::uint64_t arrivals_ = 0;
  bool after_return_ = false;
};

}  // namespace slidestar::input
