// Cuts plain text into cells. The row that they make may be a board, a row of one, or numbers that are neither.
#pragma once

#include <absl/container/inlined_vector.h>

#include <cstdint>
#include <string>
#include <string_view>

#include "core/input/tiles.h"

namespace slidestar::input {

/// Where several stand between two cells, the later one in this list counts.
enum Separator : char {
  kJoined,  ///< Between the digits of one string.
  kSpace,
  kTab,
  kComma,
  kQuote,
  kLineEnd,
  kSemicolon,
  kBar,
  kSlash,
  kLabel,  ///< ":" or "="
  kBracket,
};

/// Unlike spaces, tabs and commas, it never mixes with other separators by accident.
inline bool is_deliberate(char separator) { return separator >= kSemicolon; }

/// Of a word or a line that stays with a row. Hundreds of rows may be held, and each line may be very long.
inline constexpr std::size_t kLongestRemembered = 256;

using Widths = absl::InlinedVector<int, 4>;

/// The cells from the first that may be a tile to the last.
struct Row {
  std::uint64_t line = 0;
  Values values{};
  std::string separators{};  ///< The one before each value.
  Widths widths{};           ///< Of each row, once this is known to be a board whose text marks rows.
  std::string word{};        ///< The first cell that is no number, no usual mark and no "?".
  int empty_before = 0;      ///< Empty cells, of which one may be the blank.
  int empty_after = 0;
  int column = 1;          ///< Of the first value among the items of its line.
  bool has_words = false;  ///< So this may be prose.

  [[nodiscard]] int size() const { return static_cast<int>(values.size()); }
  [[nodiscard]] ValueSpan span() const { return span_of(values); }
  [[nodiscard]] bool is_whole() const { return input::is_whole(span()); }
  [[nodiscard]] bool has_identical_tiles() const { return input::has_identical_tiles(span()); }
  /// However many of its tiles are identical, if its rows are marked.
  [[nodiscard]] bool resembles_board() const;
  [[nodiscard]] bool has_blank() const;
  [[nodiscard]] bool has_open_cells() const;
  [[nodiscard]] bool is_joined_by(char separator) const;
  /// Whether the same separator stands between all its values.
  [[nodiscard]] bool is_uniform() const { return size() < 2 || is_joined_by(separators[1]); }

  void add(std::string_view cell, Separator before);
  void insert_blank(int place);
  /// Adds the values of `below` as a further row.
  void stack(const Row& below);
  /// Keeps only these values, and notes the rows that their separators mark.
  void narrow(int start, int cells);
};

/// It ends at a comment. With a `column`, the items before that one are left out.
Row scan_row(std::string_view text, std::uint64_t line = 0, int column = 0);

/// Whether "#" or "//" starts a comment at that place.
bool starts_comment(std::string_view text, std::size_t place);

/// The rows that the separators before some values mark: the first joins the tiles, and any other ends a row. Empty if
/// they mark none.
Widths widths_in(std::string_view separators);
bool is_regular(const Widths& widths);

}  // namespace slidestar::input
