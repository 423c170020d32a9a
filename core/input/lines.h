// Cuts text into lines, and gives typographic characters their ASCII stand-ins.
#pragma once

#include <unicode/utf8.h>

#include <cstring>
#include <numeric>
#include <stdexcept>

#include "core/byte_source.h"
#include "core/text.h"
#include "slidestar/board.h"

namespace slidestar::input {

using std::ranges::all_of, std::ranges::any_of, std::ranges::none_of;
using std::ranges::count_if, std::ranges::find_if, std::ranges::is_sorted;

/// The most that the reader holds of one line, CSV row or list.
inline constexpr std::size_t kMostHeldBytes = std::size_t{4} << 20;

/// Ends the reading. The reader adds the name of the input.
struct Refusal : std::runtime_error {
  Refusal(std::uint64_t where, const std::string& cause) : std::runtime_error(cause), line(where) {}
  std::uint64_t line;
};

struct Line {
  std::string_view text;  ///< It ends in a zero byte if the input turns binary here.
  std::uint64_t number = 0;
  bool is_cut = false;  ///< The same line goes on in the next Line.
};

class LineSplitter {
 public:
  void feed(const ByteSource& source) {
    std::array<char, kSourceBufferBytes + 1> bytes;
    const std::size_t count = source({bytes.data(), kSourceBufferBytes});
    bytes[count] = 0;
    text_.erase(0, start_);
    scanned_ -= std::exchange(start_, 0);
    ended_ = count == 0;
    for (const char* next = bytes.data(); next < &bytes[count];) {
      const char byte = *next++;
      if (std::exchange(after_zero_, byte == 0) && byte == 0) text_.append("\0\n", 2);  // A single zero is padding.
      if (byte == 0 || (std::exchange(after_return_, byte == '\r') && byte == '\n')) continue;
      text_ += byte == '\r' ? '\n' : byte;
      const char* const stop = byte == '\r' ? next : std::strchr(next, '\r');  // The bytes up to it stay as they are.
      const std::string_view plain = stop != nullptr ? std::string_view(next, stop) : next;
      text_ += plain, next += plain.size();
    }
  }

  /// The next whole line, valid until the next feed(). JSON writers put a whole array on one line, so a long line is
  /// cut after a comma if it starts with a bracket, or if `may_cut`. Throws Refusal.
  std::optional<Line> next(bool may_cut) {
    constexpr std::size_t kPieceBytes = std::size_t{256} << 10;
    std::size_t end = std::min(text_.find('\n', scanned_), text_.size());
    const bool is_long = end - start_ > kPieceBytes && (may_cut || text_[start_] == '[' || text_[start_] == '{');
    const std::size_t comma = is_long ? text_.find(',', std::max(scanned_, start_ + kPieceBytes)) : kNowhere;
    const bool is_cut = comma < end;
    scanned_ = end = is_cut ? comma + 1 : end;
    if (end - start_ > kMostHeldBytes) throw Refusal(number_, "the line is longer than the limit of 4 MiB");
    if (!is_cut && end == text_.size() && (!ended_ || start_ == end)) return std::nullopt;
    const Line line{std::string_view(text_).substr(start_, end - start_), is_cut ? number_ : number_++, is_cut};
    scanned_ = start_ = is_cut ? end : std::min(end + 1, text_.size());
    return line;
  }

  [[nodiscard]] std::string_view unread() const { return std::string_view(text_).substr(start_); }
  void skip(std::size_t bytes, std::uint64_t lines) { scanned_ = start_ += bytes, number_ += lines; }
  [[nodiscard]] bool ended() const { return ended_; }

 private:
  std::string text_;         ///< Every line end is a line feed here.
  std::size_t start_ = 0;    ///< Of the next line.
  std::size_t scanned_ = 0;  ///< No line ends between start_ and here.
  std::uint64_t number_ = 1;
  bool after_return_ = false;
  bool after_zero_ = false;
  bool ended_ = false;
};

/// Replaces spaces, invisible marks, dashes, quotes, boxes and full-width forms. The result may lie in `storage`.
inline std::string_view in_ascii(std::string_view text, std::string& storage) {
  constexpr auto kStandIns = std::to_array<std::array<UChar32, 3>>(  // First, last and stand-in.
      {{0x85, 0xA0, ' '},     {0xAD, 0xAD, 0},       {0xD7, 0xD7, 'x'},      {0x2000, 0x200A, ' '},
       {0x200B, 0x200F, 0},   {0x2010, 0x2015, '-'}, {0x2018, 0x2019, '\''}, {0x201C, 0x201E, '"'},
       {0x202A, 0x202E, 0},   {0x2028, 0x202F, ' '}, {0x205F, 0x205F, ' '},  {0x2060, 0x2069, 0},
       {0x2212, 0x2212, '-'}, {0x2502, 0x2503, '|'}, {0x2551, 0x2551, '|'},  {0x2500, 0x257F, '-'},
       {0x25A0, 0x25A1, '_'}, {0x3000, 0x3000, ' '}, {0xFEFF, 0xFEFF, 0},    {0xFFFD, 0xFFFD, ' '}});
  if ((std::accumulate(text.begin(), text.end(), char{}, std::bit_or<char>()) & 0x80) == 0) return text;
  for (std::size_t start = 0, end = 0; start < text.size(); start = end) {
    UChar32 point = 0;
    U8_NEXT_OR_FFFD(text.data(), end, text.size(), point);
    const auto* const range = find_if(kStandIns, [&](auto r) { return point >= r[0] && point <= r[1]; });
    point = range != kStandIns.end() ? (*range)[2] : point >= 0xFF01 && point <= 0xFF5E ? point - 0xFF01 + '!' : point;
    if (point > 0) storage += point < 0x80 ? std::string(1, static_cast<char>(point)) : text.substr(start, end - start);
  }
  return storage;
}

inline bool is_listed(const std::string& word, std::string_view all) { return all.find(' ' + word + ' ') != kNowhere; }
bool contains(const auto& all, const auto& one) { return std::ranges::find(all, one) != std::ranges::end(all); }

}  // namespace slidestar::input
