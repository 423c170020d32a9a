// Reads CSV (RFC 4180), TSV and their kin under a header row. Any line of names may be a header; it counts once a row
// with as many fields has a board in one of them, or in a run of numbered columns.
#pragma once

#include <absl/strings/str_replace.h>

#include "core/input/records.h"

namespace slidestar::input {

using Fields = boost::container::small_vector<std::string, 20>;

/// The place of the quote that ends a quoted field, in which quotes are doubled.
inline std::size_t closing_quote(std::string_view text, std::size_t place) {
  while ((place = text.find('"', place)) != kNowhere && text.substr(place, 2) == "\"\"") place += 2;
  return place;
}

/// Empty if the last field goes on in the next line. With `has_lists`, a list in brackets needs no quotes.
inline Fields split_fields(std::string_view text, char delimiter, bool has_lists = false) {
  Fields fields;
  for (std::size_t place = 0, end = 0; place <= text.size() && std::ssize(fields) < 16 * kMostTiles; place = end + 1) {
    std::string& field = fields.emplace_back();
    const std::size_t first = end = std::min(text.find_first_not_of(' ', place), text.size());
    if (text.substr(first).starts_with('"')) {
      if (end = closing_quote(text, first + 1); end == kNowhere) return {};
      field = text.substr(first + 1, end - first - 1);
      if (is_one_of('"', field)) absl::StrReplaceAll({{"\"\"", "\""}}, &field);
      place = ++end;
    }
    for (int depth = 0; has_lists && end < text.size() && (depth > 0 || (end == first && text[end] == '[')); ++end) {
      depth += text[end] == '[' ? 1 : text[end] == ']' ? -1 : 0;
    }
    end = std::min(text.find(delimiter, end), text.size());
    field += text.substr(place, end - place);
  }
  return fields;
}

class Csv {
 public:
  /// Takes the line as the header if it may be one. A comment may only if its names matter.
  bool offer_header(std::string_view text, bool is_comment, const Entries& entries) {
    const auto count_fields = [&](char delimiter) { return split_fields(text, delimiter).size(); };
    const char delimiter = std::ranges::max({',', '\t', ';', '|'}, {}, count_fields);
    const Fields fields = split_fields(text, delimiter);
    const auto names = count_if(fields, is_name);
    const bool has_index = names == 1 && fields[0].empty();  // As pandas writes a single column.
    const bool is_due = is_comment ? !entries.options.keep.empty() || !entries.options.column.empty() : !is_confirmed_;
    const bool is_wanted = is_due || names_a(is_comment ? Role::kStart : Role::kBoard, fields);
    const bool are_names = names > 1 ? 2 * names > count_if(fields, has_content) : has_index && !has_digit(text);
    if (fields.size() < 2 || !(are_names ? is_wanted : !is_comment && has_numbered_names(fields))) return false;
    *this = {};
    std::tie(delimiter_, header_) = std::tie(delimiter, fields);
    const auto notation = std::ranges::find(fields, "notation");
    if (notation != fields.end() && contains(fields, "cause")) result_columns_ = notation - fields.begin() + 1;
    // A run such as t0 to t15 or r1c1 to r4c4 is one field, in the order of its numbers.
    for (int first = 0, end = 0; first < std::ssize(fields); first = end) {
      std::string key = stem_of(fields[first]);
      while (end < std::ssize(fields) && fields[end] != key && stem_of(fields[end]) == key) ++end;
      if (end - first < 4) end = first + 1, key = trimmed(fields[first]);
      std::vector<int>& columns = columns_.emplace_back(end - first);
      std::iota(columns.begin(), columns.end(), first);
      std::ranges::stable_sort(columns, {}, [&](int i) { return std::pair(fields[i].size(), fields[i]); });
      Node& field = record_.children.emplace_back(Node{has_content(key) ? key : std::to_string(first + 1)});
      column_keys_.resize(end, field.key);
      const bool is_named = is_name(key) && plain_name(fields[first]) == plain_name(entries.options.column);
      field.is_chosen = entries.column_number > 0 ? entries.column_number == first + 1 : is_named;
    }
    return true;
  }

  /// The boards of the line if it is a row under the header, or a part of one. Throws Refusal.
  std::optional<Items> take(Line line, Entries& entries) {
    const bool is_nested = line.text.starts_with("{\"") || line.text.starts_with("[[") || line.text.starts_with("((");
    if (!has_header() || line.is_cut || (is_nested && !is_confirmed_ && !is_in_quotes())) return std::nullopt;
    const bool closes = is_in_quotes() && closing_quote(line.text, 0) != kNowhere;
    const std::string row = closes ? std::exchange(open_row_, {}) += line.text : "";
    if (closes) line = {row, open_line_};
    Fields fields = is_in_quotes() ? Fields() : split_fields(line.text, delimiter_);
    if (fields.empty() && (is_confirmed_ || is_in_quotes() || !line.text.starts_with('#'))) {
      if (!is_in_quotes()) open_line_ = line.number;
      return (open_row_ += line.text) += '\n', Items();
    }
    // Only a row that is not valid as it stands is tried with typographic quotes and with bare lists.
    std::string ascii;
    Fields other = fits(fields) ? Fields() : split_fields(in_ascii(line.text, ascii), delimiter_, true);
    if (fits(other)) fields = std::move(other);
    const bool is_row = fields.size() > 1 && fields.size() <= header_.size() + 2 && fields != header_;
    return is_row && any_of(fields, has_content) ? take_row(fields, line.number, entries) : std::nullopt;
  }

