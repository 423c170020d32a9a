// Gathers the rows of plain text, and sorts them into notes, one-line boards and grids. After damage, the rows up to
// the next separator or whole board are one invalid board.
#pragma once

#include <vector>

#include "core/input/text/line_boards.h"

namespace slidestar::input {

class Grids {
 public:
  Grids(Questions& questions, const ReadOptions& options)
      : questions_(questions), options_(options), line_boards_(questions, options) {}

  void add(TextRow&& row);
  /// A line without cells.
  void add_gap();
  /// No row that follows belongs with those so far.
  void flush() { take_all_but(0); }
  /// The input breaks off, so the last rows may be only the top of a grid.
  void break_off();

  /// Takes back a last line of two numbers, as a width and a height.
  std::optional<Size> take_size_line();
  /// Where the last line had its board, if the next such line would be read just so, at once.
  [[nodiscard]] std::optional<Window> routine() const;

 private:
  [[nodiscard]] bool is_surely_line(const Row& row) const;
  [[nodiscard]] bool is_surely_uniform_line(const Row& row) const;
  [[nodiscard]] bool looks_like_line_in_pipe(const Row& row) const;
  [[nodiscard]] bool has_writer_ended_grid() const;
  [[nodiscard]] bool ends_in_whole_rows(int height) const;
  [[nodiscard]] bool ends_in_announced_grid() const;
  void find_hidden_blanks();
  void drop_comments();

  void take_all_but(std::size_t spared);
  /// Each returns how many rows it took.
  int take_front(std::span<TextRow> rows);
  int take_note(std::span<TextRow> rows);
  int take_line(std::span<TextRow> rows);
  int take_grid(TextRows rows, int height);

  [[nodiscard]] int height_with_identical_tiles(TextRows rows) const;
  [[nodiscard]] int grid_height(TextRows rows) const;
  [[nodiscard]] bool starts_with_line(TextRows rows) const;
  [[nodiscard]] int damaged_height(TextRows rows) const;
  [[nodiscard]] Size usual_grid() const;
  [[nodiscard]] bool is_like_usual_grid(const Row& row) const;
  [[nodiscard]] bool damage_ends_at(TextRows rows, int i) const;
  void refuse_shifted_grids(TextRows rows, int damaged) const;
  [[nodiscard]] bool touches_last_grid(const TextRow& row) const;
  void refuse_lost_last_row(Size size, std::uint64_t line) const;

  struct PastGrid {
    Size size{};
    std::uint64_t line = 0;
    int inner_gap = 0;  ///< Between its rows.
  };

  Questions& questions_;
  const ReadOptions& options_;
  LineBoards line_boards_;
  std::vector<TextRow> pending_;
  int gap_ = 1;                 ///< The start of the input sets a board off too.
  std::optional<Size> header_;  ///< From a line such as "4 3".
  int lone_number_ = 0;         ///< Just before this board: its side, a count or its number.
  PastGrid last_grid_;          ///< The last whole one, unless a line came after it.
  PastGrid grid_before_last_;
  bool last_was_usual_line_ = false;
};

}  // namespace slidestar::input
