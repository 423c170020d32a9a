#include "core/input/text/text_reader.h"

#include <absl/strings/str_split.h>

#include "core/goal_names.h"
#include "core/input/markup.h"
#include "core/input/refusal.h"
#include "core/input/text/hidden_blanks.h"
#include "core/text/printable.h"
#include "core/text/scanning.h"

namespace slidestar::input {
namespace {

/// "p123" is a name, though its characters could be the tiles of a 2x2.
bool holds_board(std::string_view text) {
  const Row row = scan_row(text);
  return row.resembles_board() && (row.size() > kFewestTiles || !row.is_joined_by(kJoined));
}

/// Where the sign after a label ends: the first ":", "=" or "<-" that no board stands before.
std::optional<std::size_t> end_of_sign(std::string_view text) {
  for (std::size_t place = 0; (place = text.find_first_of(":=<", place)) != kNowhere; ++place) {
    const std::string_view sign = text.substr(place, 2);
    if (sign == "::") ++place;
    if (sign == "::" || (sign.front() == '<' && sign != "<-")) continue;
    const std::string_view label = text.substr(0, place);
    const bool follows_board = std::ranges::count_if(label, absl::ascii_isdigit) > 2 && holds_board(label);
    return follows_board ? std::nullopt : std::optional(place + (sign == "<-" ? 2 : 1));
  }
  return std::nullopt;
}

/// The text from its last word on, without the punctuation after that.
std::string_view last_word(std::string_view text) {
  text = trimmed(text, " \t,;.|\"')]}");
  return text.substr(text.find_last_of(" \t,;|=:(#") + 1);
}

/// A label ends with its sign, or else before the cells or the name of a goal. A heading is all label.
std::size_t end_of_label(std::string_view text, int cell_count) {
  if (const std::optional<std::size_t> sign = end_of_sign(text)) return *sign;
  if (cell_count >= 2) return std::min(text.find_first_of("0123456789?"), text.size());
  const std::string_view last = last_word(text);
  return usual_goal_named(last) && !usual_goal_named(text) ? last.data() - text.data() : text.size();
}

/// For a heading without a colon. "Final test" is a title, unless it follows a named start.
Role role_of_title(std::string_view text) {
  const Role role = role_of_heading(text);
  return role == Role::kGoal && !has_goal_word(text) ? Role::kMaybeGoal : role;
}

/// "snail" or "blank first" can only be a goal, while "first" may be a title.
bool names_other_goal(std::string_view text, bool may_be_title) {
  const std::optional<Goal> goal = usual_goal_named(text);
  return goal && *goal != Goal::last() && !(may_be_title && plain_name(text) == "first");
}

/// A size alone, such as "4x3" or "4 x 3 (width x height)".
std::optional<std::string> size_text(std::string_view text) {
  text = trimmed(text.substr(0, text.find('(')), " \t,;.\"'");
  const std::size_t cross = text.find_first_of("xX");
  if (cross == kNowhere) return std::nullopt;
  const std::string_view width = trimmed(text.substr(0, cross));
  const std::string_view height = trimmed(text.substr(cross + 1));
  constexpr std::size_t kLongestSide = 2;  // "123x45678" is a board.
  const auto is_side = [](std::string_view side) { return side.size() <= kLongestSide && number_in(side) > 0; };
  return is_side(width) && is_side(height) ? std::optional(fmt::format("{}x{}", width, height)) : std::nullopt;
}

}  // namespace

/// A line with words, cut into a label and a value. Either may be empty.
struct TextReader::Statement {
  Statement(Line line, int cell_count) : text(trimmed(line.text, "= \t")), number(line.number) {
    const std::size_t end = end_of_label(text, cell_count);
    label = text.substr(0, end);
    value = trimmed(text.substr(end, text.find('#', end) - end), " \t,;=|\"'");
    const bool is_label = !value.empty() || end_of_sign(text) || trimmed(line.text).ends_with('=');
    role = is_label ? role_of_label(label) : role_of_title(label);
    if (role == Role::kAnswer) role = Role::kNone;
  }

