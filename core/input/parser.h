// Hands each line to the part that reads its form.
#pragma once

#include "core/input/brackets.h"
#include "core/input/csv.h"
#include "core/input/positions.h"
#include "core/settled_line.h"

namespace slidestar::input {

inline void refuse_other_forms(Line line) {
  constexpr std::array kMarks = {"PK\3\4", "%PDF-", "NUMPY\1", "7zXZ", "BZh9", "{\\rtf", "<?xml"};
  constexpr std::array kForms = {"a zip archive or a workbook", "PDF", "NumPy's format", "xz", "bzip2", "RTF", "XML"};
  std::string form = line.text.ends_with('\0') ? "a binary file" : "";
  for (std::size_t i = 0; line.number == 1 && i < 7; ++i) form = line.text.find(kMarks[i]) < 8 ? kForms[i] : form;
  const std::string list = trimmed(line.text).starts_with('(') ? plain_name(line.text.substr(0, 40)) : "";
  if (list.starts_with("defineproblem") || list.find("domain") <= 6) form = "PDDL";
  if (!form.empty()) throw Refusal(line.number, "this is " + form + ", which is not read: give text, CSV or JSON");
}

/// Where the value starts after a label: behind the sign of "goal = 1 2 3", else at a bracket or the first of several
/// tiles.
inline std::size_t label_end(std::string_view text) {
  const std::string_view front = text.substr(0, std::min<std::size_t>(text.find_first_of("({"), 80));
  for (const std::size_t sign : {front.find('='), front.find("::") == kNowhere ? front.find(':') : kNowhere}) {
    if (sign != kNowhere && scan_row(text.substr(0, sign)).size() < 4) return sign + 1;
  }
  const std::size_t start = text.find_first_of(scan_row(text).size() > 2 ? "0123456789[{(" : "[{(");
  return start == kNowhere ? text.size() : start + (text[start] == '{' ? 1 : 0);
}

/// Its functions throw Refusal.
class Parser {
 public:
  Parser(std::string_view name, ReadOptions options) : entries(name, std::move(options)) {}

  void read(Line line) try {
    const bool is_plain = has_tiles_ && !csv_.has_header() && !brackets_.is_open() && !positions_.is_open();
    if (Row row{.line = line.number, .role = heading_};
        is_plain && entries.column_number == 0 && scan_ordinary_row(line.text, row)) {
      return heading_ = Role::kNone, grids_.add(std::move(row), entries);
    }
    const Brackets::Sink sink = [this](Node& node) { read_node(node); };
    if (line.text.ends_with('\0')) refuse_other_forms(line);
    if (csv_.is_in_quotes()) reread_after_stray_quote(line);
    brackets_.close_if_torn(line, sink);
    if (brackets_.is_open()) return brackets_.read(line, sink);
    if (std::optional<Items> items = csv_.take(line, entries)) return add(*std::move(items));
    std::string storage;
    const Line ascii{in_ascii(line.text, storage), line.number};
    refuse_other_forms(ascii);
    if (positions_.take(ascii, grids_, entries)) return;
    const std::string_view text = trimmed(ascii.text, " \t\"");
    if (!text.starts_with('{') && role_of(text) == Role::kGoal) entries.goal_mention = line.number;
    const bool has_name = !text.empty() && !is_one_of(text[0], "0123456789[{(") && !text.starts_with("/*");
    if (text.empty() || (has_name && take_name({text, line.number}, ascii.text))) return grids_.add_gap(entries);
    if (Brackets::starts(trimmed(ascii.text))) return brackets_.read(line, sink);
    if (line.is_cut) throw Refusal(line.number, "the line is too long to be a board");
    read_plain_line(ascii);
  } catch (const std::invalid_argument& error) {
    throw Refusal(line.number, error.what());
  }

  void finish() {
    while (csv_.is_in_quotes()) reread_after_stray_quote(std::nullopt);
    brackets_.close_if_torn(std::nullopt, [this](Node& node) { read_node(node); });
    positions_.flush(entries);
    grids_.flush(entries);
    entries.finish();
  }

  /// The input ends before its time, perhaps within a grid: gives what is sure.
  void break_off() try {
    grids_.break_off(entries);
    entries.break_off();
  } catch (const Refusal&) {  // The first fault is the one to report.
  }

