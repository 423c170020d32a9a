// Sorts plain lines of numbers into notes, one-line boards and grids. A grid ends where its tiles are whole and the
// next row does not continue it. After damage, the rows up to the next separator or whole board are one invalid board.
#pragma once

#include "core/input/open_cells.h"

namespace slidestar::input {

/// Whether the row cannot continue the grid above it: it has a name or rows of its own, or follows a wider gap.
inline bool is_separated(Rows rows, std::size_t i) {
  return i == rows.size() || rows[i].role != Role::kNone || !rows[i].widths.empty() || rows[i].gap > rows[1].gap;
}

/// The most rows from the first on that make a whole board, or 0. One row must be a square, and a column have 4 tiles.
inline int whole_rows(Rows rows, bool crosses_gaps = true) {
  std::array<bool, kMostTiles + 1> seen{};
  int most = 0;
  for (int i = 0, highest = 0; i < std::ssize(rows) && rows[i].size() == rows[0].size(); ++i) {
    if (!rows[i].widths.empty() || (i > 0 && rows[i].role != Role::kNone)) break;
    // Stray rows above a gap take no rows from the grid below it.
    const int other = i == 1 ? 2 : 1;
    const bool is_after_gap = i > 0 && rows.size() > 2 && rows[i].gap > rows[other].gap;
    if (is_after_gap && (!crosses_gaps || whole_rows(rows.subspan(i), false) > other)) break;
    for (const int value : rows[i].values) {
      if (value == kLetterB) continue;  // It fits whichever tile is left.
      if (value < -1 || value > kMostTiles || std::exchange(seen[std::max(value, 0)], true)) return most;
      highest = std::max(highest, value);
    }
    const int cells = (i + 1) * rows[0].size();
    if (cells >= 4 && (i > 0 || square_side(cells) != 0) && highest <= cells - (seen[0] ? 1 : 0)) most = i + 1;
  }
  return most;
}

/// How many rows bring new tiles, as those of one grid do, however damaged it is.
inline int natural_height(Rows rows) {
  Values seen = rows[0].values;
  for (int width = rows[0].size(), height = 1;; ++height) {
    if (is_separated(rows, height) || std::ssize(seen) > 2 * kMostTiles) return height;
    const Row& next = rows[height];
    const int most = width == 1 ? kMostTiles : width * std::max(width, next.labelled ? height + 1 : kMaxSide);
    const auto in_range = count_if(next.tiles(), [&](int value) { return value <= most; });
    const bool is_alike = (width == 1) == (next.size() == 1) && std::abs(next.size() - width) <= 2;
    if (!is_alike || 2 * in_range < next.size() || !is_continued_by(tiles_of(seen), next.tiles())) return height;
    seen.insert(seen.end(), next.values.begin(), next.values.end());
  }
}

/// The height of a grid with "?" that comes first, or 0. It is never whole, so it ends where a tile comes again.
inline int open_height(Rows rows) {
  Values seen;
  int height = 1;
  const auto goes_on = [&] { return !is_separated(rows, height) && rows[height].size() == rows[0].size(); };
  if (rows[0].widths.empty() && names_new_tiles(rows[0], seen)) {
    while (goes_on() && names_new_tiles(rows[height], seen)) ++height;
  }
  return any_of(rows.first(height), &Row::is_open) ? height : 0;
}

/// A line of two or three numbers is a header if it has the size of the board after it, or a count and its side.
inline std::optional<Size> header_at(Rows rows, bool may_have_count) {
  const Row& row = rows[0];
  if (row.size() < 2 || row.size() > 3 || rows.size() == 1 || row.is_joined_by(kJoined)) return std::nullopt;
  Size seen{rows[1].size(), whole_rows(rows.subspan(1))};
  if (row.size() == seen.width && whole_rows(rows) >= seen.height) seen.height = 0;
  for (int i = 0; i + 1 < row.size(); ++i) {
    const Size said{std::clamp(row.values[i], 0, kMostTiles), std::clamp(row.values[i + 1], 0, kMostTiles)};
    const bool has_side = said.width == seen.width || said.height == seen.width;
    const bool fits = said.cells() == seen.cells() || (seen.width == seen.height && may_have_count);
    if (seen.height > 1 && has_side && fits) return seen;
    const bool is_square = said.width == said.height && said.width > 1 && (has_side || seen.width >= said.cells() - 1);
    if (is_square || (said.cells() == seen.width && seen.height <= 1 && rows[1].resembles_board())) return said;
  }
  return std::nullopt;
}

/// A count, a title or a date, unless it is a damaged board or the top of one.
inline bool is_note(Rows rows) {
  const Row& row = rows[0];
  const bool is_date = row.size() < 4 && std::ranges::max(row.tiles()) > kMostTiles;
  const bool is_title = row.labelled && !(row.has_blank() && row.resembles_board());
  if (row.size() > 1 && !row.is_joined_by(kJoined) && !is_date && !is_title) return false;
  const int height = natural_height(rows);
  return height == 1 || whole_rows(rows.subspan(1)) > 1 || !stacked(rows.first(height)).resembles_board();
}

class Grids {
 public:
  void add(Row&& row, Entries& entries) {
    if (!lines_.is_like_last(row) || last_grid_.width != 0) unfamiliar_line_ = row.line;
    has_open_rows_ |= row.is_open;
    const bool is_line = row.size() > 1 && !row.is_open && is_surely_one_line(row, entries);
    if (!is_line && !row.is_open) drop_labels(row);
    const bool is_prose = row.labelled && (row.size() < 2 || (!row.widths.empty() && !row.resembles_board()));
    if (row.size() == 0 || is_prose) return add_gap(entries);
    row.gap = std::exchange(gap_, 0);
    if (is_line && pending_.empty() && !header_) return lines_.add(std::move(row), {}, nullptr, entries);
    if (is_line) row.widths.assign(1, row.size());  // That keeps it out of any grid.
    if (!pending_.empty()) row.fill_edge_like(pending_.back()), pending_.back().fill_edge_like(row);
    const int width = pending_.emplace_back(std::move(row)).size();
    // A writer who has announced the height may be waiting for the answer at the last row.
    const int height = entries.declared_size.value_or(Size{0, side_above(width) == width ? width : 0}).height;
    const bool is_full = entries.options.is_live && height > 0 && ends_in_whole_rows(height);
    if (is_full || !pending_.back().widths.empty()) flush(entries);
    if (pending_.size() == 2 * kRowsOfLookahead) flush(entries, kRowsOfLookahead);
  }

