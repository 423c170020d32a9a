#include "tools/io/derive_pattern.h"

#include <absl/strings/ascii.h>

#include <algorithm>
#include <vector>

#include "core/input/records.h"
#include "tools/io/field_value.h"

namespace slidestar {
namespace {

/// The runs of digits.
std::vector<std::string_view> numbers_in(std::string_view text) {
  constexpr std::string_view kNumerals = "0123456789";
  std::vector<std::string_view> numbers;
  for (std::size_t start = 0, end = 0; (start = text.find_first_of(kNumerals, end)) != kNowhere;) {
    end = std::min(text.find_first_not_of(kNumerals, start), text.size());
    numbers.push_back(text.substr(start, end - start));
  }
  return numbers;
}

/// Whether the text is numbers with nothing but brackets, spaces and one separator between each two. Two would make an
/// empty cell, whose meaning depends on where the blank is.
bool is_only_numbers(std::string_view text) {
  int separators = 0;
  for (const char byte : text) {
    if (absl::ascii_isdigit(byte)) {
      separators = 0;
    } else if (!is_one_of(byte, " []()") && (!is_one_of(byte, "\t,;|/:") || ++separators > 1)) {
      return false;
    }
  }
  return true;
}

/// Of a row of CSV or a record of JSON.
struct LineField {
  std::string_view key;
  std::string_view whole;  ///< With its quotes or brackets.
  std::string_view text;   ///< Without its quotes.
  bool is_list = false;
  std::string name = input::plain_name(key);
};

/// Empty unless there is a field for each column.
std::vector<LineField> csv_fields(std::string_view line, std::span<const std::string> keys, char delimiter) {
  std::vector<LineField> fields;
  const char* next = line.data();
  for (const std::string& key : keys) {
    const FieldValue value = field_value_at({next, line.end()}, delimiter);
    if (value.end == nullptr || *value.end != (&key == &keys.back() ? '\n' : delimiter)) return {};
    fields.push_back({key, {next, value.end}, value.text});
    next = value.end + 1;
  }
  return fields;
}

/// Null unless a list of numbers, or of such lists, starts here.
const char* end_of_list(const char* next) {
  for (int depth = 0; absl::ascii_isdigit(*next) || is_one_of(*next, "[], "); ++next) {
    depth += *next == '[' ? 1 : *next == ']' ? -1 : 0;
    if (depth == 0) return next + 1;
  }
  return nullptr;
}

/// Empty unless the line is one record of strings without escapes, numbers, words and lists of numbers.
std::vector<LineField> json_fields(std::string_view line) {
  std::vector<LineField> fields;
  const char* next = line.data();
  const auto take = [&](char sign) {
    while (*next == ' ') ++next;
    if (*next != sign) return false;
    for (++next; *next == ' ';) ++next;
    return true;
  };
  while (take(fields.empty() ? '{' : ',')) {
    const FieldValue key = *next == '"' ? field_value_at({next, line.end()}, 0) : FieldValue{};
    if (next = key.end; next == nullptr || !take(':')) return {};
    const bool is_list = *next == '[';
    const FieldValue value = field_value_at({next, line.end()}, 0);
    const char* const end = is_list ? end_of_list(next) : value.end;
    if (end == nullptr) return {};
    fields.push_back({key.text, {next, end}, is_list ? std::string_view(next, end) : value.text, is_list});
    next = end;
  }
  if (!take('}')) return {};
  take(',');
  return *next == '\n' ? fields : std::vector<LineField>();
}

/// What the field may hold in other lines. Nothing if it must stay as it is.
std::optional<LinePattern::Kind> freedom_of(const LineField& field, bool is_json) {
  const std::string& name = field.name;
  input::Contents probe;
  const auto gives_size = [&](std::string_view text) { return probe.take_fact(name, text), probe.size != Size{}; };
  if (field.is_list || name == "dtype" || name == "metric" || gives_size("3") || gives_size("3x3")) return std::nullopt;
  if (probe.take_fact(name, "")) return LinePattern::kAnyValue;
  // Under some names the reader expects a board or a goal, and anything else is an error.
  const bool is_due =
      name == "board" || input::role_of(field.key) == input::Role::kGoal || (is_json && number_in(name));
  return is_due || !is_inert(field.text) ? std::nullopt : std::optional(LinePattern::kInertValue);
}

/// Makes a pattern of a line from left to right. Its functions return whether there can be one.
class PatternMaker {
 public:
  PatternMaker(const SettledLine& line, const Query& query, std::span<const std::string> keep)
      : line_(line), board_(query.board.value()) {
    std::ranges::transform(keep, std::back_inserter(kept_names_), input::plain_name);
    pattern_.delimiter = line.delimiter;
    pattern_.size = board_.size();
    pattern_.common = query;
    pattern_.common.board.reset();
  }

