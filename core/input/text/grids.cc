#include "core/input/text/grids.h"

#include "core/input/refusal.h"
#include "core/input/text/grid_rules.h"
#include "core/input/text/hidden_blanks.h"
#include "core/text/scanning.h"

namespace slidestar::input {
namespace {

/// Enough to see all of the largest board, even with one tile a line, and what follows it.
constexpr std::size_t kRowsOfLookahead = kMostTiles + 2 * kMaxSide;

/// Up to this width, the row of a grid often resembles a board.
constexpr int kWidestSmallRow = 6;

/// Whether row `i` is part of a whole grid.
bool is_in_whole_grid(TextRows rows, std::size_t i) {
  for (std::size_t above = 0; above <= i && above < kMaxSide; ++above) {
    if (rows[i - above].size() != rows[i].size()) break;
    const int height = whole_height(rows.subspan(i - above));
    if (height > 1 && std::cmp_greater(height, above)) return true;
  }
  return false;
}

/// Keeps the first reading with a blank that makes a board whole, if any does.
void try_hidden_blank(std::span<TextRow> rows, std::size_t i) {
  Row& row = rows[i];
  const TextRow* const above = i > 0 ? &rows[i - 1] : nullptr;
  const TextRow* const below = i + 1 < rows.size() ? &rows[i + 1] : nullptr;
  const auto is_wider = [&](const Row* other) { return other != nullptr && other->size() > row.size(); };
  if (!is_wider(above) && !is_wider(below) && !has_lone_comment_mark(rows[i].text)) return;
  for (const TextRow* neighbour : {above, below}) {
    for (Row& reading : readings_with_blank(rows[i], neighbour)) {
      // "# 1 2 3" and "# 1 2 3 4 5 6 7 8" are comments.
      const bool is_ruler = row.size() == 0 && counts_up(reading.span());
      const bool may_be_line = !reading.widths.empty() || (square_side(reading.size()) > 2 && !is_ruler);
      std::swap(row, reading);
      if (is_in_whole_grid(rows, i) || (may_be_line && row.is_whole())) return;
      std::swap(row, reading);
    }
  }
}

/// pandas writes the numbers of the columns above an array, and they make a solved board.
bool may_number_columns(const TextRow& row) {
  const bool has_columns = row.is_joined_by(kComma) || row.is_joined_by(kTab) || row.is_joined_by(kSemicolon);
  const bool is_bare = row.role == Role::kNone && !row.has_words && row.separators[0] != kBracket;
  return row.size() >= kUsualTiles && has_columns && is_bare && counts_up(row.span());
}

/// For a row whose separators differ. A 2x2 may be part of a grid's row, unless its own rows are marked.
bool holds_board_among_other_cells(const Row& row, std::optional<Size> size) {
  const Windows windows = find_windows(row, size);
  if (windows.empty()) return false;
  if (windows[0].cells > kFewestTiles) return true;
  const char before_second_row = row.separators[windows[0].start + 2];
  return is_deliberate(before_second_row) && !is_pair(windows);
}

/// As in the rows of two grids side by side.
bool has_two_equal_halves(const Row& row) {
  const std::string_view separators = row.separators;
  const std::size_t half = separators.size() / 2;
  return separators.size() % 2 == 0 && half >= 2 && separators[half] != kLabel &&
         separators.substr(1, half - 1) == separators.substr(half + 1);
}

}  // namespace

// ---- Gathering rows

void Grids::add(TextRow&& row) {
  last_was_usual_line_ = false;
  row.is_line = is_surely_line(row);
  if (!row.is_line && !has_two_equal_halves(row)) drop_labels(row);
  const bool is_prose = row.has_words && (row.size() < 2 || (!row.widths.empty() && !row.resembles_board()));
  if (!row.is_line && is_prose && !has_lone_comment_mark(row.text)) return add_gap();
  row.is_line |= !row.widths.empty() && row.resembles_board() && !has_two_equal_halves(row);
  row.gap = std::exchange(gap_, 0);
  const bool is_usual =
      row.is_line && line_boards_.is_like_usual(row) && (!header_ || header_->width == header_->height);
  const bool is_awaited = options_.origin == Origin::kPipe;
  pending_.push_back(std::move(row));
  if (is_usual || (is_awaited && (pending_.back().is_line || ends_in_announced_grid()))) flush();
  if (pending_.size() == 2 * kRowsOfLookahead) take_all_but(kRowsOfLookahead);
  last_was_usual_line_ = is_usual;
}

void Grids::add_gap() {
  last_was_usual_line_ = false;
  constexpr int kWidestGap = 1000;  // Keeps the count from overflowing.
  gap_ = std::min(gap_ + 1, kWidestGap);
  if (options_.origin != Origin::kPipe) return;
  find_hidden_blanks();
  if (has_writer_ended_grid()) flush();
}

void Grids::break_off() {
  if (pending_.empty()) return;
  const int width = pending_.back().size();
  if (width >= kUsualTiles || ends_in_whole_rows(width)) return flush();
  // The rows after the last line may be the top of a square.
  const auto last_line = std::find_if(pending_.rbegin(), pending_.rend(), std::mem_fn(&TextRow::is_line));
  take_all_but(std::min<std::size_t>(width, last_line - pending_.rbegin()));
}

std::optional<Size> Grids::take_size_line() {
  if (pending_.empty() || pending_.back().size() != 2) return std::nullopt;
  const Size size{pending_.back().values[0], pending_.back().values[1]};
  if (std::min(size.width, size.height) < 1 || std::max(size.width, size.height) > kMaxSide) return std::nullopt;
  pending_.pop_back();
  return size;
}

std::optional<Window> Grids::routine() const {
  return last_was_usual_line_ ? line_boards_.usual_window() : std::nullopt;
}

bool Grids::is_surely_line(const Row& row) const {
  const std::optional<Size> declared = questions_.precedent().declared_size;
  const std::optional<Size> size = declared ? declared : questions_.size_with_identical_tiles();
  const bool fills_declared_size = size && row.size() >= size->cells() && (row.resembles_board() || !row.has_words);
  const bool is_string_of_digits = row.size() > kFewestTiles && row.is_joined_by(kJoined);
  const bool has_slashes = is_one_of(kSlash, row.separators) && is_regular(widths_in(row.separators));
  if (fills_declared_size || is_string_of_digits || (has_slashes && row.has_identical_tiles())) return true;
  if (row.is_uniform()) return is_surely_uniform_line(row);
  const bool may_be_side_by_side = row.size() <= kMaxSide && has_two_equal_halves(row);
  return (line_boards_.is_like_usual(row) && !may_be_side_by_side) || holds_board_among_other_cells(row, size);
}

// A nearly solved grid of 9 or more columns starts with what looks like a board. In a file, the next rows tell.
bool Grids::is_surely_uniform_line(const Row& row) const {
  if (row.size() < 2 || row.size() == last_grid_.size.width) return false;
  const bool is_too_wide_for_grid = row.size() > kMaxSide + 1;  // Even with a tile too many.
  const bool is_usual = line_boards_.is_like_usual(row) && row.size() >= kUsualTiles && row.has_blank();
  if (!is_too_wide_for_grid && !is_usual && !looks_like_line_in_pipe(row)) return false;
  return row.resembles_board() || !find_windows(row, questions_.precedent().declared_size).empty();
}

bool Grids::looks_like_line_in_pipe(const Row& row) const {
  if (options_.origin != Origin::kPipe || row.size() < kUsualTiles - 1) return false;
  const bool is_announced_row =
      !pending_.empty() && pending_.back().size() <= 2 && contains(pending_.back().values, row.size());
  const bool continues_grid =
      !pending_.empty() && pending_.back().size() == row.size() && is_continued_by(pending_.back().span(), row.span());
  if (is_announced_row || continues_grid) return false;
  // The next line may tell where the board starts.
  const Windows windows = line_boards_.is_like_usual(row) ? Windows() : find_windows(row, std::nullopt);
  if (windows.size() > 1 && !is_pair(windows) && options_.column.empty() && pending_.empty()) return false;
  if (row.has_blank() || repeats_a_number(row.span())) return row.size() >= kUsualTiles || repeats_a_number(row.span());
  return square_side(row.size()) != 0 && row.is_whole() && !counts_up(row.span());
}

// A writer who waits ends a grid with an empty line, or with two if it is wider than high, as it may be double-spaced.
bool Grids::has_writer_ended_grid() const {
  if (pending_.empty() || pending_.back().size() == 1) return false;
  // The last rows, up to a gap as wide as this one, or a lone number.
  std::size_t top = pending_.size() - 1;
  while (top > 0 && pending_[top].gap < gap_ && pending_[top - 1].size() != 1) --top;
  const int height = static_cast<int>(pending_.size() - top);
  const bool has_two_empty_lines = gap_ > pending_.back().gap + 1;
  return height > 1 && (height >= pending_.back().size() || has_two_empty_lines);
}

bool Grids::ends_in_whole_rows(int height) const {
  return height > 0 && height <= std::ssize(pending_) && whole_height(TextRows(pending_).last(height)) == height;
}

/// A writer who has announced the height may be waiting for the answer at the last row.
bool Grids::ends_in_announced_grid() const {
  if (const std::optional<Size> size = questions_.precedent().declared_size) return ends_in_whole_rows(size->height);
  const int width = pending_.back().size();
  for (int height = 2; height <= kMaxSide && height < std::ssize(pending_); ++height) {
    const Values& above = pending_.rbegin()[height].values;
    const bool announces =
        above == Values{width, height} || above == Values{height, width} || (width == height && above == Values{width});
    if (announces && ends_in_whole_rows(height)) return true;
  }
  return false;
}

void Grids::find_hidden_blanks() {
  for (std::size_t i = 0; i < pending_.size(); ++i) {
    if (!pending_[i].is_line) try_hidden_blank(pending_, i);
  }
}

/// A comment without cells was held only because its mark might be the blank. It is a gap like any other.
void Grids::drop_comments() {
  for (std::size_t i = 0; i < pending_.size(); ++i) {
    const TextRow& comment = pending_[i];
    if (comment.size() > 0) continue;
    if (comment.role == Role::kGoal) questions_.refuse_unread_goal(comment.line);
    (i + 1 < pending_.size() ? pending_[i + 1].gap : gap_) += comment.gap + 1;
  }
  std::erase_if(pending_, [](const Row& row) { return row.size() == 0; });
}

// ---- Sorting them

void Grids::take_all_but(std::size_t spared) {
  find_hidden_blanks();
  drop_comments();
  std::vector<TextRow> rows = std::exchange(pending_, {});
  std::size_t taken = 0;
  while (taken + spared < rows.size()) taken += take_front(std::span(rows).subspan(taken));
  rows.erase(rows.begin(), rows.begin() + taken);
  pending_ = std::move(rows);
}

int Grids::take_front(std::span<TextRow> rows) {
  if (rows[0].is_line || (options_.is_argument() && rows.size() == 1)) return take_line(rows);
  if (const int height = height_with_identical_tiles(rows)) return take_grid(rows, height);
  if (const int height = open_height(rows); height > 1) return take_grid(rows, height);
  if (const std::optional<Size> size = size_in_header(rows, /*may_have_count=*/questions_.count() == 0)) {
    if (size->width != size->height && size->cells() <= rows[1].size() && !questions_.precedent().declared_size) {
      throw Refusal(rows[0].line, fmt::format("this line may mean {0}x{1} or {1}x{0}: say which with --size",
                                              size->width, size->height));
    }
    header_ = size;
    return take_note(rows);
  }
  if (const int height = grid_height(rows)) return take_grid(rows, height);
  if (remove_row_numbers(rows)) return take_front(rows);
  if (!touches_last_grid(rows[0]) && starts_with_column_numbers(rows)) return take_note(rows);
  if (auto grids = grids_side_by_side(rows)) {
    const int height = static_cast<int>(grids->first.row.widths.size());
    grids->first.role = grids->second.role = Role::kNone;
    questions_.add(pair_of(std::move(grids->first), std::move(grids->second), rows[0], options_));
    return height;
  }
  if (starts_with_line(rows)) return take_line(rows);
  if (starts_with_note(rows)) return take_note(rows);
  const int height = damaged_height(rows);
  return height > 1 ? take_grid(rows, height) : take_line(rows);
}

int Grids::take_note(std::span<TextRow> rows) {
  const TextRow& note = rows[0];
  if (note.size() == 1) lone_number_ = note.values[0];
  // A count stands alone, after a size, or before a side.
  if (!note.has_words && note.size() <= 3) questions_.declare_count(note.values[note.size() == 3 ? 2 : 0]);
  const bool passes_on_name = rows.size() > 1 && !note.has_words && rows[1].role == Role::kNone;
  if (passes_on_name) {
    rows[1].role = note.role;
    rows[1].order = note.order;
  } else if (note.role == Role::kGoal) {
    questions_.refuse_unread_goal(note.line);
  }
  return 1;
}

int Grids::take_line(std::span<TextRow> rows) {
  TextRow& row = rows[0];
  const bool fits_header =
      header_ && row.is_uniform() && (row.size() == header_->cells() || row.size() == 2 * header_->cells());
  if (row.resembles_board()) last_grid_ = {};
  lone_number_ = 0;
  const bool is_settled =
      questions_.precedent().declared_size || header_ || !options_.column.empty() || options_.is_argument();
  if (!is_settled && may_number_columns(row)) questions_.doubt_first_board(row.line);
  line_boards_.add(std::move(row), fits_header && !questions_.precedent().declared_size ? header_ : std::nullopt,
                   rows.subspan(1));
  return 1;
}

int Grids::take_grid(TextRows rows, int height) {
  Item grid = grid_of(rows.first(height));
  const int width = rows[0].size();
  grid.size = questions_.precedent().declared_size;
  const bool has_one_tile_a_line =
      grid.row.size() == height && (grid.size ? grid.size->width > 1 : height >= kFewestTiles);
  if (has_one_tile_a_line) grid.row.widths.clear();

  // A side or a size above it exposes a grid that has lost its last rows. A count is followed by more grids.
  const bool is_last = height == std::ssize(rows) || rows[height].size() != width;
  if (!grid.size && lone_number_ == width && height < width && is_last) grid.size = {width, width};
  if (!grid.size && header_ && header_->width == width && header_->height > height) grid.size = header_;
  lone_number_ = 0;

  if (grid.row.is_whole()) {
    if (!grid.size && header_ != Size{width, height}) refuse_lost_last_row({width, height}, grid.row.line);
    if (header_ && header_->width != width) header_.reset();
    grid_before_last_ = last_grid_;
    last_grid_ = {grid.size.value_or(Size{width, height}), grid.row.line, rows[1].gap};
  }
  questions_.add(std::move(grid));
  return height;
}

/// Its rows share tiles, so only a goal with identical tiles, a name or a gap can show where such a grid ends.
int Grids::height_with_identical_tiles(TextRows rows) const {
  const std::optional<Size> of_goal = questions_.size_with_identical_tiles();
  if (!of_goal && !options_.is_argument() && !says_start_or_goal(rows[0].role)) return 0;
  const std::optional<Size> size = of_goal ? of_goal : questions_.precedent().declared_size;
  const int width = rows[0].size();
  if (size ? size->width != width : size_in_header(rows, /*may_have_count=*/true).has_value()) return 0;
  int height = 1;
  while (height < (size ? size->height : kMaxSide) && !is_separated(rows, height) && rows[height].size() == width) {
    ++height;
  }
  if (height < 2 || !grid_of(rows.first(height)).row.has_identical_tiles()) return 0;
  if (size || !has_row_numbers(rows)) return height;
  if (width - 1 == height) return 0;  // A square with numbered rows is far likelier.
  throw Refusal(rows[0].line, "the first column may number the rows, or have identical tiles: say which with --size");
}

/// The height of the whole grid that comes first, or 0.
int Grids::grid_height(TextRows rows) const {
  const int height = whole_height(rows);
  const Size declared = questions_.precedent().declared_size.value_or(Size{});
  const bool may_be_declared =
      rows[0].size() == declared.width && declared.height > 1 && declared.height <= std::ssize(rows);
  if (may_be_declared && grid_of(rows.first(declared.height)).row.is_whole()) return declared.height;
  if (height < 2) return 0;
  if (is_separated(rows, height) || whole_height(rows.subspan(height)) > 0) return height;
  // The top rows of a nearly solved grid are often a whole board themselves.
  if (natural_height(rows) > height) return 0;
  const int width = rows[0].size();
  return height >= width || last_grid_.size == Size{width, height} || rows[height].size() != width ? height : 0;
}

/// Whether the first row is a board, whole or damaged, and not the top of a damaged grid.
bool Grids::starts_with_line(TextRows rows) const {
  const TextRow& row = rows[0];
  if (row.is_line) return true;
  const bool holds_board = !find_windows(row, questions_.precedent().declared_size).empty();
  if (row.size() <= kWidestSmallRow) {
    const bool may_be_name = row.is_joined_by(kJoined) && !row.word.empty();  // "p123"
    const bool may_be_prose = may_be_name || (row.has_words && !row.has_blank() && row.label.empty());
    const bool may_be_stray_row = touches_last_grid(row) && row.size() == last_grid_.size.width;
    return holds_board && !may_be_prose && !may_be_stray_row && natural_height(rows) == 1;
  }
  // A row with a blank is seldom the top of a nearly solved grid, so its next two lines may be damaged ones.
  const int most_continuing = row.has_blank() ? 2 : 0;
  return (holds_board || row.resembles_board()) && natural_height(rows) - 1 <= most_continuing;
}

/// How many rows the damaged board at the front has: as many as its neighbours or a square, if that ends it cleanly.
int Grids::damaged_height(TextRows rows) const {
  const int side_of_square = rows[rows.size() > 1 ? 1 : 0].size();
  const int expected = is_like_usual_grid(rows[0]) ? usual_grid().height : side_of_square;
  int height = 1;
  while (!damage_ends_at(rows, height)) ++height;
  // The lower rows of a grid with a wrong tile may also fit above the next grid, or be whole by themselves.
  int unbroken = height;
  while (unbroken < expected && !is_separated(rows, unbroken)) ++unbroken;
  if (expected > 1 && (height % expected == 0 || (unbroken == expected && damage_ends_at(rows, expected)))) {
    return expected;
  }
  refuse_shifted_grids(rows, height);
  return height;
}

Size Grids::usual_grid() const { return questions_.precedent().declared_size.value_or(last_grid_.size); }

bool Grids::is_like_usual_grid(const Row& row) const {
  return usual_grid().width > 0 && std::abs(usual_grid().width - row.size()) <= 1;
}

/// Whether row `i` is set off, is a lone number, or starts a board.
bool Grids::damage_ends_at(TextRows rows, int i) const {
  if (is_separated(rows, i) || (rows[i].size() == 1 && rows[0].size() > 2)) return true;
  const bool may_be_line = rows[i].size() > kWidestSmallRow && rows[i].size() != usual_grid().width;
  return grid_height(rows.subspan(i)) > 0 || (may_be_line && starts_with_line(rows.subspan(i)));
}

/// The first rows are too few or too many for a grid. If nothing sets them off, its neighbours may have the others.
void Grids::refuse_shifted_grids(TextRows rows, int damaged) const {
  const TextRows below = rows.subspan(damaged);
  const bool touches_grid_below =
      whole_height(below) > 1 && below[0].gap <= below[1].gap && below[0].role == Role::kNone;
  if (touches_grid_below || (is_like_usual_grid(rows[0]) && touches_last_grid(rows[0]))) {
    throw Refusal(rows[0].line, "a lost or repeated row may have shifted the grids: put empty lines between them");
  }
}

bool Grids::touches_last_grid(const TextRow& row) const {
  return last_grid_.line != 0 && row.gap <= last_grid_.inner_gap && row.role == Role::kNone;
}

/// A grid whose last row had the highest tiles is still whole without it. So one that is a row lower than its
/// neighbour is in doubt, unless it is a square that does not stand between two such.
void Grids::refuse_lost_last_row(Size size, std::uint64_t line) const {
  const Size last = last_grid_.size;
  if (size.width != last.width || size.width == 1 || std::abs(size.height - last.height) != 1) return;
  const bool is_lower = size.height < last.height;
  const Size lower = is_lower ? size : last;
  if (lower.width == lower.height && (is_lower || grid_before_last_.size != size)) return;
  throw Refusal(is_lower ? line : last_grid_.line,
                fmt::format("this grid is a row lower than its neighbour, so it may have lost one: if not, write "
                            "\"# size: {}\" above it and the other size above that, or give --size",
                            lower.to_string()));
}

}  // namespace slidestar::input