  /// If the open field cannot end in `next`, its quote was a stray one. Returns the lines of its row, to be read again.
  std::pair<std::uint64_t, std::string> abandon_row_before(std::optional<Line> next) {
    const std::size_t end = next ? closing_quote(next->text, 0) : kNowhere;
    const std::string_view rest = end == kNowhere ? "" : trimmed(next->text.substr(end + 1), " ");
    const bool is_stray = !next || open_row_.size() > kMostHeldBytes || (!rest.empty() && rest[0] != delimiter_);
    return {open_line_, is_stray ? std::exchange(open_row_, {}) : ""};
  }

  /// A board on a plain line shows that a header which no row has borne out was a title.
  void doubt_header() { delimiter_ = is_confirmed_ ? delimiter_ : '\0'; }
  [[nodiscard]] bool has_header() const { return delimiter_ != 0; }
  [[nodiscard]] bool is_in_quotes() const { return !open_row_.empty(); }
  [[nodiscard]] bool is_at_rest() const { return !has_header() || (is_confirmed_ && !is_in_quotes()); }
  [[nodiscard]] char delimiter() const { return delimiter_; }
  [[nodiscard]] std::span<const std::string> header() const { return {header_.data(), header_.size()}; }
  [[nodiscard]] std::span<const std::string> column_keys() const { return column_keys_; }

 private:
  [[nodiscard]] bool fits(const Fields& fields) const { return fields.size() == header_.size(); }
  static std::string stem_of(std::string name) { return std::erase_if(name, absl::ascii_isdigit), name; }
  static bool has_content(const std::string& field) {
    return any_of(field, absl::ascii_isalnum) || !plain_name(field).empty();
  }
  static bool is_name(const std::string& field) { return has_content(stem_of(field)); }
  static bool names_a(Role least, const Fields& fields) {
    return any_of(fields, [&](const std::string& name) { return role_of(name, true) >= least; });
  }

  // pandas names the columns of an array by their numbers. One unknown word beside those may be a solved board's label.
  static bool has_numbered_names(const Fields& fields) {
    constexpr auto* kUsual = " id index name label length depth cost distance moves steps solution goal ";
    const auto is_usual = [&](const std::string& name) { return is_listed(plain_name(name), kUsual); };
    const bool has_names = count_if(fields, is_name) > 1 || any_of(fields, is_usual);
    const auto run = std::ranges::search(fields, std::array{"1", "2", "3", "4", "5", "6", "7", "8"});
    return !run.empty() && (has_names || (fields[0].empty() && fields[1] == "0"));
  }

  std::optional<Items> take_row(Fields& fields, std::uint64_t line, Entries& entries) {
    const bool fits = this->fits(fields);
    const bool is_cut_result = fields.size() < result_columns_;
    const bool is_comment = trimmed(fields[0]).starts_with('#');
    fields.resize(std::max(fields.size(), header_.size()));
    for (std::size_t i = 0; i < columns_.size(); ++i) {
      Node& field = record_.children[i];
      field.line = record_.line = line;
      field.text.clear();
      for (const int column : columns_[i]) {
        if (columns_[i].size() > 1 && fits && trimmed(fields[column]).empty()) fields[column] = "_";
        (column == columns_[i][0] ? field.text : field.text += ' ') += fields[column];
      }
    }
    Items items = is_comment && !fits ? Items() : items_of(record_, Role::kNone, false, entries);
    if (items.empty() || items[0].is_goal()) return std::nullopt;
    const Item& item = items[0];
    if (!item.row.resembles_board() && !item.size && !item.is_result) {  // It may be a header, a footer or a note.
      const std::string first = plain_name(fields[0]);
      const bool is_footer = first.starts_with("total") || is_listed(first, " sum mean average ");
      const bool is_header = names_a(Role::kBoard, fields) && none_of(fields, has_digit);
      const bool is_note = is_comment || (!fits && count_if(fields, has_content) == 1);
      const bool is_due = is_confirmed_ || (fits && (item.rank >= kNamedStart || plain_name(item.key) == "board"));
      if (is_footer || is_header || is_note || !is_due) return std::nullopt;
    } else if (!is_confirmed_) {  // The header may be a title with a comma in it, and the field a row of a grid.
      const bool is_board = !item.row.widths.empty() || square_side(item.row.size()) > 2 || item.row.is_board();
      if (item.rank <= kUnnamed && !item.is_result && !(fits && is_board && item.row.size() > 4)) return std::nullopt;
      confirm(items, line, fits, entries);
    }
    if (is_cut_result) items[0].row.fault = "the row is cut short";
    return items;
  }

  // From here on the column holds the board, even where that is damaged or missing.
  void confirm(const Items& items, std::uint64_t line, bool fits, Entries& entries) {
    const std::string& column = entries.options.column;
    if (!column.empty() && items[0].rank != kChosen) throw Refusal(line, "the header has no column " + quote(column));
    if (items.size() > 1 && !entries.options.pairs) {
      const std::string both = quote(items[0].key) + " and " + quote(items[1].key);
      const char* const advice = entries.options.advises_flags ? ": choose one with --column, or give --pairs" : "";
      throw Refusal(line, "the columns " + both + " both hold boards" + advice);
    }
    is_confirmed_ = fits;
    entries.goal_mention = 0;
    for (Node& field : record_.children) field.is_chosen |= fits && field.key == items[0].key;
  }

  char delimiter_ = 0;  ///< 0 without a header.
  Fields header_;
  std::size_t result_columns_ =
      0;  ///< A row of this program's results that has fewer may have lost its goal or metric.
  std::vector<std::string> column_keys_;
  Node record_;                            ///< A field for each column, or run of numbered columns.
  std::vector<std::vector<int>> columns_;  ///< Of each such field.
  bool is_confirmed_ = false;
  std::string open_row_;  ///< The lines so far of a row with a line end inside quotes.
  std::uint64_t open_line_ = 0;
};

}  // namespace slidestar::input