  [[nodiscard]] bool may_cut_lines() const { return brackets_.is_open() || !csv_.has_header(); }
  /// Whether nothing is held back, and the values in that line have not decided where its board is.
  [[nodiscard]] bool is_at_rest(std::uint64_t line) const {
    return grids_.is_at_rest(line) && heading_ == Role::kNone && entries.is_at_rest() && csv_.is_at_rest() &&
           !brackets_.is_open() && !positions_.is_open();
  }
  [[nodiscard]] SettledLine describe(std::string_view text, std::string_view unread) const {
    return {text, unread, entries.last_key, csv_.delimiter(), csv_.header(), csv_.column_keys()};
  }

  Entries entries;

 private:
  // Notes the role of the line's label. Returns whether all of the line is a comment, a size, a goal or a heading.
  bool take_name(Line line, std::string_view whole_line) {
    const bool is_comment = starts_comment(line.text, 0) || line.text[0] == '%' || line.text.starts_with(";;");
    const std::string_view text = trimmed(line.text, is_comment ? "#/%;= \t" : "= \t");
    const std::string_view label = text.substr(0, label_end(text));
    const std::string_view rest = text.substr(label.size());  // In "Goal (0 is blank):" it is no value.
    const std::string_view value = rest.ends_with("):") ? "" : trimmed(rest.substr(0, rest.find('#')), " \t,;|\"'");
    const std::string name = plain_name(label);
    const bool has_sign = label.ends_with(':') || label.ends_with('=') || is_one_of(line.text.back(), ":=");
    if (name == "size" && take_size(value)) return true;
    const bool may_be_header = !has_sign && value.empty() && (is_comment || scan_row(text).size() < 2);
    if (may_be_header && csv_.offer_header(whole_line, is_comment, entries)) return true;
    Role role = has_sign || !value.empty() ? role_of_label(label) : role_of(label, true);
    const bool is_plainly_goal = name.find("goal") != kNowhere || name.find("target") != kNowhere;
    if (role == Role::kGoal && !is_plainly_goal && !has_sign && value.empty()) role = Role::kMaybeGoal;  // "Final test"
    const bool is_due = has_sign && name.starts_with("goal");
    if (auto open = role == Role::kGoal ? scan_open_row(text, line.number, true) : std::nullopt) {
      heading_ = is_comment ? Role::kNone : role;
      if (is_comment) grids_.flush(entries), entries.declare({.row = *std::move(open)});
      return is_comment;
    }
    if (role == Role::kGoal && !value.empty() && take_goal({value, line.number}, is_comment, is_due)) return true;
    const bool is_name = role > Role::kAnswer && (!is_comment || (value.empty() && role != Role::kBoard));
    if (is_name || (is_comment && !plain_name(text).empty())) heading_ = is_name ? role : Role::kNone;
    return is_comment || (is_name && value.empty());
  }

  // Takes a goal's name, and a goal in a comment. A mistyped one would change every length, but prose is no goal.
  bool take_goal(Line value, bool is_comment, bool is_due) try {
    Item goal{.row = board_in(scan_row(value.text, value.number)), .named_goal = goal_named(value.text)};
    const bool is_board = goal.row.size() > 1 && is_whole(goal.row.tiles());
    const bool typo = is_due && !goal.named_goal && goal.row.size() < 2 && value.text.find_first_of(" [") == kNowhere;
    if (is_comment && !is_board && goal.row.resembles_board()) board_of(goal.row, {});
    if (typo && is_comment) reject("{} is not last, first, snail or a board", quote(value.text));
    if (typo) entries.notice(value.number, Entries::kNoGoal);
    if (!goal.named_goal && !(is_board && is_comment)) return false;
    goal.row.role = Role::kGoal;
    grids_.flush(entries);
    is_comment ? entries.declare(std::move(goal)) : entries.add(std::move(goal));
    return true;
  } catch (const std::invalid_argument& error) {
    throw Refusal(value.number, fmt::format("in the goal, {}", error.what()));
  }

  // Takes the text if it is a size alone, such as "4x3".
  bool take_size(std::string_view text) {
    const std::string name = plain_name(text.substr(0, text.find('(')));
    const std::size_t x = name.find_first_not_of("0123456789");
    if (x == 0 || x > 3 || name[0] == '0' || name[x] != 'x' || !number_in(name.substr(x + 1))) return false;
    grids_.flush(entries);
    entries.declared_size = entries.options.size.value_or(Size::parse(name));
    return true;
  }

