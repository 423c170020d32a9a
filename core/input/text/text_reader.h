// The front end for plain text. A line is a comment, a size, a heading, a goal by name, or cells with perhaps a label.
#pragma once

#include "core/input/text/grids.h"

namespace slidestar::input {

/// What a line of words says about the board that follows it.
struct Heading {
  Role role = Role::kNone;
  PairOrder order = PairOrder::kUnnamed;
  std::string label{};  ///< As Item::label.
  std::uint64_t line = 0;
  bool demands_goal = false;  ///< It cannot be a mere title.
};

class TextReader {
 public:
  TextReader(Questions& questions, const ReadOptions& options)
      : questions_(questions), options_(options), grids_(questions, options) {}

  void read(Line line);
  /// The same for what follows a value in brackets on its line, where a few numbers are no row of a grid.
  void read_beside_value(Line line);
  /// The same for what stands before such a value, which is its label unless it holds a board itself.
  void read_before_value(Line line);

  /// Another form has a board, so the rows so far are complete. Takes the heading above it.
  Heading end_rows();
  [[nodiscard]] const Heading& heading() const { return heading_; }
  void finish();
  void break_off() { grids_.break_off(); }

  std::optional<Size> take_size_line() { return grids_.take_size_line(); }
  [[nodiscard]] std::optional<Window> routine() const { return grids_.routine(); }

 private:
  struct Statement;

  void read_plain(Line line, bool is_beside_value);
  void read_comment(Line line, const Statement& statement);
  bool take_size(const Statement& statement, bool has_cells);
  bool take_goal_name(const Statement& statement);
  void take_words(const Statement& statement);
  void take_labelled_cells(TextRow&& row, const Statement& statement);
  void add_row(TextRow&& row);
  [[nodiscard]] bool yields_to_heading(Role role) const;
  void set_heading(Heading heading);

  Questions& questions_;
  const ReadOptions& options_;
  Grids grids_;
  Heading heading_;
};

/// Whether all of the line is a comment.
bool is_comment(std::string_view line);

}  // namespace slidestar::input
