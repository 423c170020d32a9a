// Finds the boards and goals in a value of JSON, of a program's literal or of a row of CSV.
#pragma once

#include "core/goal_names.h"
#include "core/input/open_cells.h"

namespace slidestar::input {

struct Node {
  std::string key{};   ///< Empty for an element of a list.
  std::string text{};  ///< Of a value, or the short values of a list that follow its last child.
  std::vector<Node> children{};
  std::string name{};  ///< The key as a plain name, once it is needed.
  Role role = Role::kNone;
  std::uint64_t line = 0;
  std::size_t bytes = 0;        ///< That its children take.
  char opener = 0;              ///< The bracket or quote that it stands in, if any.
  bool is_chosen = false;       ///< This field holds the board, whatever its name and its content.
  bool is_torn = false;         ///< Its bracket was never closed.
  bool is_setting = false;      ///< It gives the boards beside it a goal, a size or a field to keep.
  bool has_boards = false;      ///< Set by items_of(), as is_setting is.
  bool is_partly_read = false;  ///< Some of its boards could not wait for its end, and are answered.

  [[nodiscard]] bool is_list() const { return is_one_of(opener, "[{("); }
  [[nodiscard]] bool is_null() const { return opener == 0 && text == "null"; }
  [[nodiscard]] bool is_element() const { return key.empty(); }

  [[nodiscard]] Row row(bool may_be_open = false) const {
    std::string storage;
    const std::string_view ascii = in_ascii(is_list() ? trimmed(text, " \t\n,") : text, storage);
    std::optional<Row> open = scan_open_row(ascii, line, may_be_open);
    return open ? *std::move(open) : board_in(scan_row(ascii, line));
  }

  [[nodiscard]] std::string as_text() const {
    std::string all = children.empty() ? text : "";
    for (const Node& child : children) all += (all.empty() ? "" : ", ") + child.as_text();
    if (const auto rest = trimmed(text, " \t\n,"); !children.empty() && !rest.empty()) (all += ", ") += rest;
    return is_list() ? '[' + all + ']' : all;
  }

  /// The field of that name, here or in an inner record without boards.
  const Node* find(const std::string& wanted) {
    const Node* found = nullptr;
    for (Node& field : children) {
      const bool is_named = plain_name(field.key) == wanted && !field.is_null();
      const Node* const match = is_named ? &field : field.has_boards ? nullptr : field.find(wanted);
      field.is_setting |= match != nullptr;
      if (is_named || found == nullptr) found = match;
    }
    return found;
  }
};

/// A record's boards of the highest rank are read, and any others get a notice. A kDoubtful one has only its name.
enum Rank { kOutsideRecords, kDoubtful, kUnnamed, kNamed, kNamedStart, kNamedBoard, kChosen };

/// What the fields of a record hold.
struct Contents {
  Items boards;
  Items goals;
  Size size;
  Metric metric = Metric::kSingle;
  std::string error;
  bool has_index = false;
  bool is_result = false;
  bool is_own_result = false;  ///< It has a field that only this program writes.