  // Takes the line if it is a board with "?", or a row of one. `usual` is its other reading.
  bool take_open_row(Line line, const Row& usual) {
    std::optional<Row> open = scan_open_row(line.text, line.number, true);
    if (!open) return false;
    const ReadOptions& options = entries.options;
    if (Values seen; (options.pairs || usual.inner_role == Role::kGoal) && !names_new_tiles(*open, seen))
      reject("a goal with ? needs a line of its own, and names no tile twice");
    const bool is_due = may_be_goal(heading_) || options.pairs || options.tiles_only;
    if (!is_due && !grids_.expects_open_row(open->size(), usual.size() == 0) && !scan_open_row(line.text, 0, false))
      return false;
    open->role = std::exchange(heading_, Role::kNone);
    return grids_.add(*std::move(open), entries), true;
  }

  void read_plain_line(Line line) {
    Row row = scan_row(line.text, line.number, entries.column_number);
    if (take_open_row(line, row)) return;
    if (row.size() == 0 && take_size(line.text)) return;
    const bool is_first = row.size() >= 9 && !std::exchange(has_tiles_, true) && !entries.options.tiles_only;
    const bool is_prose = row.labelled && !row.resembles_board();
    if ((is_prose || is_first) && csv_.offer_header(line.text, false, entries)) return grids_.add_gap(entries);
    if (csv_.has_header() && row.size() >= 9 && row.is_board()) csv_.doubt_header();
    const bool counts_up = is_first && line.text.starts_with("0,1,2,3,4,5,6,7,8") && is_sorted(row.tiles());
    if (counts_up) entries.notice(line.number, "this line is read as a board; if it is a header, put # before it");
    const auto last_word = [&] { return line.text.substr(line.text.find_last_of(" \t,;=:") + 1); };
    if (row.labelled && !is_prose && goal_named(last_word())) entries.notice(line.number, Entries::kNoGoal);
    if (row.size() > 0 || !plain_name(line.text).empty()) row.role = std::exchange(heading_, Role::kNone);
    grids_.add(std::move(row), entries);
  }

  void read_node(Node& node) {
    if (const Role label = role_of_label(node.key); label > Role::kAnswer) heading_ = label;
    // A flat list may be the row of a grid. A word stands for any text before it.
    const std::string flat = (node.is_list() && node.key.empty() ? "[" : "! [") + node.text;
    std::string storage;
    if (node.children.empty() && !node.is_torn) return read_plain_line({in_ascii(flat, storage), node.line});
    Items items;
    const bool has_column = !entries.options.column.empty() && entries.column_number == 0;
    for (Item& item : items_of(node, heading_ == Role::kGoal ? heading_ : Role::kNone, entries.total > 0, entries)) {
      // A record is complete in itself, but a goal may follow a variable.
      if (item.row.role == Role::kNone && (item.key.empty() || node.opener == '('))
        item.row.role = item.key.empty() ? heading_ : Role::kBoard;
      if (item.rank == kUnnamed && !items.empty() && item.key != items[0].key && !entries.options.pairs) {
        constexpr auto* kMessage = "{} and {} both hold boards, and all are read (see --column and --pairs)";
        entries.notice(node.line, kMessage, quote(items[0].key), quote(item.key));
      }
      const bool is_unchosen = has_column && !item.key.empty() && item.rank != kChosen && !item.is_goal();
      is_unchosen ? report_unused(item, entries) : items.push_back(std::move(item));
    }
    const bool is_damaged = node.is_torn && (node.opener == '{' || !node.children.empty() || node.row().size() > 1);
    if (is_damaged) items.push_back(damage(node.line, fmt::format("the bracket {} is never closed", node.opener)));
    add(std::move(items));
  }

  Item damage(std::uint64_t line, const std::string& why) { return {{.line = line, .fault = why, .role = heading_}}; }

  void add(Items items) {
    if (!items.empty()) heading_ = Role::kNone, grids_.flush(entries);
    for (Item& item : items) entries.add(std::move(item));
  }

  void reread_after_stray_quote(std::optional<Line> next) {
    auto [number, row] = csv_.abandon_row_before(next);
    if (!row.empty()) add({damage(number, "a quote is never closed")});
    for (std::size_t start = row.find('\n') + 1, end = 0; (end = row.find('\n', start)) != kNowhere; start = end + 1) {
      read({std::string_view(row).substr(start, end - start), ++number});
    }
  }

  Grids grids_;
  Csv csv_;
  Brackets brackets_;
  Positions positions_;
  Role heading_ = Role::kNone;  ///< For the next board.
  bool has_tiles_ = false;
};

}  // namespace slidestar::input