  /// Whether its value must be a goal: "Goal: 22" is one gone wrong, but "End: 9:30" is none.
  [[nodiscard]] bool demands_goal() const {
    if (role != Role::kGoal || role_of_heading(label.substr(0, label.find(" ("))) != Role::kGoal) return false;
    return has_goal_word(label) || (!value.empty() && !has_digit(value));
  }

  std::string_view text;
  std::uint64_t number;
  std::string_view label;
  std::string_view value;

  Role role = Role::kNone;
};

bool is_comment(std::string_view line) {
  line = trimmed(line, " \t\"");
  return !line.empty() && (starts_comment(line, 0) || line.starts_with('%') || line.starts_with(";;"));
}

void TextReader::read(Line line) {
  std::string storage;
  const std::string_view plain = plain_text(line.text, storage);
  if (!is_one_of('\n', plain)) return read_plain({plain, line.number}, false);
  if (trimmed(plain).empty()) return grids_.add_gap();
  for (const auto row : absl::StrSplit(storage, '\n', absl::SkipWhitespace())) {
    read_plain({{row.data(), row.size()}, line.number}, false);
  }
}

void TextReader::read_beside_value(Line line) {
  std::string storage;
  const std::string_view plain = trimmed(plain_text(line.text, storage), " \t\n,;.");
  if (!plain.empty()) read_plain({plain, line.number}, true);
}

void TextReader::read_before_value(Line line) {
  std::string storage;
  const std::string_view plain = trimmed(plain_text(line.text, storage), " \t\n,;.");
  if (letters_of(plain).empty() || holds_board(plain)) return read_beside_value(line);
  const std::string label(plain.substr(0, end_of_sign(plain).value_or(kNowhere)));
  const Role role = role_of_label(label);
  if (role != Role::kGoal && speaks_of_goal(plain)) questions_.note_goal_mention(line.number);
  if (yields_to_heading(role)) return;
  set_heading({.role = role == Role::kAnswer ? Role::kNone : role,
               .label = letters_of(label),
               .line = line.number,
               .demands_goal = role == Role::kGoal && has_goal_word(label) && role_of_heading(label) == role});
}

Heading TextReader::end_rows() {
  grids_.flush();
  return std::exchange(heading_, {});
}

void TextReader::finish() {
  grids_.flush();
  if (heading_.role == Role::kStart && questions_.has_goals() && !options_.goal) {
    throw GoalRefusal(heading_.line, "no board follows this name: put each name above its board");
  }
  set_heading({});
}

void TextReader::read_plain(Line line, bool is_beside_value) {
  if (is_comment(line.text)) {
    const std::string_view remark = trimmed(line.text, "#/%;\" \t");
    return read_comment(line, Statement({remark, line.number}, scan_row(remark).size()));
  }
  TextRow row{scan_row(line.text, line.number, options_.column_number())};
  row.text = line.text.substr(0, kLongestRemembered);
  row.has_words |= is_beside_value;
  if (std::ranges::none_of(line.text, is_letter)) return row.size() > 0 ? add_row(std::move(row)) : grids_.add_gap();

  const Statement statement(line, row.size());
  if (take_size(statement, row.size() > 0) || take_goal_name(statement)) return;
  const bool is_heading = statement.role != Role::kNone && statement.value.empty();
  const bool has_cells = row.size() >= (row.has_words ? 2 : 1) && !is_heading;
  // A few numbers among words are no value for a name: "Goal: blank in row 1, column 1".
  const bool is_prose =
      statement.role != Role::kNone && row.size() < kUsualTiles - 1 && scan_row(statement.value).has_words;
  if (has_cells && !is_prose) return take_labelled_cells(std::move(row), statement);
  take_words(statement);
  grids_.add_gap();
}

// A goal in a comment is for all the boards below it.
void TextReader::read_comment(Line line, const Statement& statement) {
  if (has_lone_comment_mark(line.text)) {
    TextRow row{{.line = line.number}};
    row.text = line.text.substr(0, kLongestRemembered);
    return add_row(std::move(row));
  }
  if (take_size(statement, /*has_cells=*/true)) return;
  if (statement.role == Role::kGoal && !statement.value.empty()) {
    Item goal = item_in_field(scan_row(statement.text, line.number));
    goal.known_goal = goal_named(statement.value);
    if (goal.known_goal || goal.row.resembles_board() ||
        ((goal.row.is_whole() || goal.row.has_identical_tiles()) && !scan_row(statement.value).has_words)) {
      grids_.flush();
      set_heading({});
      return questions_.declare_goal(std::move(goal));
    }
  }
  take_words(statement);
  // Comments are too often titles for a word such as "puzzle" to name a start.
  if (heading_.role == Role::kBoard) heading_.role = Role::kNone;
  grids_.add_gap();
}

// Without its label, "4x3" is a size only if it cannot be the row of a grid.
bool TextReader::take_size(const Statement& statement, bool has_cells) try {
  const bool has_label = plain_name(statement.label) == "size";
  const std::optional<std::string> size = has_label   ? size_text(statement.value)
                                          : has_cells ? std::nullopt
                                                      : size_text(statement.text);
  if (!size) return false;
  grids_.flush();
  questions_.declare_size(Size::parse(*size));
  return true;
} catch (const std::invalid_argument& error) {
  throw Refusal(statement.number, error.what());
}

bool TextReader::take_goal_name(const Statement& statement) {
  // The name may stand below its heading.
  const bool is_below_heading = heading_.role == Role::kGoal || options_.origin == Origin::kGoalArgument;
  std::optional<Goal> goal = is_below_heading ? goal_named(statement.text) : std::nullopt;
  if (!goal && statement.role == Role::kGoal) goal = goal_named(statement.value);
  if (!goal) return false;
  end_rows();
  questions_.add({.row = {.line = statement.number}, .role = Role::kGoal, .known_goal = goal});
  return true;
}

void TextReader::take_words(const Statement& statement) {
  if (letters_of(statement.text).empty()) return;
  if (statement.demands_goal() && !statement.value.empty() && !options_.goal) {
    throw GoalRefusal(
        statement.number,
        fmt::format("in the goal, {} is not last, first, snail, row, fringe or a board: mend it, or give --goal",
                    quote(statement.value)));
  }
  const bool names_goal = names_other_goal(statement.text, true) || names_other_goal(statement.value, false);
  if (names_goal || speaks_of_goal(statement.text)) questions_.note_goal_mention(statement.number);
  const bool is_name = statement.value.empty();
  set_heading({.role = is_name ? statement.role : Role::kNone,
               .order = order_of_names(statement.text),
               .label = letters_of(statement.text.substr(0, kLongestRemembered)),
               .line = statement.number,
               .demands_goal = is_name && statement.demands_goal()});
}

void TextReader::take_labelled_cells(TextRow&& row, const Statement& statement) {
  if (statement.role != Role::kNone && !yields_to_heading(statement.role)) set_heading({.role = statement.role});
  if (row.has_words && !statement.label.empty()) {
    heading_.label = letters_of(statement.label.substr(0, kLongestRemembered));
  }
  if (row.has_words) heading_.order = order_of_names(statement.text);
  const bool mentions_goal = names_other_goal(last_word(statement.text), false) || speaks_of_goal(statement.text);
  if (mentions_goal && heading_.role != Role::kGoal) questions_.note_goal_mention(row.line);
  add_row(std::move(row));
}

void TextReader::add_row(TextRow&& row) {
  Heading heading = std::exchange(heading_, {});
  row.role = heading.role;
  row.order = heading.order;
  row.label = std::move(heading.label);
  grids_.add(std::move(row));
}

// Below "Goal:", a label such as "tiles:" or "array" changes nothing.
bool TextReader::yields_to_heading(Role role) const {
  return heading_.role != Role::kNone && !says_start_or_goal(role);
}

// A heading that demanded a goal may not be replaced before it has one.
void TextReader::set_heading(Heading heading) {
  if (heading_.demands_goal) questions_.refuse_unread_goal(heading_.line);
  heading_ = std::move(heading);
}

}  // namespace slidestar::input
