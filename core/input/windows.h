// Finds the boards among the values of one line or field. A board is the longest stretch, or window, that is whole and
// has a shape. What is left are labels, an index and further columns.
#pragma once

#include "core/input/entries.h"

namespace slidestar::input {

struct Windows {
  int cells = 0;
  boost::container::small_vector<int, 2> starts{};  ///< Two that overlap are a doubt.

  [[nodiscard]] bool are_apart() const { return starts.size() > 1 && starts[1] >= starts[0] + cells; }
};

/// The first separator joins the tiles, and any other ends a row. Loose ones may only wrap a line, or be untidy.
inline Widths widths_in(std::string_view separators) {
  if (separators.size() < 3 || separators.find_first_not_of(separators[1], 1) == kNowhere) return {};
  Widths widths;
  int width = 1;
  bool is_loose = true;
  for (const char separator : separators.substr(1)) {
    separator == separators[1] ? void(++width) : widths.push_back(std::exchange(width, 1));
    is_loose &= separator == separators[1] || separator < kSemicolon;
  }
  widths.push_back(width);
  if (is_loose && (!is_regular(widths) || square_side(static_cast<int>(separators.size())) != 0)) widths.clear();
  return widths;
}

inline void narrow(Row& row, int start, int cells) {
  if (start > 0) row.values.erase(row.values.begin(), row.values.begin() + start), row.separators.erase(0, start);
  if (cells < row.size()) row.values.resize(cells), row.separators.resize(cells);
  row.widths = widths_in(row.separators);
}

/// For a row without a whole board: keeps the middle part between labels, and between the tabs of columns.
inline void drop_labels(Row& row) {
  if (row.size() < 2 || row.is_uniform()) return;
  const std::string ends{kLabel, row.separators[row.size() / 2] == kTab ? kLabel : kTab};
  const std::size_t label = row.separators.find_last_of(ends, row.size() / 2);
  const int start = label == kNowhere ? 0 : static_cast<int>(label);
  const auto end = std::min(row.separators.find_first_of(ends, start + 1), row.separators.size());
  narrow(row, start, static_cast<int>(end) - start);
}

/// Whether value `i` is joined to the one before it as the window's own tiles are.
inline bool is_joined(const Row& row, int i, int start, int cells) {
  const bool is_inner = i > 0 && i < row.size() && row.values[i] != kWord && row.values[i - 1] != kWord;
  return is_inner && is_one_of(row.separators[i], std::string_view(row.separators).substr(start + 1, cells - 1));
}

inline bool is_set_off(const Row& row, int start, int cells) {
  return !is_joined(row, start, start, cells) && !is_joined(row, start + cells, start, cells);
}

/// -1 if the window is no board. It is higher where the ends are set off, and where the blank is written.
inline int score_window(const Row& row, int start, int cells, std::optional<Size> size) {
  const Tiles tiles = row.tiles().subspan(start, cells);
  const std::string_view inner = std::string_view(row.separators).substr(start + 1, cells - 1);
  if (!is_whole(tiles) || (is_one_of(kLabel, inner) && !row.is_uniform())) return -1;
  const Widths widths = widths_in(std::string_view(row.separators).substr(start, cells));
  const bool stands_alone = is_set_off(row, start, cells) && inner.find_first_not_of(inner[0]) == kNowhere;
  const bool has_size = size ? size->cells() == cells : square_side(cells) != 0 || stands_alone;
  if (widths.empty() ? !has_size : !is_regular(widths)) return -1;
  // The other numbers may be the further tiles of a larger, damaged board, though none has 17 cells.
  const auto joins = [&](int i) { return is_joined(row, i, start, cells); };
  int others = 0;
  int further = 0;
  for (int i = 0; i < row.size(); ++i) {
    if ((i >= start && i < start + cells) || (!joins(i) && !joins(i + 1))) continue;
    if (++others; row.values[i] >= cells && row.values[i] < row.size() + (others > 1 ? 2 : 0)) ++further;
  }
  if (2 * further > others && (others > 1 || (!size && cells < 16))) return -1;
  if (contains(tiles, cells) && contains(row.tiles().subspan(1), 0)) return -1;
  const auto points = [&](int i) { return i > 0 && i < row.size() && !joins(i) ? 2 : 0; };
  return points(start) + points(start + cells) + (contains(tiles, cells) ? 0 : 1);
}

inline Windows find_windows(const Row& row, std::optional<Size> size) {
  // Two boards alone, or beside one more number, fill the line. Their side comes before them.
  const int half = row.size() / 2;
  const int lead = row.size() % 2;
  const auto is_board = [&](int start) { return half >= 4 && score_window(row, start, half, size) >= 0; };
  const bool may_lead = lead == 0 || row.values[0] == square_side(half) || !is_board(0) || !is_board(half);
  if (may_lead && is_board(lead) && is_board(lead + half)) return {half, {lead, lead + half}};
  std::vector<std::int64_t> sums{0};  // Few windows have the sum of a whole board.
  for (const int value : row.values) sums.push_back(sums.back() + std::max(value, 0));
  for (int cells = std::min(row.size(), kMostTiles); cells >= 4; --cells) {
    Windows found{cells};
    for (int start = 0, last_score = 0; start + cells <= row.size() && found.starts.size() < 8; ++start) {
      const std::int64_t excess = sums[start + cells] - sums[start] - cells * (cells - 1) / 2;
      const int score = excess == 0 || excess == cells || excess == -11 ? score_window(row, start, cells, size) : -1;
      const bool overlaps = !found.starts.empty() && found.starts.back() + cells > start;
      if (score < 0 || (overlaps && score < last_score)) continue;
      if (overlaps && score > last_score) found.starts.pop_back();
      found.starts.push_back(start);
      last_score = score;
    }
    const int others = std::max(row.size() - cells * static_cast<int>(found.starts.size()), 0);
    const bool is_by_chance = others * others > cells && (cells < 9 ? row.labelled : !size && row.is_uniform());
    if (!found.starts.empty()) return is_by_chance ? Windows{} : found;
  }
  return {};
}

/// Keeps the one window, or else names the doubt.
inline void narrow(Row& row, const Windows& windows) {
  if (windows.starts.empty()) return drop_labels(row);
  if (windows.starts.size() > 1) {
    row.fault = windows.are_apart() ? "the line holds two boards" : "a board starts at two places";
    row.remedy = fmt::format("{}choose with --column {} or --column {}", windows.are_apart() ? "give --pairs, or " : "",
                             row.column + windows.starts[0], row.column + windows.starts.back());
  }
  narrow(row, windows.starts[0], windows.cells);
}

/// An empty cell at one end is the blank of a board that has none and is one tile short.
inline void fill_edge_if_short(Row& row, std::optional<Size> size) {
  if (row.empty_before + row.empty_after == 0 || row.has_blank()) return;
  const int cells = find_windows(row, size).cells;
  const bool is_short = size ? cells + 1 == size->cells() : square_side(cells + 1) != 0 && row.is_uniform();
  if (cells == 0 || is_short) row.fill_edge(row.empty_before > row.empty_after);
}

/// The board in a field or a list, where every number among the tiles is a tile.
inline Row board_in(Row row) {
  fill_edge_if_short(row, std::nullopt);
  if (row.size() < 18 && row.is_uniform()) return row;
  const Windows found = row.size() < 4 || is_whole(row.tiles()) ? Windows{row.size(), {0}} : find_windows(row, {});
  narrow(row, found.starts.size() == 1 && !is_set_off(row, found.starts[0], found.cells) ? Windows{} : found);
  return row;
}

/// Reads the boards of one line. Like lines are read alike, so that a damaged board is not mended with its own index.
class LineBoards {
 public:
  /// `size` is what a header says. `next`, if known, is the following line, which may settle where the board starts.
  void add(Row&& row, std::optional<Size> size, const Row* next, Entries& entries) {
    const ReadOptions& options = entries.options;
    if (options.tiles_only && !options.pairs) return entries.add({.row = board_in(std::move(row)), .size = size});
    const std::optional<Size> known = entries.declared_size ? entries.declared_size : size;
    fill_edge_if_short(row, known);
    const Windows found = is_like_last(row) ? last_ : windows_of(row, known, next, entries.column_number > 0);
    const bool is_pair = found.starts.size() == 2 && found.are_apart();
    const bool is_new = found.starts.size() == 1 && !is_like_last(row);
    const bool is_single = is_new && is_whole(row.tiles().subspan(found.starts[0], found.cells));
    if (is_single && entries.column_number == 0 && !is_set_off(row, found.starts[0], found.cells)) {
      constexpr auto* kMessage = "of the {} numbers, {} from number {} on are the board (see --size and --column)";
      entries.notice(row.line, kMessage, row.size(), found.cells, found.starts[0] + 1);
    }
    if (is_single || is_pair) std::tie(last_, last_separators_) = std::tie(found, row.separators);
    last_index_ = row.values[0];
    Item item{.row = std::move(row), .size = size};
    const bool is_goal_first = item.is_goal();
    if (!is_pair || (!options.pairs && !is_goal_first && item.row.inner_role != Role::kGoal)) {
      narrow(item.row, found);
      return entries.add(std::move(item));
    }
    item.row.role = Role::kNone;
    const auto goal = std::make_shared<Item>(item);
    narrow(goal->row, found.starts[is_goal_first ? 0 : 1], found.cells);
    narrow(item.row, found.starts[is_goal_first ? 1 : 0], found.cells);
    item.goal = goal;
    entries.add(std::move(item));
  }

