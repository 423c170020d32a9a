#include "core/input/records/table.h"

#include <numeric>

#include "core/input/records/records.h"
#include "core/input/refusal.h"
#include "core/text/printable.h"

namespace slidestar::input {
namespace {

constexpr std::size_t kMostColumns = 16'384;  // As in a spreadsheet.

bool has_content(std::string_view field) { return has_digit(field) || !plain_name(field).empty(); }
bool is_name(std::string_view field) { return !letters_of(field).empty(); }

std::string without_digits(std::string name) {
  std::erase_if(name, absl::ascii_isdigit);
  return name;
}

bool is_total(std::string_view first_field) {
  if (std::ranges::none_of(first_field.substr(0, 2), absl::ascii_isalpha) || has_digit(first_field)) return false;
  const std::string name = plain_name(first_field);
  return name.starts_with("total") || is_among(name, {"sum", "mean", "average"});
}

bool has_name_in(const Fields& fields, bool (*fits)(Role)) {
  return std::ranges::any_of(fields, [&](const std::string& name) { return fits(role_of_heading(name)); });
}

/// The end of a run such as t0 to t15 that starts at `first`, or else of that one column.
int end_of_numbered_run(const Fields& names, int first) {
  const std::string stem = without_digits(names[first]);
  int end = first;
  while (end < std::ssize(names) && names[end] != stem && without_digits(names[end]) == stem) ++end;
  return end - first >= kFewestTiles ? end : first + 1;
}

}  // namespace

char Table::delimiter_of(std::string_view header) {
  const auto count_fields = [&](char delimiter) {
    std::size_t count = 1;
    for (std::size_t end = 0; (end = end_of_field(header, end, delimiter)) < header.size(); ++end) ++count;
    return count;
  };
  return std::ranges::max({',', '\t', ';', '|'}, {}, count_fields);
}

Table::Table(Line header, char delimiter, const ReadOptions& options, Choice choice)
    : header_text_(header.text),
      header_line_(header.number),
      delimiter_(delimiter),
      names_(split_fields(header.text, delimiter)),
      choice_(choice) {
  if (names_.size() > kMostColumns) throw Refusal(header.number, "the line has more than the limit of 16,384 columns");
  for (int first = 0, end = 0; first < std::ssize(names_); first = end) {
    end = end_of_numbered_run(names_, first);
    columns_.push_back(column_of(first, end, options));
  }
}

Table::Column Table::column_of(int first, int end, const ReadOptions& options) const {
  const std::string name = end - first > 1 ? without_digits(names_[first]) : std::string(trimmed(names_[first]));
  Column column{Key(has_content(name) ? name : std::to_string(first + 1)), std::vector<int>(end - first)};
  std::iota(column.places.begin(), column.places.end(), first);
  std::ranges::stable_sort(column.places, {}, [&](int i) { return std::pair(names_[i].size(), names_[i]); });
  const bool has_that_name = is_name(name) && plain_name(names_[first]) == plain_name(options.column);
  column.is_asked_for = options.column_number() > 0 ? options.column_number() == first + 1 : has_that_name;
  column.holds_moves = is_name(name) && column.key.name == plain_name(options.moves_column);
  return column;
}

bool Table::has_names() const {
  const auto names = std::ranges::count_if(names_, is_name);
  const bool is_lone_column_of_pandas =
      names == 1 && names_.size() == 2 && names_[0].empty() && !has_digit(header_text_) && !names_[1].starts_with(' ');
  // "Start,,,,Goal" stands above two grids.
  const bool has_far_names =
      names == 2 && names_.size() > 3 && is_name(names_[0]) && !has_content(names_[1]) && !has_content(names_[2]);
  if (has_far_names) return false;
  return names > 1 ? 2 * names > std::ranges::count_if(names_, has_content) : is_lone_column_of_pandas;
}

// One word before the numbers may be the label of a solved board, unless it is the usual name of a column.
bool Table::has_numbered_columns() const {
  Values numbers;
  for (const std::string& name : names_) {
    if (const std::optional<int> number = number_in(name)) numbers.push_back(*number);
  }
  if (std::ssize(numbers) < kUsualTiles || !counts_up(span_of(numbers))) return false;
  const bool has_index_of_pandas = names_[0].empty() && names_[1] == "0";
  const auto is_usual = [](const std::string& name) {
    return is_among(plain_name(name), {"id", "index", "name", "label", "length", "depth", "cost", "distance", "moves",
                                       "steps", "solution"});
  };
  return has_index_of_pandas || std::ranges::count_if(names_, is_name) > 1 || std::ranges::any_of(names_, is_usual) ||
         role_of_key(names_.back()) == Role::kGoal;
}

bool Table::has_name_that(bool (*fits)(Role)) const { return has_name_in(names_, fits); }

std::optional<Finds> Table::find_in_row(Line row, const ReadOptions& options) const {
  const Fields fields = fields_of(row.text);
  if (is_no_row(fields)) return std::nullopt;
  const bool fits = fields.size() == names_.size();
  Node record = record_of(fields, row.number);
  Finds finds = find_in(record, {}, options);
  if (finds.empty() || finds[0].is_goal()) return std::nullopt;
  Find& board = finds[0];
  const bool has_board = board.row.resembles_board() || board.size || board.is_result;
  if ((!has_board && is_note(fields)) || (!is_confirmed() && !bears_out_header(board, fits))) return std::nullopt;
  if (may_have_lost_a_field(fields.size())) {
    board.fault = fields.size() < names_.size() ? "the row is cut short" : "the row has more fields than the header";
  }
  if (choice_.goal >= 0 && !board.goal) board.fault = "no goal follows this board (--pairs)";
  return finds;
}

void Table::confirm(const Find& board, const ReadOptions& options) {
  const auto place_of = [&](const auto& is_wanted) {
    const auto found = std::ranges::find_if(columns_, is_wanted);
    return found == columns_.end() ? -1 : static_cast<int>(found - columns_.begin());
  };
  const auto require = [&](const std::string& name, bool is_there) {
    if (!is_there) throw Refusal(header_line_, "the header has no column " + quote(name));
  };
  require(options.column, options.column.empty() || board.rank == Rank::kChosen);
  const auto has_column = [&](const std::string& name) {
    return place_of([&](const Column& column) { return column.key.name == plain_name(name); }) >= 0;
  };
  for (const std::string& name : options.keep) require(name, has_column(name));
  require(options.moves_column, options.moves_column.empty() || has_column(options.moves_column));
  choice_.board = place_of([&](const Column& column) { return column.key.text == board.key; });
  if (options.pairs && !board.goal_key.empty()) {
    choice_.goal = place_of([&](const Column& column) { return column.key.text == board.goal_key; });
  }
}

bool Table::is_plain_row(std::string_view line) const {
  if (line.empty() || line.front() == '#' || line == header_text_) return false;
  const std::vector<int>& places = columns_[choice_.board].places;
  bool has_tile = false;
  int count = 0;
  for (std::size_t start = 0, end = 0; start <= line.size(); start = end + 1, ++count) {
    end = end_of_field(line, start, delimiter_);
    if (end == kNowhere) return false;
    const std::string_view field = line.substr(start, end - start);
    if (count == 0 && is_total(field)) return false;
    // In a run of columns, one of the two may be an empty blank.
    if (count == places.front() || count == places.back()) has_tile |= has_digit(field);
  }
  return has_tile && count == std::ssize(names_);
}

Fields Table::fields_of(std::string_view row) const {
  Fields fields = split_fields(row, delimiter_);
  if (fields.size() == names_.size()) return fields;
  Fields typed = split_typed_fields(row, delimiter_);
  return typed.size() == names_.size() ? typed : fields;
}

/// An empty row, a comment, the header again, or a plain line, whose commas are those of its board.
bool Table::is_no_row(const Fields& fields) const {
  if (std::ranges::none_of(fields, has_content) || fields == names_) return true;
  if (fields.size() != names_.size() && trimmed(fields[0]).starts_with('#')) return true;
  const bool is_surely_table = is_confirmed() || std::ranges::any_of(columns_, &Column::holds_moves);
  if (is_surely_table && may_have_lost_a_field(fields.size())) return false;  // Plain text would miss its goal.
  constexpr std::size_t kMostSpareFields = 2;
  return fields.size() < 2 || fields.size() > names_.size() + kMostSpareFields;
}

Node Table::record_of(const Fields& fields, std::uint64_t line) const {
  Node record{.line = line};
  record.children.reserve(columns_.size());
  for (const Column& column : columns_) {
    const int place = static_cast<int>(record.children.size());
    Node& field = record.children.emplace_back(Node{.key = column.key, .line = line});
    if (column.is_asked_for || place == choice_.board) field.given_role = Role::kBoard;
    if (place == choice_.goal) field.given_role = Role::kGoal;
    for (const int index : column.places) {
      if (index >= std::ssize(fields)) continue;
      const bool is_empty_blank =
          column.places.size() > 1 && fields.size() == names_.size() && trimmed(fields[index]).empty();
      field.text.append(field.text.empty() ? "" : " ").append(is_empty_blank ? "_" : fields[index]);
    }
  }
  return record;
}

/// For a row without a board.
bool Table::is_note(const Fields& fields) const {
  const bool is_header = has_name_in(fields, names_any_board) && std::ranges::none_of(fields, has_digit);
  const bool is_remark = fields.size() != names_.size() && std::ranges::count_if(fields, has_content) == 1;
  return is_header || is_remark || is_total(fields[0]) || trimmed(fields[0]).starts_with('#');
}

/// The header may be a title with a comma in it, and the field a row of a grid.
bool Table::bears_out_header(const Find& board, bool fits) const {
  const Row& row = board.row;
  if (board.is_result) return true;
  if (fits && (board.rank >= Rank::kNamedStart || plain_name(board.key) == "board")) return true;
  if (!row.resembles_board()) return false;
  if (fits && names_start(role_of_key(board.key))) return true;
  const bool has_shape = !row.widths.empty() || square_side(row.size()) > 2 || (row.is_whole() && row.has_blank());
  return board.rank > Rank::kUnnamed || (fits && has_shape && row.size() > kFewestTiles);
}

/// A row with too few or too many fields cannot be trusted for what changes the question.
bool Table::may_have_lost_a_field(std::size_t count) const {
  if (count == names_.size()) return false;
  return std::ranges::any_of(columns_, [&](const Column& column) {
    const bool changes_question =
        column.key.role == Role::kGoal || column.holds_moves || is_among(column.key.name, {"metric", "notation"});
    return changes_question && (count > names_.size() || std::cmp_greater_equal(column.places.back(), count));
  });
}

}  // namespace slidestar::input
