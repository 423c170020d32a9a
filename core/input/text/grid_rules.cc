#include "core/input/text/grid_rules.h"

#include <bitset>

#include "core/text.h"

namespace slidestar::input {
namespace {

/// Whether the row stands by itself, or starts a named board.
bool starts_anew(const TextRow& row) { return row.role != Role::kNone || row.is_line; }

/// Whether row `i` follows a wider gap than lies between the other rows.
bool follows_wider_gap(TextRows rows, std::size_t i) {
  return rows.size() > 2 && rows[i].gap > rows[i == 1 ? 2 : 1].gap;
}

/// A grid may have an empty line anywhere, but stray rows above a gap take no rows from the grid below it.
int whole_height_within(TextRows rows, bool crosses_gaps) {
  if (rows.empty() || rows[0].is_line) return 0;
  Values values;
  std::bitset<kMostTiles + 1> seen;
  int highest = 0;
  int height = 0;
  for (std::size_t i = 0; i < rows.size() && rows[i].size() == rows[0].size(); ++i) {
    if (i > 0 && starts_anew(rows[i])) break;
    // If the second row is the one, the rows may simply be double-spaced, with no gap between the grids.
    const int fewest_below = i == 1 ? 3 : 2;
    if (i > 0 && follows_wider_gap(rows, i) &&
        (!crosses_gaps || whole_height_within(rows.subspan(i), false) >= fewest_below))
      break;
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
    if (cells >= kFewestTiles && highest <= cells && has_shape && is_whole(span_of(values)))
      height = static_cast<int>(i) + 1;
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
  if (rows[0].size() % 2 != 0 || half < 2 || half > kMaxSide || rows.size() < 2) return std::nullopt;
  if (square_side(rows[0].size()) != 0 && rows[0].is_whole()) return std::nullopt;  // Each line is a board.
  const std::vector<TextRow> left = columns_of(rows, 0, half);
  const std::vector<TextRow> right = columns_of(rows, half, half);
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
    const bool has_the_width = said.width == grid.width || said.height == grid.width;
    const bool is_count_and_side = may_have_count && header.size() == 2 && grid.width == grid.height && grid.width > 2;
    if (grid.height > 1 && has_the_width && (said.cells() == grid.cells() || is_count_and_side)) return grid;
    if (said.width == said.height && said.width > 1 && has_the_width) return said;  // The grid is damaged.
    if (const auto flat = grid.height <= 1 ? size_for_flat_row(said, rows[1]) : std::nullopt) return flat;
  }
  return std::nullopt;
}

bool remove_rulers(std::span<TextRow> rows) {
  const int width = rows[0].size();
  if (rows.size() < 3 || !counts_up(rows[0].span())) return false;
  const std::span<TextRow> below = rows.subspan(1);
  if (below[0].size() == width) return whole_height(rows) <= 1 && whole_height(below) > 1;
  if (below[0].size() != width + 1) return false;
  const std::vector<TextRow> grid = columns_of(below, 1, width);
  const int height = whole_height(grid);
  Values numbers;
  for (int i = 0; i < height; ++i) numbers.push_back(below[i].values[0]);
  if (!counts_up(span_of(numbers))) return false;
  std::copy_n(grid.begin(), height, below.begin());
  return true;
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
    if (row.size() == width && std::ranges::none_of(row.values, is_no_tile) && !repeats_a_number(span_of(seen)))
      continue;
    grid.damaged_line = row.line;
    break;
  }
  return grid;
}

}  // namespace slidestar::input
