#include "core/input/text/grid_rules.h"

#include <bitset>

#include "core/text/scanning.h"

namespace slidestar::input {
namespace {

/// Whether the row stands by itself, or starts a named board.
bool starts_anew(const TextRow& row) { return row.role != Role::kNone || row.is_line; }

int whole_height_within(TextRows rows, bool crosses_gaps);

/// A grid may have an empty line anywhere, but stray rows above a gap take no rows from the grid below it.
bool gap_ends_grid(TextRows rows, std::size_t i, bool crosses_gaps) {
  const bool is_second_row = i == 1;
  if (rows.size() <= 2 || rows[i].gap <= rows[is_second_row ? 2 : 1].gap) return false;
  // Among double-spaced grids of two rows, the second row and the next grid's first may be whole by chance.
  const int least_height_below = is_second_row ? 3 : 2;
  return !crosses_gaps || whole_height_within(rows.subspan(i), /*crosses_gaps=*/false) >= least_height_below;
}

int whole_height_within(TextRows rows, bool crosses_gaps) {
  if (rows.empty() || rows[0].is_line) return 0;
  Values values;
  std::bitset<kMostTiles + 1> seen;
  int highest = 0;
  int height = 0;
  for (std::size_t i = 0; i < rows.size() && rows[i].size() == rows[0].size(); ++i) {
    if (i > 0 && (starts_anew(rows[i]) || gap_ends_grid(rows, i, crosses_gaps))) break;
    for (const int value : rows[i].values) {
      values.push_back(value);
      if (!is_number(value)) continue;
      if (value < 0 || value > kMostTiles || seen[value]) return height;
      seen.set(value);
      highest = std::max(highest, value);
    }
    const int cells = static_cast<int>(values.size());
    const bool has_shape = i > 0 || square_side(cells) != 0 || !rows[0].widths.empty();
    if (cells > kMostTiles + kMaxSide) break;
    if (cells >= kFewestTiles && highest <= cells && has_shape && is_whole(span_of(values))) {
      height = static_cast<int>(i) + 1;
    }
  }
  return height;
}

/// A lost or an added tile changes the width of a row, and both may happen.
bool is_about_as_wide(const Row& row, const Row& top) {
  if (top.is_joined_by(kJoined) && row.has_words) return false;  // "3x4" above a line of settings.
  return (row.size() == 1) == (top.size() == 1) && std::abs(row.size() - top.size()) <= 2;
}

/// Whether most of its numbers are small enough for a board of that width. Words make a row suspect, so it must then
/// fit a square, or the rows so far.
bool has_tiles_for(const Row& row, int width, int rows_above) {
  const int most = width == 1 ? kMostTiles : width * std::max(width, row.has_words ? rows_above + 1 : kMaxSide);
  return 2 * std::ranges::count_if(row.values, [&](int value) { return value <= most; }) >= row.size();
}

/// The same rows with only some of their cells.
std::vector<TextRow> columns_of(TextRows rows, int first, int count) {
  std::vector<TextRow> part;
  for (std::size_t i = 0; i < rows.size() && i < kMaxSide && rows[i].size() == rows[0].size(); ++i) {
    part.emplace_back(rows[i]).narrow(first, count);
  }
  return part;
}

/// The first rows without their numbers, if each starts with its number and the rest is a whole grid.
std::vector<TextRow> numbered_grid(TextRows rows) {
  if (rows.size() < 2 || rows[0].size() < 3 || !counts_up(std::array{rows[0].values[0], rows[1].values[0]})) return {};
  std::vector<TextRow> grid = columns_of(rows, 1, rows[0].size() - 1);
  grid.resize(whole_height(grid));
  Values numbers;
  for (std::size_t i = 0; i < grid.size(); ++i) numbers.push_back(rows[i].values[0]);
  return counts_up(span_of(numbers)) ? grid : std::vector<TextRow>();
}

/// Without the empty column that a spreadsheet has between two grids.
std::vector<TextRow> without_middle_column(TextRows rows, int half) {
  std::vector<TextRow> both(rows.begin(), rows.begin() + std::min<std::size_t>(rows.size(), kMaxSide));
  for (TextRow& row : both) {
    if (row.size() != 2 * half + 1 || row.values[half] != kBlankMark) continue;
    row.values.erase(row.values.begin() + half);
    row.separators.erase(half, 1);
  }
  return both;
}

/// The size, if two numbers of a header are the sides of that whole grid, in either order, or its count and its side.
std::optional<Size> size_for_grid(Size said, Size grid, bool may_have_count) {
  if (said.width != grid.width && said.height != grid.width) return std::nullopt;
  const bool is_count_and_side = may_have_count && grid.width == grid.height && grid.width > 2;
  return said.cells() == grid.cells() || is_count_and_side ? std::optional(grid) : std::nullopt;
}

/// The size, if two numbers of a header are the sides of the flat board, or the two boards, in that row.
std::optional<Size> size_for_flat_row(Size said, const TextRow& row) {
  if (std::min(said.width, said.height) < 2 || row.size() < said.cells() - 1) return std::nullopt;
  if (said.width == said.height && said.width > 2) return said;  // The board may be damaged.
  const bool has_as_many = row.size() == said.cells() || row.size() == 2 * said.cells();
  return has_as_many && is_whole(row.span().first(said.cells())) ? std::optional(said) : std::nullopt;
}

}  // namespace

bool is_separated(TextRows rows, std::size_t i) {
  return i >= rows.size() || starts_anew(rows[i]) || rows[i].gap > rows[1].gap;
}

int whole_height(TextRows rows) { return whole_height_within(rows, /*crosses_gaps=*/true); }

int natural_height(TextRows rows) {
  Values seen = rows[0].values;
  int height = 1;
  for (; !is_separated(rows, height) && std::ssize(seen) <= 2 * kMostTiles; ++height) {
    const Row& next = rows[height];
    if (!is_about_as_wide(next, rows[0]) || !has_tiles_for(next, rows[0].size(), height)) break;
    if (!is_continued_by(span_of(seen), next.span())) break;
    seen.insert(seen.end(), next.values.begin(), next.values.end());
  }
  return height;
}

int open_height(TextRows rows) {
  if (std::ranges::none_of(rows.first(std::min<std::size_t>(rows.size(), kMaxSide)), &Row::has_open_cells)) return 0;
  Values seen = rows[0].values;
  int height = 1;
  for (; height < kMaxSide && !is_separated(rows, height) && rows[height].size() == rows[0].size(); ++height) {
    seen.insert(seen.end(), rows[height].values.begin(), rows[height].values.end());
    if (repeats_a_number(span_of(seen))) break;
  }
  return std::ranges::any_of(rows.first(height), &Row::has_open_cells) ? height : 0;
}

std::optional<std::pair<Item, Item>> grids_side_by_side(TextRows rows) {
  const int half = rows[0].size() / 2;
  if (half < 2 || half > kMaxSide || rows.size() < 2) return std::nullopt;
  if (square_side(rows[0].size()) != 0 && rows[0].is_whole()) return std::nullopt;  // Each line is a board.
  if (rows[0].size() % 2 != 0 && rows[0].values[half] != kBlankMark) return std::nullopt;
  const std::vector<TextRow> both = without_middle_column(rows, half);
  const std::vector<TextRow> left = columns_of(both, 0, half);
  const std::vector<TextRow> right = columns_of(both, half, half);
  const int height = whole_height(left);
  if (height < 2 || whole_height(right) != height) return std::nullopt;
  return std::pair(grid_of(TextRows(left).first(height)), grid_of(TextRows(right).first(height)));
}

std::optional<Size> size_in_header(TextRows rows, bool may_have_count) {
  const Row& header = rows[0];
  if (header.size() < 2 || header.size() > 3 || rows.size() < 2 || header.is_joined_by(kJoined)) return std::nullopt;
  const Size grid{rows[1].size(), whole_height(rows.subspan(1))};
  const bool is_top_of_grid = header.size() == grid.width && whole_height(rows) >= std::max(grid.height, 1);
  if (is_top_of_grid) return std::nullopt;
  for (int i = 0; i + 1 < header.size(); ++i) {
    const Size said{std::clamp(header.values[i], 0, kMostTiles), std::clamp(header.values[i + 1], 0, kMostTiles)};
    const std::optional<Size> size = grid.height > 1 ? size_for_grid(said, grid, may_have_count && header.size() == 2)
                                                     : size_for_flat_row(said, rows[1]);
    if (size) return size;
    const bool is_square_above_damage = said == Size{grid.width, grid.width} && grid.width > 1;
    if (is_square_above_damage) return said;
  }
  return std::nullopt;
}

bool starts_with_column_numbers(TextRows rows) {
  const int width = rows[0].size();
  const bool has_letters = std::ranges::none_of(rows[0].values, is_number);
  if (rows.size() < 3 || !(has_letters || counts_up(rows[0].span()))) return false;
  const TextRows below = rows.subspan(1);
  if (below[0].size() == width + 1) return !numbered_grid(below).empty();
  return below[0].size() == width && whole_height(rows) <= 1 && whole_height(below) == width;
}

bool has_row_numbers(TextRows rows) { return !numbered_grid(rows).empty(); }

bool remove_row_numbers(std::span<TextRow> rows) {
  const std::vector<TextRow> grid = numbered_grid(rows);
  std::ranges::copy(grid, rows.begin());
  return !grid.empty();
}

bool starts_with_note(TextRows rows) {
  const Row& row = rows[0];
  const bool is_lone_number = row.size() == 1 || row.is_joined_by(kJoined);
  const bool is_date = row.size() < kFewestTiles && std::ranges::max(row.values) > kMostTiles;
  const bool is_title = row.has_words && !(row.resembles_board() && (row.has_blank() || row.size() >= kUsualTiles - 1));
  if (!is_lone_number && !is_date && !is_title) return false;
  const int height = natural_height(rows);
  return height == 1 || whole_height(rows.subspan(1)) > 1 || !grid_of(rows.first(height)).row.resembles_board();
}

Item grid_of(TextRows rows) {
  Item grid{.role = rows[0].role, .style = Style::kGrid, .label = rows[0].label};
  for (const Row& row : rows) grid.row.stack(row);
  if (grid.row.is_whole()) return grid;
  const int width = rows[rows.size() / 2].size();
  const int cells = std::max(grid.row.size(), width * width);
  Values seen;
  for (const Row& row : rows) {
    seen.insert(seen.end(), row.values.begin(), row.values.end());
    const auto is_no_tile = [&](int value) { return value != kBlankMark && (value < 0 || value > cells); };
    if (row.size() == width && std::ranges::none_of(row.values, is_no_tile) && !repeats_a_number(span_of(seen))) {
      continue;
    }
    grid.damaged_line = row.line;
    break;
  }
  return grid;
}

}  // namespace slidestar::input