  /// A line without tiles. A writer who waits ends a grid with one, or with two if it is wider than high.
  void add_gap(Entries& entries) {
    gap_ = std::min(gap_ + 1, 1000);
    if (!entries.options.is_live || pending_.empty() || pending_.back().size() == 1) return;
    auto top = pending_.rbegin();
    while (top + 1 != pending_.rend() && top->gap < gap_ && top[1].size() > 1) ++top;
    const auto height = top + 1 - pending_.rbegin();
    if (height > 1 && (height >= pending_.back().size() || gap_ > pending_.back().gap + 1)) flush(entries);
  }

  /// No row that follows belongs with those so far. About the last `spared` rows stay as they are.
  void flush(Entries& entries, int spared = 0) {
    std::vector<Row> rows = std::exchange(pending_, {});
    auto first = rows.begin();
    while (rows.end() - first > spared) first += take_front({first, rows.end()}, entries);
    pending_.assign(std::move_iterator(first), std::move_iterator(rows.end()));
  }

  /// The input breaks off, so the last rows may be only the top of a grid, unless they are square.
  void break_off(Entries& entries) {
    const int width = pending_.empty() ? 0 : pending_.back().size();
    flush(entries, width > 8 || ends_in_whole_rows(width) ? 0 : width);
  }

  /// Takes back a last line of two numbers, as a width and a height.
  std::optional<Size> take_size_line() {
    const Values sides = pending_.empty() ? Values() : pending_.back().values;
    if (sides.size() != 2 || std::ranges::min(sides) < 1 || std::ranges::max(sides) > kMaxSide) return std::nullopt;
    pending_.pop_back();
    return Size{sides[0], sides[1]};
  }

  /// Whether a row of this width may continue a grid that is named as a goal or, if it `is_all_open`, any grid.
  [[nodiscard]] bool expects_open_row(int width, bool is_all_open) const {
    const auto named =
        std::find_if(pending_.rbegin(), pending_.rend(), [](auto& row) { return row.role != Role::kNone; });
    const bool is_in_goal = named != pending_.rend() && may_be_goal(named->role) && named->size() == width;
    return is_in_goal || (is_all_open && gap_ == 0 && !pending_.empty() && pending_.back().size() == width);
  }

