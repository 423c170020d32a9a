// The front end for rows under a header. Any line of names may be a header. It counts once a row with as many fields
// has a board in one of them, or in a run of numbered columns, and from then on that column holds the boards.
#pragma once

#include "core/input/records/csv.h"
#include "core/input/records/values.h"

namespace slidestar::input {

class Table {
 public:
  /// The usual delimiter that cuts the line into the most fields.
  static char delimiter_of(std::string_view header);

  /// What the first row has shown. Each is the place of a column, or of a run of numbered ones.
  struct Choice {
    int board = -1;
    int goal = -1;  ///< Only for one that --pairs has found.
  };

  /// Throws Refusal past the limit on columns.
  Table(Line header, char delimiter, const ReadOptions& options, Choice choice);

  /// Whether most fields of the header are names.
  [[nodiscard]] bool has_names() const;
  /// Whether it is such as "id,0,1,2,...", which would otherwise be a board.
  [[nodiscard]] bool has_numbered_columns() const;
  /// Whether some column's name has such a role.
  [[nodiscard]] bool has_name_that(bool (*fits)(Role)) const;

  /// The boards of a row; nothing if it is none, but a title, a note, a total or a header. Throws Refusal.
  [[nodiscard]] std::optional<Finds> find_in_row(Line row, const ReadOptions& options) const;
  /// With what the first row held. Throws Refusal if the options name a column that the header lacks.
  void confirm(const Find& board, const ReadOptions& options);
  /// Whether the line is surely one whole row with a board, damaged or not. Quick: it copies nothing.
  [[nodiscard]] bool is_plain_row(std::string_view line) const;

  [[nodiscard]] bool is_confirmed() const { return choice_.board >= 0; }
  [[nodiscard]] Line header() const { return {header_text_, header_line_}; }
  [[nodiscard]] char delimiter() const { return delimiter_; }
  [[nodiscard]] Choice choice() const { return choice_; }

 private:
  /// One column, or a run such as t0 to t15 or r1c1 to r4c4 in the order of its numbers.
  struct Column {
    Key key;
    std::vector<int> places;
    bool is_asked_for = false;  ///< By --column.
    bool holds_moves = false;   ///< By --moves-column.
  };

  [[nodiscard]] Column column_of(int first, int end, const ReadOptions& options) const;
  [[nodiscard]] Fields fields_of(std::string_view row) const;
  [[nodiscard]] bool is_no_row(const Fields& fields) const;
  [[nodiscard]] Node record_of(const Fields& fields, std::uint64_t line) const;
  [[nodiscard]] bool is_note(const Fields& fields) const;
  [[nodiscard]] bool bears_out_header(const Find& board, bool fits) const;
  [[nodiscard]] bool may_have_lost_a_field(std::size_t count) const;

  std::string header_text_;
  std::uint64_t header_line_;
  char delimiter_;
  Fields names_;
  std::vector<Column> columns_;
  Choice choice_;
};

}  // namespace slidestar::input
