// Turns bytes into lines of UTF-8, whatever their encoding and line ends. Typographic spaces, dashes, quotes and rules
// become their ASCII kin, so that the later steps know ASCII alone.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace slidestar::input {

inline constexpr std::size_t kMaxLineBytes = std::size_t{4} << 20;

struct Line {
  std::string_view text;
  std::uint64_t number = 0;
};

class LineSplitter {
 public:
  /// No bytes mean the end of the input.
  void feed(std::string_view bytes);

  /// The next whole line, valid until the next feed(). A very long list comes in pieces that share a line number.
  /// Throws Refusal.
  std::optional<Line> next();

  /// Whether all that was fed has been handed out.
  [[nodiscard]] bool drained() const { return start_ == text_.size() && undecoded_.empty(); }
  [[nodiscard]] bool ended() const { return ended_; }

 private:
  void detect_encoding();
  void decode();
  void append(char32_t character);
  Line take(std::size_t end);

  std::string undecoded_;
  std::string text_;         ///< Every line end is a line feed here.
  std::size_t start_ = 0;    ///< Of the next line.
  std::size_t scanned_ = 0;  ///< No line ends between start_ and here.
  std::uint64_t number_ = 1;
  std::size_t unit_bytes_ = 0;  ///< 1, 2 or 4 once the encoding is known.
  bool big_endian_ = false;
  bool after_return_ = false;
  bool binary_ = false;
  bool ended_ = false;
};

}  // namespace slidestar::input