  std::optional<LinePattern> make() && {
    const bool is_possible = line_.delimiter != 0 ? add_fields(csv_fields(text_, line_.column_keys, line_.delimiter))
                             : text_.starts_with("{\"") ? add_fields(json_fields(text_))
                                                        : add_plain_line();
    if (!is_possible) return std::nullopt;
    pattern_.ending = fixed_;
    return std::move(pattern_);
  }

 private:
  /// All of the line between the last part and this one is fixed.
  LinePattern::Part& add_part(std::string_view text, LinePattern::Kind kind) {
    LinePattern::Part& part = pattern_.parts.emplace_back(LinePattern::Part{{fixed_.data(), text.data()}, kind});
    if (part.is_digits()) part.before.erase(part.before.find_last_not_of(' ') + 1);
    fixed_ = {text.end(), fixed_.end()};
    return part;
  }

  /// The text holds the tiles in their order, and up to `most_others` numbers around them.
  bool add_numbers(std::string_view text, int most_others) {
    const std::vector<std::string_view> numbers = numbers_in(text);
    const auto is_tile = [](std::string_view number, int tile) { return number_in(number) == tile; };
    const auto tiles = std::ranges::search(numbers, board_.tiles(), is_tile);
    if (tiles.empty() || std::ssize(numbers) - std::ssize(tiles) > most_others || !is_only_numbers(text)) return false;
    if (is_one_of(':', {tiles.front().data(), tiles.back().data()})) return false;  // It ends a label.
    for (auto number = numbers.begin(); number != numbers.end(); ++number) {
      add_part(*number, number >= tiles.begin() && number < tiles.end() ? LinePattern::kTile : LinePattern::kNumber);
    }
    return true;
  }

  bool add_plain_line() {
    const std::string_view text = fixed_.substr(0, fixed_.size() - 1);
    const bool is_nested = std::ranges::count_if(text, [](char byte) { return byte == '[' || byte == '('; }) > 1;
    const bool may_have_label = !absl::ascii_isdigit(text_[text_.find_first_not_of(" [(")]);
    if (may_have_label || (is_nested && is_one_of('(', text))) return false;  // As in int64(7), "(" may mark no row.
    // The reader goes by the layout of the line before only if there are at least 9 numbers, and most are tiles.
    const int cells = board_.size().cells();
    return add_numbers(text, cells >= 9 && !is_nested ? cells - 3 : 0);
  }

  bool add_fields(const std::vector<LineField>& fields) {
    const auto holds_tiles = [&](const LineField& field) { return field.key == line_.board_key; };
    const auto first = std::ranges::find_if(fields, holds_tiles);
    const auto end = std::find_if_not(first, fields.end(), holds_tiles);
    // The kept text of the board would not be the same in each line. An empty name keeps a row of a nested list.
    if (first == end || input::contains(kept_names_, first->name) || input::contains(kept_names_, "")) return false;
    for (auto field = fields.begin(); field != first; ++field) add_other_field(*field, fields);
    if (!add_numbers({first->text.begin(), end[-1].text.end()}, 0)) return false;
    for (auto field = end; field != fields.end(); ++field) add_other_field(*field, fields);
    if (line_.delimiter != 0) note_header_numbers(line_.header.subspan(first - fields.begin(), end - first));
    return true;
  }

  void add_other_field(const LineField& field, const std::vector<LineField>& all) {
    const auto times_kept = std::ranges::count(kept_names_, field.name);
    // The columns of a run share a name, and may make a board together.
    if (std::ranges::count(all, field.name, &LineField::name) > 1 || times_kept > 1) return;
    const std::optional<LinePattern::Kind> kind = freedom_of(field, line_.delimiter == 0);
    if (!kind) return;
    LinePattern::Part& part = add_part(field.whole, *kind);
    if (*kind == LinePattern::kInertValue) part.example = field.text;
    if (times_kept == 1)
      part.kept_slot = static_cast<int>(std::ranges::find(kept_names_, field.name) - kept_names_.begin());
  }

  void note_header_numbers(std::span<const std::string> names) {
    for (const std::string& name : names) {
      for (const auto number : numbers_in(name))
        pattern_.header_numbers += static_cast<char>(number_in(number).value_or(0));
    }
  }

  const SettledLine& line_;
  const Board& board_;
  std::vector<std::string> kept_names_;  ///< Plain ones, as those of the fields.
  const std::string text_ = std::string(line_.text) + '\n';
  std::string_view fixed_ = text_;  ///< What follows the last part.
  LinePattern pattern_;
};

}  // namespace

std::optional<LinePattern> derive_pattern(const SettledLine& line, const Query& query,
                                          std::span<const std::string> keep) {
  constexpr int kLeastTiles = 4;              // A row with fewer may be a footer.
  constexpr std::size_t kLongestLine = 4096;  // Comparing each field with all others must stay cheap.
  const int cells = query.board.value().size().cells();
  if (cells < kLeastTiles || cells > LinePattern::kMostTiles || line.text.size() > kLongestLine) return std::nullopt;
  return PatternMaker(line, query, keep).make();
}

}  // namespace slidestar
