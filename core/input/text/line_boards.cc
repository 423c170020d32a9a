#include "core/input/text/line_boards.h"

#include "core/input/refusal.h"
#include "core/text/scanning.h"

namespace slidestar::input {
namespace {

/// One window, with a shape that needs no flag.
bool is_sure(const Row& row, const Windows& windows, std::optional<Size> size) {
  if (windows.size() != 1) return false;
  const auto [start, cells] = windows[0];
  return size || square_side(cells) != 0 || !widths_in(std::string_view(row.separators).substr(start, cells)).empty();
}

/// Where one of the next lines of the same layout has its board.
Windows windows_in_like_lines(const Row& row, std::optional<Size> size, TextRows following) {
  constexpr std::size_t kMostAsked = 8;  // Few lines in a row are damaged or in doubt.
  for (const Row& next : following.first(std::min(following.size(), kMostAsked))) {
    if (next.separators != row.separators) break;
    const Windows found = find_windows(next, size);
    if (is_sure(next, found, size)) return 2 * found[0].cells > row.size() ? found : Windows{};
  }
  return {};
}

/// Whether the cell just before or after the window could be one of its tiles again.
bool is_beside_a_tile(const Row& row, Window window) {
  const int beside = row.values[is_set_off_in_front(row, window) ? window.end() : window.start - 1];
  return beside == kBlankMark || (beside >= 0 && beside < window.cells);
}

}  // namespace

Item pair_of(Item first, Item second, const TextRow& row, const ReadOptions& options) {
  if (row.order == PairOrder::kGoalFirst) std::swap(first, second);
  if (row.order != PairOrder::kUnnamed || options.pairs) {
    first.goal = std::make_shared<Item>(std::move(second));
  } else {
    first.fault = "two boards stand side by side";
    first.remedy = "give --pairs if the second is the goal, and else put one below the other";
  }
  return first;
}

LineBoards::Layout::Layout(const Row& row, Windows found)
    : separators(row.separators),
      windows(std::move(found)),
      has_joined_index(!windows.empty() && !is_set_off_in_front(row, windows[0])) {}

void LineBoards::add(TextRow&& row, std::optional<Size> header, TextRows following) {
  const std::optional<Size> declared = questions_.precedent().declared_size;
  const std::optional<Size> size = declared ? declared : header ? header : questions_.size_with_identical_tiles();
  fill_empty_edge(row, size);
  const bool is_usual = is_like_usual(row);
  const Windows windows = is_usual ? usual_.windows : windows_of(row, size, following);
  const std::string oddity = !is_usual && windows.size() == 1 ? oddity_of(row, windows[0], size, following) : "";
  const bool is_sound = !is_usual && (oddity.empty() || usual_.windows.empty()) &&
                        (is_pair(windows) || is_sure(row, windows, size)) &&
                        is_whole(row.span().subspan(windows[0].start, windows[0].cells));
  if (is_sound) usual_ = Layout(row, windows);
  last_count_ = row.size();

  Item item = item_of(std::move(row), windows);
  item.size = header;
  if (!oddity.empty()) {
    item.fault = oddity;
    item.remedy = "if not, choose with --column N, where the board starts at the Nth item";
  }
  questions_.add(std::move(item));
}

std::optional<Window> LineBoards::usual_window() const {
  return usual_.windows.size() == 1 ? std::optional(usual_.windows[0]) : std::nullopt;
}

Windows LineBoards::windows_of(const Row& row, std::optional<Size> size, TextRows following) const {
  Windows found = find_windows(row, size);
  if (options_.column_number() > 0 && (size || !found.empty())) {
    return {{0, std::min(size ? size->cells() : found[0].cells, row.size())}};
  }
  if (is_sure(row, found, size) || is_pair(found)) return found;
  if (Windows alike = windows_in_like_lines(row, size, following); !alike.empty()) return alike;
  return found;
}

// A line is odd if it has one cell more or fewer than the lines on both sides of it.
std::string LineBoards::oddity_of(const Row& row, Window window, std::optional<Size> size, TextRows following) const {
  const bool is_like_a_neighbour =
      row.size() == last_count_ || (!following.empty() && row.size() == following[0].size());
  if (is_like_a_neighbour || options_.column_number() > 0) return {};
  const Layout usual = layout_to_judge_by(row, size, following);
  const auto more = row.size() - std::ssize(usual.separators);
  if (more == 1 && !is_set_off(row, window) && is_beside_a_tile(row, window)) {
    return "the line has one number more than its neighbours, so a tile may be doubled";
  }
  if (more == -1 && usual.has_joined_index && window.start < usual.windows[0].start) {
    return "the line has one number fewer than its neighbours, so its index may stand in for a lost tile";
  }
  return {};
}

// The first line is judged by the second, unless the third, or an index that counts on, speaks against that.
LineBoards::Layout LineBoards::layout_to_judge_by(const Row& row, std::optional<Size> size, TextRows following) const {
  if (!usual_.windows.empty() || following.empty()) return usual_;
  const Row& next = following[0];
  const bool is_next_odd =
      following.size() > 1 ? following[1].size() != next.size() : next.values[0] == row.values[0] + 1;
  return is_next_odd ? usual_ : Layout(next, find_windows(next, size));
}

Item LineBoards::item_of(TextRow&& row, const Windows& windows) const {
  const bool expects_two = options_.pairs || row.order != PairOrder::kUnnamed;
  if (expects_two && is_pair(windows)) {
    return pair_of(item_in(row, {windows[0]}), item_in(row, {windows[1]}), row, options_);
  }
  if (expects_two && row.has_open_cells() && repeats_a_number(row.span()) && (options_.pairs || !windows.empty())) {
    throw Refusal(row.line, "a goal with ? needs a line of its own, and names no tile twice");
  }
  // The cells that are left over would be nearly a board.
  const bool has_damaged_partner = options_.pairs && windows.size() == 1 && row.size() >= 2 * windows[0].cells - 1;
  const bool is_all_goal = row.role == Role::kGoal ? row.has_open_cells() || row.has_identical_tiles()
                                                   : row.has_open_cells() && options_.pairs;
  const bool is_all_tiles = is_all_goal || options_.is_argument();
  Row& cells = row;
  Item item = is_all_tiles ? item_in_field(std::move(cells)) : item_in(std::move(cells), windows);
  item.role = row.role;
  item.label = std::move(row.label);
  if (has_damaged_partner) {
    item.fault = "one of the two boards on this line is damaged";
    item.goal = std::make_shared<Item>();  // It must not wait for the next line.
  }
  return item;
}

}  // namespace slidestar::input
