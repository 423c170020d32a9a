#include "core/input/text/lines.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <utility>

#include "core/input/text/messages.h"
#include "core/input/text/utf8.h"

namespace slidestar::input {
namespace {

// JSON writers put a whole array on one line. Past this length it is cut between elements, to keep memory constant.
constexpr std::size_t kPieceBytes = std::size_t{256} << 10;

struct StandIn {
  char32_t first;
  char32_t last;
  std::string_view ascii;
};

// The first match counts.
constexpr std::array<StandIn, 25> kStandIns = {{
    {0x0B, 0x0C, " "},     {0x1A, 0x1A, ""},       {0x85, 0x85, "\n"},     {0xA0, 0xA0, " "},     {0xAD, 0xAD, ""},
    {0xD7, 0xD7, "x"},     {0x1680, 0x1680, " "},  {0x2000, 0x200A, " "},  {0x200B, 0x200F, ""},  {0x2010, 0x2015, "-"},
    {0x2018, 0x2019, "'"}, {0x201C, 0x201E, "\""}, {0x2028, 0x2029, "\n"}, {0x202A, 0x202E, ""},  {0x202F, 0x202F, " "},
    {0x205F, 0x205F, " "}, {0x2060, 0x2069, ""},   {0x2212, 0x2212, "-"},  {0x2502, 0x2503, "|"}, {0x2551, 0x2551, "|"},
    {0x2500, 0x257F, "-"}, {0x25A0, 0x25A1, "_"},  {0x3000, 0x3000, " "},  {0xD800, 0xDFFF, "?"}, {0xFEFF, 0xFEFF, ""},
}};

bool is_plain(char byte) { return static_cast<signed char>(byte) >= ' ' || byte == '\n' || byte == '\t'; }

CodePoint decode_unit(std::string_view text, std::size_t bytes, bool big_endian) {
  if (text.size() < bytes) return {};
  char32_t value = 0;
  for (std::size_t i = 0; i < bytes; ++i)
    value = value << 8 | static_cast<std::uint8_t>(text[big_endian ? i : bytes - 1 - i]);
  return {value > 0x10FFFF ? 0 : value, bytes};
}

}  // namespace

void LineSplitter::feed(std::string_view bytes) {
  text_.erase(0, start_);
  scanned_ -= std::exchange(start_, 0);
  ended_ = bytes.empty();
  undecoded_ += bytes;
  if (unit_bytes_ == 0 && (undecoded_.size() >= 4 || ended_)) detect_encoding();
  if (unit_bytes_ != 0) decode();
}

// Without a byte-order mark, wide encodings show in the zero bytes of their first characters.
void LineSplitter::detect_encoding() {
  std::string zeros;
  for (const char byte : undecoded_.substr(0, 4)) zeros += byte == 0 ? '0' : 'x';
  const bool little_mark = undecoded_.starts_with("\xFF\xFE");
  const bool big_mark = undecoded_.starts_with("\xFE\xFF");
  unit_bytes_ = 1;
  if (little_mark || big_mark || zeros == "x0x0" || zeros == "0x0x") unit_bytes_ = 2;
  if ((little_mark && zeros == "xx00") || undecoded_.starts_with(std::string_view("\0\0\xFE\xFF", 4))) unit_bytes_ = 4;
  big_endian_ = big_mark || zeros.starts_with('0');
}

void LineSplitter::decode() {
  std::string_view rest = undecoded_;
  while (!rest.empty() && !binary_) {
    if (unit_bytes_ == 1 && !after_return_) {
      const std::size_t plain = std::ranges::find_if(rest, [](char byte) { return !is_plain(byte); }) - rest.begin();
      text_ += rest.substr(0, plain);
      rest.remove_prefix(plain);
      if (rest.empty()) break;
    }
    const CodePoint point = unit_bytes_ == 1 ? decode_utf8(rest) : decode_unit(rest, unit_bytes_, big_endian_);
    if (point.bytes == 0 && !ended_) break;
    // A stray byte is taken for Latin-1, apart from the range in which Windows keeps its punctuation.
    const bool unknown = point.bytes == 0 || (!point.valid && point.value < 0xA0);
    append(unknown ? U'?' : point.value);
    rest.remove_prefix(std::max<std::size_t>(point.bytes, 1));
  }
  undecoded_.erase(0, undecoded_.size() - rest.size());
}

void LineSplitter::append(char32_t character) {
  if (std::exchange(after_return_, character == '\r') && character == '\n') return;
  if (character == 0) {
    binary_ = true;
  } else if (character == '\r') {
    text_ += '\n';
  } else if (character >= 0xFF01 && character <= 0xFF5E) {  // The full-width twins of ASCII.
    text_ += static_cast<char>(character - 0xFF01 + '!');
  } else {
    const auto covers = [&](const StandIn& range) { return character >= range.first && character <= range.last; };
    const auto* const stand_in = std::ranges::find_if(kStandIns, covers);
    if (stand_in == kStandIns.end()) return append_utf8(text_, character);
    text_ += stand_in->ascii;
  }
}

std::optional<Line> LineSplitter::next() {
  const std::size_t end = std::min(text_.find('\n', scanned_), text_.size());
  if (end - start_ > kMaxLineBytes) {
    throw Refusal(number_, fmt::format("the line is longer than the limit of {} MiB", kMaxLineBytes >> 20));
  }
  if (end < text_.size()) {
    const Line line = take(end);
    scanned_ = ++start_;
    ++number_;
    return line;
  }
  if (binary_) throw Refusal(number_, "this is a binary file, not text (unpack an archive, save a workbook as CSV)");
  if (ended_ && start_ < end) return take(end);
  if (end - start_ > kPieceBytes) {
    for (std::size_t comma = end - 1; comma > start_ && comma >= scanned_; --comma) {
      if (text_[comma] == ',' && std::string_view("]}\"").find(text_[comma - 1]) != std::string_view::npos) {
        return take(comma + 1);
      }
    }
  }
  scanned_ = end;
  return std::nullopt;
}

Line LineSplitter::take(std::size_t end) {
  const Line line{std::string_view(text_).substr(start_, end - start_), number_};
  scanned_ = start_ = end;
  return line;
}

}  // namespace slidestar::input