  [[nodiscard]] bool is_at_rest(std::uint64_t line) const { return pending_.empty() && line != unfamiliar_line_; }

 private:
  // Enough to see all of the largest board, even with one tile a line, and what follows it.
  static constexpr int kRowsOfLookahead = kMostTiles + 2 * kMaxSide;

  [[nodiscard]] bool ends_in_whole_rows(int height) const {
    return height <= std::ssize(pending_) && whole_rows(Rows(pending_).last(height)) == height;
  }

  // The number in a line such as "4" or "4 4" that has so many rows below it, or 0.
  [[nodiscard]] int side_above(int rows) const {
    const Tiles numbers = rows < std::ssize(pending_) ? pending_.rbegin()[rows].tiles() : Tiles();
    return !numbers.empty() && numbers.size() <= 2 && numbers.front() == numbers.back() ? numbers[0] : 0;
  }

  [[nodiscard]] bool is_surely_one_line(const Row& row, const Entries& entries) const {
    const std::optional<Size> size = entries.declared_size;
    const bool is_alike = row.size() >= 9 && lines_.is_like_last(row) && last_grid_.width == 0;
    if (is_alike && (!row.is_uniform() || (row.has_blank() && row.resembles_board()))) return true;
    const bool resembles = row.resembles_board();
    if (size && row.size() >= size->cells() && (resembles || (size->height == 1 && !row.labelled))) return true;

    // Only the top row of a large, nearly solved grid can look like a board. In a file, the next lines tell.
    const bool is_top = side_above(0) == row.size() || (!row.has_blank() && is_sorted(row.tiles()));
    const bool waits = row.size() <= kMaxSide && (!entries.options.is_live || is_top || row.size() < 6);
    if (row.is_uniform() && waits) return row.size() > 4 && row.is_joined_by(kJoined);
    const std::optional<Size> known = size ? size : size_of_goal(entries.options.goal, row.size());
    const auto [cells, starts] = find_windows(row, known);
    if (!row.is_uniform()) return cells > 4 || (cells == 4 && row.separators[starts[0] + 2] >= kSemicolon);
    const auto is_doubled = [&](int value) { return std::ranges::count(row.tiles(), value) > 1; };
    if (cells == 0) return resembles && row.size() >= 8 && any_of(row.tiles(), is_doubled);
    return starts.size() == 1 ? known || square_side(cells) > 2 : row.size() > kMaxSide + 1 || 2 * cells <= row.size();
  }

  // The rows of the whole grid, or of the line, that comes first; 0 if the rows begin with neither.
  [[nodiscard]] int board_height(Rows rows, const Entries& entries) const {
    const Row& top = rows[0];
    if (!top.widths.empty() || (entries.options.tiles_only && rows.size() == 1)) return 1;
    const int whole = whole_rows(rows);
    const auto [width, height] = entries.declared_size.value_or(Size{});
    const bool may_fill = top.size() == width && whole <= height && height <= std::ssize(rows);
    if (may_fill && is_whole(stacked(rows.first(height)).tiles())) return height;
    const bool is_ended = whole > 0 && (is_separated(rows, whole) || whole_rows(rows.subspan(whole)) > 0);
    if (whole > 1 && is_ended) return whole;
    const int natural = natural_height(rows);
    const bool is_line = top.size() > 6 ? top.resembles_board() : top.size() != last_grid_.width && top.is_board();
    if (whole <= 1 && is_line && top.size() > 4 && natural <= (top.has_blank() && top.size() > 7 ? 3 : 1)) return 1;
    if (whole == 0 || natural > whole || (whole == 1 && top.labelled && !top.has_blank())) return 0;
    // The top rows of a nearly solved grid are often a whole board themselves.
    const bool is_likely = whole >= top.size() || Size{top.size(), whole} == last_grid_;
    return is_ended || is_likely || rows[whole].size() != top.size() ? whole : 0;
  }