  /// Whether the last good line had as many numbers, and the same separators between them.
  [[nodiscard]] bool is_like_last(const Row& row) const { return row.separators == last_separators_; }

 private:
  Windows windows_of(const Row& row, std::optional<Size> size, const Row* next, bool has_column) const {
    const int more = row.size() - static_cast<int>(last_separators_.size());
    const bool counts_on = last_.cells > 0 && last_.starts[0] > 0 && row.values[0] == std::int64_t{last_index_} + 1;
    if (counts_on && more == -1 && row.is_uniform()) return {last_.cells - 1, {last_.starts[0]}};
    // Among bare boards, one tile too many is damage.
    if (more == 1 && last_.cells + 1 == row.size() && std::ranges::max(row.tiles()) < last_.cells) return {};
    Windows found = find_windows(row, size);
    if (has_column && (size || found.cells > 0)) return {std::min(size ? size->cells() : found.cells, row.size()), {0}};
    if (counts_on && more == 1 && found.cells == last_.cells) return last_;
    if (found.starts.size() == 1 || next == nullptr || next->separators != row.separators) return found;
    Windows other = find_windows(*next, size);
    return other.starts.size() == 1 && other.cells < row.size() && 2 * other.cells > row.size() ? other : found;
  }

  Windows last_;
  std::string last_separators_;
  int last_index_ = 0;  ///< The first number of the last line.
};

}  // namespace slidestar::input
