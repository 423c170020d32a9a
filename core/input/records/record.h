// Picks the board among named fields: those of a JSON object, or of a CSV row under its header.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "core/input/entries.h"

namespace slidestar::input {

/// Something that may be a board.
struct Candidate {
  Row row;
  Context context;
  std::string key;
  bool certain = false;  ///< It stands where a board belongs, so it is an entry even if it looks like none.
};

class Record {
 public:
  /// `column` is the plain name of the field that holds the board, or empty.
  Record(std::string column, std::uint64_t line) : column_(std::move(column)), line_(line) {}

  void add_text(std::string_view key, std::string_view text, std::uint64_t line);
  void add_candidates(std::string_view key, std::vector<Candidate> candidates);

  /// Takes a string from the list under `key`, if that is the list of solutions. Throws Refusal.
  bool take_solution(std::string_view key, std::string_view moves);

  /// Hands over the boards so far, each with what the other fields say about it.
  std::vector<Candidate> take_boards();
  /// Stands for a board that is not there.
  [[nodiscard]] Candidate missing_board() const;
  /// For boards in a list that is too long to wait for the end of the record: false if they are not wanted.
  bool adopt(std::string_view key, Candidate& candidate) const;

  /// After take_boards(): the names of the fields that hold boards, if there are several and no name settles it.
  [[nodiscard]] const std::vector<std::string>& rivals() const { return rivals_; }
  [[nodiscard]] std::size_t waiting() const { return candidates_.size(); }
  [[nodiscard]] bool is_result() const { return has_index_ && (!claim_.status.empty() || !error_.empty()); }
  [[nodiscard]] bool has_empty_board() const { return has_empty_board_; }
  [[nodiscard]] bool has_index() const { return has_index_; }
  [[nodiscard]] bool has_goal() const { return goal_ || goal_row_; }

 private:
  bool take_known_field(const std::string& name, std::string_view text);
  bool take_claim(const std::string& name, std::string_view text);
  void take_goal(const Row& row);
  void add_goal_text(const std::string& name, std::string_view text, std::uint64_t line);
  [[nodiscard]] int rank_of(const std::string& name) const;
  void annotate(Candidate& candidate) const;

  std::string column_;
  std::uint64_t line_;
  std::vector<Candidate> candidates_;
  std::vector<std::string> rivals_;
  Size size_;
  std::optional<Goal> goal_;
  std::optional<Row> goal_row_;  ///< Takes the shape of the board, if it marks no rows.
  std::string goal_fault_;
  Claim claim_;
  std::size_t solution_bytes_ = 0;
  std::string error_;
  bool has_index_ = false;
  bool has_empty_board_ = false;
  bool has_own_field_ = false;  ///< One that only this program writes.
};

}  // namespace slidestar::input
