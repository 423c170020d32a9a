#include "tools/io/line_pattern.h"

#include <algorithm>
#include <array>
#include <cstring>
#include <utility>

#include "core/permutation.h"
#include "core/serialize.h"
#include "tools/io/byte_block.h"
#include "tools/io/field_value.h"

namespace slidestar {
namespace {

using LineTiles = std::array<int, LinePattern::kMostTiles>;

unsigned digit_value(char byte) { return byte - '0'; }

/// Moves past `fixed` if that comes next. Comparisons of a constant length need no call.
inline bool take_fixed(const char*& next, const char* end, std::string_view fixed) {
  constexpr std::size_t kStep = 4;
  if (fixed.size() < kStep) return std::ranges::all_of(fixed, [&](char byte) { return *next++ == byte; });
  if (std::cmp_less(end - next, fixed.size())) return false;
  const auto differs_at = [&](std::size_t place) { return std::memcmp(next + place, &fixed[place], kStep) != 0; };
  for (std::size_t place = 0; place + kStep < fixed.size(); place += kStep) {
    if (differs_at(place)) return false;
  }
  if (differs_at(fixed.size() - kStep)) return false;
  next += fixed.size();
  return true;
}

/// Goes along the first line, stores its tiles, and shows each value to `accepts`. Returns the next line, or null if
/// this one has another layout.
const char* walk(const LinePattern& pattern, std::string_view lines, LineTiles& tiles, const auto& accepts) {
  const char* next = lines.data();
  const char* const end = next + lines.size();
  int* tile = tiles.data();
  for (const LinePattern::Part& part : pattern.parts) {
    if (!take_fixed(next, end, part.before)) return nullptr;
    if (!part.is_digits()) {
      const FieldValue value = field_value_at({next, end}, pattern.delimiter);
      if (value.end == nullptr || !accepts(part, value.text)) return nullptr;
      next = value.end;
      continue;
    }
    while (*next == ' ') ++next;
    const unsigned first = digit_value(next[0]);
    if (first > 9) return nullptr;
    if (part.kind == LinePattern::kTile) {
      // Without a branch: no processor can guess which tiles have two digits.
      const unsigned second = digit_value(next[1]);
      const unsigned has_two = second <= 9 ? 1 : 0;
      *tile++ = static_cast<int>(first + has_two * (9 * first + second));
      next += 1 + has_two;
    } else {
      constexpr int kMostDigits = 9;  // The reader may take a longer number for a word.
      next += std::min(leading_digits({next, end}), kMostDigits);
    }
    if (digit_value(*next) <= 9) return nullptr;
  }
  return take_fixed(next, end, pattern.ending) ? next : nullptr;
}

/// A quick test for the usual inert value: up to 7 digits, or fewer around a point. The text goes on to `end`.
bool is_short_number(std::string_view value, const char* end) {
  if (value.size() > 7) return false;
  std::size_t length = leading_digits({value.data(), end});
  if (length < value.size() && value[length] == '.') length += 1 + leading_digits({&value[length] + 1, end});
  return length >= value.size();
}

}  // namespace

std::size_t LinePattern::match(std::string_view lines) const {
  LineTiles found;
  const char* const next_line = walk(*this, lines, found, [&](const Part& part, std::string_view value) {
    if (part.kept_slot >= 0 && value == "null") return false;  // It may need a notice.
    return part.kind == kAnyValue || is_short_number(value, lines.data() + lines.size()) || value == part.example ||
           is_inert(value);
  });
  const auto tiles = std::span(found).first(size.cells());
  const bool is_board =
      next_line != nullptr && is_short_permutation(tiles) && !std::ranges::equal(tiles, header_numbers);
  return is_board ? next_line - lines.data() : 0;
}

Query LinePattern::query(std::string_view lines, std::uint64_t index, std::uint64_t line_number) const {
  Query query = common;
  query.index = index;
  query.line = line_number;
  LineTiles tiles;
  walk(*this, lines, tiles, [&](const Part& part, std::string_view value) {
    if (part.kept_slot >= 0) query.kept[part.kept_slot] = value;
    return true;
  });
  query.board.emplace(size, std::span(tiles).first(size.cells()));
  return query;
}

void LinePattern::serialize(std::string& bytes) const {
  slidestar::serialize(bytes, ending, delimiter, size, header_numbers, parts.size());
  for (const Part& part : parts) slidestar::serialize(bytes, part.before, part.kind, part.kept_slot, part.example);
  serialize_query(bytes, common);
}

LinePattern LinePattern::deserialize(std::string_view& bytes, std::string_view source) {
  LinePattern pattern;
  deserialize_into(bytes, pattern.ending, pattern.delimiter, pattern.size, pattern.header_numbers);
  pattern.parts.resize(slidestar::deserialize<std::size_t>(bytes));
  for (Part& part : pattern.parts) deserialize_into(bytes, part.before, part.kind, part.kept_slot, part.example);
  pattern.common = deserialize_query(bytes, source);
  return pattern;
}

}  // namespace slidestar