  /// Whether that is all there is to the field.
  bool take_fact(std::string_view name, std::string_view text) {
    const auto is = [&](auto... names) { return ((name == names) || ...); };
    const auto side = [](auto digits) { return std::clamp(number_in(digits).value_or(0), 0, kMostTiles); };
    has_index |= is("index", "id");
    is_result |= is("status", "moves") && !text.empty() && text != "null";
    is_own_result |= is("lowerbound", "linearconflict", "generated", "solves");
    if (is("width", "cols", "columns", "w") && side(text) <= kMaxSide) size.width = side(text);
    if (is("height", "rows", "h") && side(text) <= kMaxSide) size.height = side(text);
    const std::size_t cross = is("size") ? text.find_first_of("xX") : kNowhere;
    if (cross != kNowhere) size = {side(text.substr(0, cross)), side(text.substr(cross + 1))};
    if (is("metric") && absl::AsciiStrToLower(std::string(text)) == "multi") metric = Metric::kMulti;
    if (is("error") && text != "null") error = text.substr(0, 300);
    return is("index", "id", "error", "status", "moves", "solutions");
  }
};

inline bool is_goal_word(std::string_view text) { return goal_named(text) || role_of(text, true) == Role::kGoal; }

/// The boards and goals in the node, in their order. `is_due`: its name or its neighbours promise one, so anything else
/// is an error. Throws Refusal.
inline Items items_of(Node& node, Role role, bool is_due, Entries& entries);

inline Items items_of_value(const Node& node, Role role, bool is_due, Entries& entries) {
  std::string storage;
  const std::string_view text = node.text == "null" ? "" : trimmed(in_ascii(node.text, storage));
  const bool is_goal = role == Role::kGoal;
  if (node.is_torn || (text.size() < 4 && (is_goal ? text.empty() || number_in(text) : !is_due))) return {};
  const bool is_word = !text.empty() && text.size() <= 16 && absl::ascii_isalpha(text[0]);
  Items items(1);
  Row& row = items[0].row =
      text.empty() ? Row{.line = node.line} : node.row(may_be_goal(role) || entries.options.pairs);
  items[0].named_goal = is_word ? goal_named(text) : std::nullopt;
  row.role = is_goal ? role : Role::kNone;
  const bool is_number = row.size() < (is_due ? 4 : 8) && row.is_joined_by(kJoined);
  if ((row.resembles_board() && !is_number) || (is_goal && items[0].named_goal)) return items;

  const bool has_tiles = row.size() > 1 && !row.labelled && !is_number;
  if (is_goal ? !is_due && has_tiles : is_word && is_goal_word(text)) entries.notice(node.line, Entries::kNoGoal);
  if (!is_due && (!has_tiles || role < Role::kBoard || is_goal)) return {};
  if (!is_due || (row.size() < 2 && text != "0")) items[0].rank = kDoubtful;
  const char* const due = is_goal ? "last, first, snail or a board" : "a board";
  if (row.size() < 2 && text != "0" && !text.empty()) row.fault = fmt::format("{} is not {}", quote(text), due);
  return items;
}

/// Inner lists and strings are the rows of one board if they share no tiles, and else a board each.
inline Items items_of_list(Node& list, Role role, bool is_due, Entries& entries) {
  std::vector<Row> rows;
  std::size_t repeats = 0;
  bool are_rows = list.children.size() <= 2 * kMaxSide;
  for (const Node& child : list.children) {
    if (are_rows &= child.children.empty(); !are_rows) break;
    Row row = child.row(/*may_be_open=*/true);
    if (child.is_list() ? row.size() == 0 : row.size() < 2 || row.labelled) continue;
    are_rows &= row.widths.empty();
    if (!rows.empty() && !is_continued_by(rows.back().tiles(), row.tiles())) ++repeats;
    rows.push_back(std::move(row));
  }
  are_rows &= rows.size() > 1 && (2 * repeats < rows.size() - 1 || none_of(rows, &Row::resembles_board));
  Items items;
  if (are_rows) {
    Row& grid = items.emplace_back(Item{.row = stacked(rows)}).row;
    grid.role = role == Role::kGoal ? role : Role::kNone;
    if (list.is_torn || !(is_due || role >= Role::kBoard || grid.resembles_board() || grid.is_board())) items.clear();
  }
  for (std::size_t i = 0; i < list.children.size() && !are_rows && !(list.is_torn && rows.size() == 1); ++i) {
    const bool is_child_due = role == Role::kGoal ? is_due : !items.empty() && list.children[i].is_list();
    for (Item& item : items_of(list.children[i], role, is_child_due, entries)) {
      if (list.children.size() > 1 || !trimmed(list.text, " \t\n,").empty()) item.tag = std::to_string(i);
      items.push_back(std::move(item));
    }
  }
  return items;
}

inline void report_unused(const Item& item, Entries& entries) {
  constexpr auto* kMessage = "the board in {0} is not used: --column {0} reads it, and --pairs takes it as the goal";
  if (item.row.is_board() || item.row.is_open) entries.notice(item.row.line, kMessage, quote(item.key));
}

inline void read_field(Node& field, Role outer, bool is_due, Contents& all, Entries& entries) {
  const std::string_view name = field.name;
  const Role role = field.is_chosen ? Role::kBoard : outer == Role::kGoal ? outer : field.role;
  const std::string_view number = name.substr(name.find_last_not_of("0123456789") + 1);
  int rank = role == Role::kStart ? kNamedStart : role == Role::kBoard && number.empty() ? kNamed : kUnnamed;
  rank = field.is_chosen ? kChosen : name == "board" ? kNamedBoard : rank;
  const bool is_goal_due =
      role == Role::kGoal && (field.is_setting || (name.starts_with("goal") && role_of(field.key, true) == role));
  // pandas writes a column as a record whose keys are numbers.
  Items items = items_of(field, role, rank >= kNamedBoard || is_goal_due || (is_due && number_in(name)), entries);
  for (Item& item : items) {
    // "one_move" may be the name of a board, but a list of moves or of the boards along a path is no question.
    const bool is_answer = role == Role::kAnswer ? !item.is_result : role == Role::kMaybeGoal && item.key.empty();
    if (item.key.empty() && !item.is_goal() && (role == Role::kStart || role == Role::kMaybeGoal)) item.row.role = role;
    if (item.key.empty()) item.key = field.key;
    if (item.tag.empty())
      item.tag = field.role == Role::kNone && (!item.is_goal() || outer == Role::kGoal) ? field.key : number;
    if (rank == kChosen || (item.rank != kChosen && item.rank != kDoubtful)) item.rank = rank;
    const bool is_unused = is_answer && (items.size() > 1 || !item.row.is_board());
    is_unused ? report_unused(item, entries) : (item.is_goal() ? all.goals : all.boards).push_back(std::move(item));
  }
}

inline void give_goal(Item& board, const Contents& all, Entries& entries) {
  auto goal = std::ranges::find(all.goals, board.tag, &Item::tag);
  if (all.goals.size() == 1 && (all.boards.size() == 1 || all.goals[0].tag.empty())) goal = all.goals.begin();
  if (goal == all.goals.end()) return entries.notice(board.row.line, "none of the goals here is for this board");
  const Item& last = all.goals.back();
  const bool differs = last.named_goal != goal->named_goal || last.row.values != goal->row.values;
  if (last.tag == goal->tag && differs) board.row.fault = "the record has two different goals";
  board.goal = std::make_shared<Item>(*goal);
}

/// For --keep. A column has a value for each board: by key, or by place if both lists are whole and equally long.
inline void keep(const Node& field, std::size_t slot, const Node& record, Items& boards) {
  const bool is_column = field.opener == '[' || (!field.children.empty() && number_in(field.children[0].key));
  const int count = field.opener == '[' && !record.is_partly_read ? number_in(boards.back().tag).value_or(-1) + 1 : 0;
  std::vector<std::string> values = absl::StrSplit(count > 0 ? field.text : "", ',', absl::SkipWhitespace());
  if (count > 0) std::ranges::transform(field.children, std::inserter(values, values.begin()), &Node::as_text);
  for (Item& board : boards) {
    const auto own = std::ranges::find(field.children, board.tag, &Node::key);
    const Node& value = board.tag.empty() || own == field.children.end() ? field : *own;
    const int place = is_column && &value == &field ? number_in(board.tag).value_or(-1) : -1;
    if (board.kept[slot] || value.is_null() || place >= (count == std::ssize(values) ? count : 0)) continue;
    board.kept[slot] = place < 0 ? value.as_text() : std::string(trimmed(values[place]));
  }
}

inline Items items_of_record(Node& record, Role role, bool is_due, Entries& entries) {
  const ReadOptions& options = entries.options;
  Contents all;
  bool has_start = false;
  auto& [boards, goals, size, metric, error, has_index, is_result, is_own_result] = all;
  for (Node& field : record.children) {
    if (field.name.empty()) field.name = plain_name(field.key), field.role = role_of(field.key);
    const std::string& name = field.name;
    const std::pair before(goals.size(), size);
    field.is_chosen |= !options.column.empty() && name == plain_name(options.column);
    const bool is_fact = !field.is_chosen && field.children.empty() && all.take_fact(name, trimmed(field.text));
    if (!is_fact) read_field(field, role, is_due, all, entries);
    has_start |= field.role == Role::kStart && (record.opener == 0 || field.text == "null");  // JSON may have a time.
    const bool is_new = before != std::pair(goals.size(), size) && !std::exchange(field.is_setting, true);
    const bool matters = goals.size() > before.first || (size.cells() > 0 && size.width != size.height);
    const bool is_late = record.is_partly_read && (goals.size() > 1 || (is_new && matters));
    if (is_late) throw Refusal(field.line, "so long a list needs its one goal before it, or a record for each board");
  }

  is_due = (has_index && (is_due || is_result)) || has_start;
  if (boards.empty() && is_due) boards.push_back({.row = {.line = record.line}, .rank = kNamedStart});
  if (boards.empty() && !record.is_partly_read) return std::move(goals);
  if (boards.empty() || (record.is_torn && boards.size() == 1 && !record.is_partly_read)) return {};

  if (options.pairs && goals.empty() && boards.size() == 2 && options.column.empty()) boards[0].rank = kChosen;
  const Item& first = *std::ranges::max_element(boards, {}, &Item::rank);
  const int best = first.rank;
  for (const Item& other : boards) {
    const bool can_be_goal = options.pairs ? other.rank != kDoubtful
                                           : other.row.role == Role::kMaybeGoal && other.row.size() == first.row.size();
    if (other.rank == best || (!can_be_goal && best == kChosen && !options.column.empty())) continue;
    can_be_goal&& goals.empty() ? goals.push_back(other) : report_unused(other, entries);
  }
  std::erase_if(boards, [&](const Item& board) { return board.rank != best; });
  for (Item& board : boards) {
    Row& row = board.row;
    if (!board.goal && !goals.empty()) give_goal(board, all, entries);
    if (row.size() == 0 && !error.empty()) row.fault = fmt::format("there is no board ({})", printable(error));
    board.is_result |= is_result;
    if (metric != Metric::kSingle) board.metric = metric;
    if (!board.size && size.cells() > 0) board.size = size;
    // This program marks all rows, so a board of its own without a mark is a single row or column.
    const bool is_line = is_own_result && has_index && row.widths.empty() && row.size() <= kMaxSide;
    if (!board.size && is_line) board.size = row.is_joined_by(kSlash) ? Size{1, row.size()} : Size{row.size(), 1};
    board.kept.resize(options.keep.size());
  }
  for (std::size_t i = 0; i < options.keep.size(); ++i)
    if (const Node* field = record.find(plain_name(options.keep[i]))) keep(*field, i, record, boards);
  return std::move(boards);
}

inline Items items_of(Node& node, Role role, bool is_due, Entries& entries) {
  const auto read = all_of(node.children, &Node::is_element) ? items_of_list : items_of_record;
  Items items = node.children.empty() ? items_of_value(node, role, is_due, entries) : read(node, role, is_due, entries);
  node.has_boards = !all_of(items, &Item::is_goal);
  return items;
}

}  // namespace slidestar::input
