// The lists and records that are open at a place in the input. As each closes, it turns out to be a row, a board, a
// list of boards or none of these.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/input/grids/grids.h"
#include "core/input/records/record.h"

namespace slidestar::input {

inline constexpr int kMaxNesting = 64;

/// Its functions throw Refusal. Those that add something, and close(), need an open bracket.
class Nesting {
 public:
  Nesting(Entries& entries, Grids& grids) : entries_(entries), grids_(grids) {}

  /// `is_labelled`: there is text before the outermost bracket.
  void start_line(std::uint64_t line, bool is_labelled) {
    line_ = line;
    is_labelled_ = is_labelled;
  }
  /// `ends_line`: nothing follows the bracket on its line.
  void open(char opener, bool ends_line);
  void close();
  void begin_field(std::string_view key);
  void add_character(char character);
  /// What stood between quotes.
  void add_string(const std::string& content);
  /// Reports a bracket that is still open.
  void flush();

  [[nodiscard]] bool is_open() const { return !frames_.empty(); }
  /// Whether the brackets are meant to span lines, rather than left open by a torn one.
  [[nodiscard]] bool is_laid_out() const;
  [[nodiscard]] std::uint64_t line() const { return line_; }

 private:
  struct Frame {
    char opener = 0;
    std::uint64_t line = 0;
    bool ends_line = false;
    bool has_boards = false;
    bool left_without_goal = false;  ///< Some boards could not wait for the end of this record.
    std::string text;                ///< The plain values: all of a list, or those of the current key.
    std::string key;
    std::vector<Row> rows;  ///< Inner lists, until it is known whether they are rows or boards.
    std::vector<Candidate> candidates;
    std::optional<Record> record;
  };

  void end_field();
  void close_flat_list(const Frame& frame);
  void add_row(Row row);
  void add_candidates(std::vector<Candidate> candidates);
  void settle_rows(Frame& frame);
  void settle_record(Frame& frame);
  void release();
  void deliver_waiting(std::size_t depth);
  void deliver(Candidate& candidate);

  Entries& entries_;
  Grids& grids_;
  std::vector<Frame> frames_;
  std::uint64_t line_ = 0;
  bool is_labelled_ = false;
  std::size_t board_depth_ = 0;  ///< Of the last record that had a board.
};

}  // namespace slidestar::input
