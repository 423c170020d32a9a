#include "core/input/text/windows.h"

#include <fmt/format.h>

#include <bitset>
#include <cmath>

#include "core/text/scanning.h"

namespace slidestar::input {
namespace {

ValueSpan values_in(const Row& row, Window window) { return row.span().subspan(window.start, window.cells); }

/// Those before each of its values.
std::string_view separators_in(const Row& row, Window window) {
  return std::string_view(row.separators).substr(window.start, window.cells);
}

bool may_be_tile(int value) { return is_number(value) || value == kBlankMark || value == kOpenCell; }

/// Whether cell `i` is joined to the one before it as the window's own tiles are.
bool is_joined(const Row& row, int i, Window window) {
  if (i <= 0 || i >= row.size()) return false;
  const int outer = row.values[i <= window.start ? i - 1 : i];
  return may_be_tile(outer) && is_one_of(row.separators[i], separators_in(row, window).substr(1));
}

bool has_written_blank(const Row& row, Window window) { return contains(values_in(row, window), 0); }

/// Marked rows give a shape, and so does a size or a square count. A window that is set off gets a message that asks
/// for its size.
bool has_shape(const Row& row, Window window, std::optional<Size> size) {
  const std::string_view inner = separators_in(row, window).substr(1);
  if (is_one_of(kLabel, inner) && !row.is_uniform()) return false;
  if (const Widths widths = widths_in(separators_in(row, window)); !widths.empty()) return is_regular(widths);
  if (size) return size->cells() == window.cells;
  return square_side(window.cells) != 0 || (is_set_off(row, window) && inner.find_first_not_of(inner[0]) == kNowhere);
}

/// Whether the numbers that are joined to the window look like the further tiles of a larger, damaged board.
bool is_part_of_larger_board(const Row& row, Window window, bool is_size_known) {
  int others = 0;
  int further_tiles = 0;
  const int highest = row.size() + 1;  // Of a board that has lost a tile, and writes its blank as the highest.
  for (int i = 0; i < row.size(); ++i) {
    const bool is_inside = i >= window.start && i < window.end();
    if (is_inside || !is_joined(row, i < window.start ? i + 1 : i, window)) continue;
    ++others;
    const int value = row.values[i];
    const bool is_next_tile = value >= window.cells && value <= highest;
    if (is_next_tile || (value == kOpenCell && !has_written_blank(row, window))) ++further_tiles;
  }
  if (others != 1) return 2 * further_tiles > others;
  // One further tile makes a board of ten cells, but none of 17 or 26.
  return !is_size_known && window.cells < 16 && further_tiles == 1 && contains(row.values, window.cells);
}

/// A window needs no written blank, unless the line has one. Its first number may be an index of 0.
bool leaves_out_the_blank(const Row& row, Window window) {
  const ValueSpan values = values_in(row, window);
  return std::ranges::all_of(values, is_number) && !contains(values, 0) && contains(row.span().subspan(1), 0);
}

bool is_board(const Row& row, Window window, std::optional<Size> size) {
  return is_whole(values_in(row, window)) && has_shape(row, window, size) && !leaves_out_the_blank(row, window) &&
         !is_part_of_larger_board(row, window, size.has_value());
}

/// Of two windows that overlap, the better is set off at more ends, or else has its blank written as 0.
std::pair<int, bool> merit_of(const Row& row, Window window) {
  const auto is_marked_end = [&](int i) { return i > 0 && i < row.size() && !is_joined(row, i, window); };
  return {(is_marked_end(window.start) ? 1 : 0) + (is_marked_end(window.end()) ? 1 : 0),
          has_written_blank(row, window)};
}

/// Two boards alone, or beside one more number, fill the line. Their side comes before them.
Windows find_pair(const Row& row, std::optional<Size> size) {
  const int half = row.size() / 2;
  if (half < kFewestTiles) return {};
  const auto fits_from = [&](int start) {
    const auto is_half = [&](Window one) { return is_whole(values_in(row, one)) && has_shape(row, one, size); };
    return is_half({start, half}) && is_half({start + half, half});
  };
  const int spare = row.size() % 2;
  const bool may_lead = spare == 0 || row.values[0] == square_side(half) || !fits_from(0);
  return may_lead && fits_from(spare) ? Windows{{spare, half}, {spare + half, half}} : Windows{};
}

/// The longest board that starts there. Only a stretch without a repeat or a number beyond its length is tried.
std::optional<Window> longest_board_from(const Row& row, int start, std::optional<Size> size) {
  std::optional<Window> longest;
  std::bitset<kMostTiles + 1> seen;
  int highest = 0;
  for (Window window{start, 1}; window.end() <= row.size() && window.cells <= kMostTiles; ++window.cells) {
    if (const int value = row.values[window.end() - 1]; is_number(value)) {
      if (value < 0 || value > kMostTiles || seen[value]) break;
      seen.set(value);
      highest = std::max(highest, value);
    }
    if (window.cells >= kFewestTiles && highest <= window.cells && is_board(row, window, size)) longest = window;
  }
  return longest;
}

/// Among many other numbers, or a few among words, some make a board by chance. An index and further columns are no
/// more numbers than a row of the board has.
bool may_be_chance(const Row& row, const Windows& windows, bool is_size_known) {
  const int cells = windows[0].cells;
  const int others = std::max(row.size() - cells * static_cast<int>(windows.size()), 0);
  return others > std::sqrt(cells) && (cells < kUsualTiles ? row.has_words : !is_size_known && row.is_uniform());
}

/// In a field, anything else beside the window is the damaged rest of the board.
bool leaves_out_only_labels(const Row& row, const Windows& windows) {
  if (row.has_open_cells() || contains(row.values, kJunk)) return false;
  return is_pair(windows) || (windows.size() == 1 && windows[0].cells >= kUsualTiles && is_set_off(row, windows[0]));
}

/// Whether all its tiles make a partial goal or a board with identical tiles. A part of those may be whole.
bool is_board_of_goal_set(Row row, std::optional<Size> size) {
  const auto has_rows = [&] {
    const Widths widths = widths_in(row.separators);
    return widths.size() > 1 && is_regular(widths);
  };
  if (row.has_open_cells() && has_rows()) return true;
  drop_labels(row);
  const bool has_board_length = row.is_uniform() && (size ? size->cells() == row.size() : square_side(row.size()) != 0);
  return row.has_identical_tiles() && (has_board_length || has_rows());
}

}  // namespace

Windows find_windows(const Row& row, std::optional<Size> size) {
  if (is_board_of_goal_set(row, size)) return {};
  if (Windows pair = find_pair(row, size); !pair.empty()) return pair;
  Windows best;
  for (int start = 0; start + kFewestTiles <= row.size(); ++start) {
    const std::optional<Window> window = longest_board_from(row, start, size);
    if (!window || (!best.empty() && window->cells < best[0].cells)) continue;
    if (!best.empty() && window->cells > best[0].cells) best.clear();
    const bool overlaps = !best.empty() && best.back().end() > start;
    if (overlaps && merit_of(row, *window) < merit_of(row, best.back())) continue;
    if (overlaps && merit_of(row, *window) > merit_of(row, best.back())) best.pop_back();
    best.push_back(*window);
  }
  return best.empty() || may_be_chance(row, best, size.has_value()) ? Windows{} : best;
}

bool is_set_off_in_front(const Row& row, Window window) { return !is_joined(row, window.start, window); }

bool is_set_off(const Row& row, Window window) {
  return is_set_off_in_front(row, window) && !is_joined(row, window.end(), window);
}

void drop_labels(Row& row) {
  if (row.is_uniform()) return;
  const int middle = row.size() / 2;
  std::string ends{kLabel};
  if (row.separators[middle] != kTab) ends.push_back(kTab);
  const std::size_t label = row.separators.find_last_of(ends, middle);
  const int start = label == kNowhere ? 0 : static_cast<int>(label);
  const int end = static_cast<int>(std::min(row.separators.find_first_of(ends, start + 1), row.separators.size()));
  row.narrow(start, end - start);
}

void fill_empty_edge(Row& row, std::optional<Size> size) {
  if (row.empty_before + row.empty_after == 0 || row.has_blank()) return;
  const Windows found = find_windows(row, size);
  const int cells = found.empty() ? 0 : found[0].cells;
  const bool is_one_short = size ? cells + 1 == size->cells() : square_side(cells + 1) != 0 && row.is_uniform();
  if (found.empty() || is_one_short) row.insert_blank(row.empty_before > row.empty_after ? 0 : row.size());
}

Item item_in(Row row, const Windows& windows) {
  Item item{.row = std::move(row)};
  if (windows.size() > 1) {
    item.fault = is_pair(windows) ? "the line holds two boards" : "a board starts at two places";
    item.remedy = fmt::format("{}choose with --column {} or --column {}", is_pair(windows) ? "give --pairs, or " : "",
                              item.row.column + windows.front().start, item.row.column + windows.back().start);
  }
  if (windows.empty()) {
    drop_labels(item.row);
  } else {
    item.row.narrow(windows[0].start, windows[0].cells);
  }
  return item;
}

Item item_in_field(Row row) {
  fill_empty_edge(row, std::nullopt);
  if (row.size() < kFewestTiles || (row.is_whole() && is_regular(widths_in(row.separators)))) {
    row.narrow(0, row.size());
    return {.row = std::move(row)};
  }
  Windows windows = find_windows(row, std::nullopt);
  if (!leaves_out_only_labels(row, windows)) windows.clear();
  return item_in(std::move(row), windows);
}

}  // namespace slidestar::input