  int damage_height(Rows rows, Entries& entries) const {
    const Size like = entries.declared_size.value_or(last_grid_);
    const bool is_like = like.width > 0 && std::abs(like.width - rows[0].size()) <= 1;
    const int expected = is_like ? like.height : rows[rows.size() > 1 ? 1 : 0].size();
    const auto ends_at = [&](int i) {
      if (is_separated(rows, i) || (rows[i].size() == 1 && rows[0].size() > 1)) return true;
      return board_height(rows.subspan(i), entries) > (rows[i].size() == like.width ? 1 : 0);
    };
    int height = 1;
    while (!ends_at(height)) ++height;
    // The lower rows of a grid with a wrong tile may also fit above the next one.
    int full = height;
    while (full < expected && !is_separated(rows, full)) ++full;
    if (expected > 1 && (height % expected == 0 || (full == expected && ends_at(expected)))) return expected;
    const bool touches = rows[0].gap <= inner_gap_ || (height < std::ssize(rows) && rows[height].gap <= inner_gap_);
    if (touches && (last_grid_.width > 0 || whole_rows(rows.subspan(height)) > 1)) {
      entries.notice(rows[0].line, "a lost or repeated row may have shifted the grids: put empty lines between them");
    }
    return height;
  }

  // Takes a header, a note or a board off the front, and returns how many rows that was.
  int take_front(std::span<Row> rows, Entries& entries) {
    if (const int open = has_open_rows_ ? open_height(rows) : 0) {
      return entries.add({.row = open > 1 ? stacked(rows.first(open)) : std::move(rows[0])}), open;
    }
    const std::optional<Size> header = header_at(rows, entries.total == 0 && rows[0].size() == 2);
    int height = header ? 0 : board_height(rows, entries);
    if (height == 0 && (header || is_note(rows))) {
      if (header) header_ = header;
      if (rows[0].size() == 1) lone_number_ = rows[0].values[0];
      if (rows.size() > 1 && !rows[0].labelled && rows[1].role == Role::kNone) rows[1].role = rows[0].role;
      return 1;
    }
    const bool is_odd = height > 0 && height != last_grid_.height && rows[0].size() == last_grid_.width && !header_;
    if (is_odd) entries.notice(rows[0].line, "this is as wide as the grid before, but not as high (see --size)");
    if (height == 0) height = damage_height(rows, entries);
    height > 1 ? add_grid(rows, height, entries) : add_line(rows, entries);
    lone_number_ = 0;
    return height;
  }

  void add_line(std::span<Row> rows, Entries& entries) {
    Row& row = rows[0];
    const int cells = header_ && !entries.declared_size && row.is_uniform() ? header_->cells() : 0;
    const std::optional<Size> size = row.size() == cells || row.size() == 2 * cells ? header_ : std::nullopt;
    if (size && size->width != size->height) entries.notice(row.line, "the header is taken as {}", size->to_string());
    if (row.resembles_board()) last_grid_ = {};
    row.widths.clear();
    lines_.add(std::move(row), size, rows.size() > 1 ? &rows[1] : nullptr, entries);
  }

  void add_grid(Rows rows, int height, Entries& entries) {
    Item item{.row = stacked(rows.first(height)), .size = entries.declared_size};
    const int width = rows[0].size();
    // One tile a line says nothing about the shape.
    if (item.row.size() == height && (item.size ? item.size->width > 1 : height >= 4)) item.row.widths.clear();
    // A side or a size in the header exposes a grid that has lost its last rows. A count is followed by more grids.
    const bool is_last = height == std::ssize(rows) || rows[height].size() != width;
    if (!item.size && lone_number_ == width && height < width && is_last) item.size = {width, width};
    if (!item.size && header_ && header_->width == width && header_->height > height) item.size = header_;
    if (is_whole(item.row.tiles())) std::tie(last_grid_, inner_gap_) = std::pair(Size{width, height}, rows[1].gap);
    entries.add(std::move(item));
  }

  std::vector<Row> pending_;
  LineBoards lines_;
  bool has_open_rows_ = false;
  int gap_ = 1;                        ///< The start of the input sets a board off too.
  std::optional<Size> header_;         ///< From a line such as "4 3".
  int lone_number_ = 0;                ///< Just before this board: its side, a count or its number.
  Size last_grid_;                     ///< The last whole one; none if a line came after it.
  int inner_gap_ = 0;                  ///< Between its rows.
  std::uint64_t unfamiliar_line_ = 0;  ///< The last whose values, and not its layout alone, decided how it was read.
};

}  // namespace slidestar::input
