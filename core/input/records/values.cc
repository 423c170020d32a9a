#include "core/input/records/values.h"

#include <fmt/format.h>

#include "core/goal_names.h"
#include "core/input/markup.h"
#include "core/input/text/windows.h"
#include "core/text/printable.h"

namespace slidestar::input {
namespace {

/// Among a few elements, "812" is a row of three tiles. Among many it is one tile.
bool is_cell(const Node& element, std::size_t elements) {
  if (!element.key.text.empty() || !element.children.empty()) return false;
  const std::string_view text = trimmed(element.text);
  if (element.is_list()) return text.empty();
  if (!has_digit(text)) return !text.starts_with("? ");
  constexpr std::size_t kLongestTile = 5;  // "255.0"
  return text.find_first_of(" ,/") == kNowhere && text.size() <= (elements > kFewestTiles ? kLongestTile : 2);
}

Row row_in(const Node& node) {
  std::string storage;
  if (node.children.empty()) return scan_row(plain_text(trimmed(node.text), storage), node.line);
  Row row{.line = node.line};
  for (const Node& cell : node.children) row.add(trimmed(plain_text(cell.text, storage)), kComma);
  return row;
}

bool is_nan(const Node& node) { return !node.is_list() && (node.is_null() || trimmed(node.text).empty()); }

/// A count, a time or a flag. Eight digits may be a board that has lost its leading 0.
bool is_plain_fact(const Node& node) {
  if (node.is_list()) return false;
  const std::string_view text = trimmed(node.text);
  const bool is_number = text.find_first_not_of("-0123456789.") == kNowhere && std::ranges::count(text, '.') <= 1 &&
                         text.find('-', 1) == kNowhere;
  if (is_number) return std::ssize(text) < kUsualTiles - 1 || is_one_of('.', text);
  return is_among(text, {"true", "false", "True", "False", "TRUE", "FALSE", "None", "NaN", "nan"});
}

std::optional<Find> find_goal(const Node& node, bool is_due) {
  if (is_nan(node) || is_plain_fact(node)) return std::nullopt;
  Find goal{{.row = {.line = node.line}, .known_goal = node.is_list() ? std::nullopt : goal_named(node.text)}};
  if (!goal.known_goal) goal = {item_in_field(row_in(node))};
  goal.role = Role::kGoal;
  if (goal.known_goal || goal.row.resembles_board() || (goal.row.size() > 1 && goal.row.is_whole()) ||
      goal.row.has_open_cells() || (is_due && goal.row.has_identical_tiles())) {
    return goal;
  }
  const bool is_type = node.is_list() && goal.row.size() == 0;  // As in "goal: List[int] = ...".
  if (!is_due || is_type) return std::nullopt;
  goal.fault = fmt::format("{} is not last, first, snail, row, fringe or a board", quote(node.as_text()));
  goal.remedy = "mend it, or give --goal";
  return goal;
}

std::optional<Find> find_board(const Node& node, Expectation expected) {
  const bool has_no_digit = node.children.empty() && !has_digit(node.text);
  if (!expected.is_due && (has_no_digit || is_plain_fact(node))) return std::nullopt;
  Find board{item_in_field(is_nan(node) ? Row{.line = node.line} : row_in(node))};
  const Row& row = board.row;
  // Many a large number has nearly all digits, and many a remark or cell of a table a few small numbers.
  const bool is_short = row.size() < kUsualTiles - 1 && !row.has_open_cells();
  const bool may_be_chance = node.is_bare_value() ? is_short || row.is_joined_by(kJoined) : is_short && row.has_words;
  if (may_be_chance && !row.is_whole()) board.rank = Rank::kDoubtful;
  if (row.resembles_board()) return board;

  const bool has_tiles = row.size() > 1 && !row.has_words && !row.is_joined_by(kJoined);
  if (!expected.is_due && !(has_tiles && names_start(expected.role))) return std::nullopt;
  const bool is_no_board = row.size() < 2 && node.text != "0";  // That is the 1x1 board.
  if (!expected.is_due || is_no_board) board.rank = Rank::kDoubtful;
  if (is_no_board && !is_nan(node) && node.as_text() != "[]") {
    board.fault = fmt::format("{} is not a board", quote(node.as_text()));
  }
  return board;
}

}  // namespace

bool is_flat(const Node& node) {
  const auto is_single_cell = [&](const Node& element) { return is_cell(element, node.children.size()); };
  // ["first", "snail"] is a list of goals.
  const auto may_be_tile = [](const Node& element) { return has_digit(element.text) || element.text.size() == 1; };
  return node.children.empty() ||
         (std::ranges::all_of(node.children, is_single_cell) && std::ranges::any_of(node.children, may_be_tile));
}

std::optional<std::string> cells_as_line(const Node& list) {
  if (!is_flat(list)) return std::nullopt;
  std::string line = list.text;
  for (const Node& cell : list.children) {
    const std::string_view text = trimmed(cell.text);
    if (value_of(text) == kJunk) return std::nullopt;
    line.append(line.empty() ? "" : ",").append(text.empty() || text == "#" ? "_" : text);
  }
  return '[' + line + ']';
}

std::optional<Find> find_in_flat(const Node& node, Expectation expected) {
  return expected.role == Role::kGoal ? find_goal(node, expected.is_due) : find_board(node, expected);
}

std::optional<Find> stack_rows(const Node& list) {
  // Twice the height of the largest board, so that one which is too large gets that message.
  if (list.is_partial || list.children.size() > 2 * kMaxSide || !std::ranges::all_of(list.children, is_flat)) return {};
  Find grid;
  Row above;
  int repeats = 0;
  bool has_board = false;
  bool has_whole_board = false;
  for (const Node& child : list.children) {
    Row row = row_in(child);
    const bool is_label = child.is_bare_value() || (!child.is_list() && (row.size() < 2 || row.has_words));
    if (row.size() == 0 || is_label) continue;
    if (!widths_in(row.separators).empty() && row.resembles_board()) return std::nullopt;
    if (above.size() > 0 && !is_continued_by(above.span(), row.span())) ++repeats;
    has_board |= row.resembles_board();
    has_whole_board |= row.size() >= kUsualTiles && row.is_whole();
    grid.row.stack(row);
    above = std::move(row);
  }
  const int height = static_cast<int>(grid.row.widths.size());
  const bool may_repeat = !has_whole_board && grid.row.has_identical_tiles();
  if (height < 2 || (has_board && 2 * repeats >= height - 1 && !may_repeat)) return std::nullopt;
  return grid;
}

}  // namespace slidestar::input
