// Where the readers of lines, grids, CSV and brackets hand in what they find. Here it gets its size and its goal,
// becomes a board or an error, and waits to be taken.
#pragma once

#include <cstdint>
#include <deque>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/input/entry.h"
#include "core/input/rows/row.h"

namespace slidestar::input {

/// What the text around a board says about it.
struct Context {
  std::optional<Size> size;
  std::optional<Goal> goal;
  std::optional<Claim> claim;
  std::string fault;  ///< If not empty, why there is no board.
};

class Entries {
 public:
  /// Without a name, errors carry no place.
  Entries(std::string_view name, ReadOptions options);

  void add(const Row& row, Context context = {});
  void add_fault(std::uint64_t line, std::string cause);
  /// Says `message` unless one on the same `topic` was said before.
  void notice(std::string_view topic, std::uint64_t line, std::string_view message);
  [[nodiscard]] std::string locate(std::uint64_t line, std::string_view message) const;

  /// For the boards from here on.
  void declare(Size size) { declared_size_ = size; }
  void declare(Goal goal, std::uint64_t line);
  /// Keeps the first board back, because it has a name and its goal may follow.
  void await_first_goal() { awaits_goal_ |= total_ == 0 && !goal_; }
  /// Whether a goal that came now would be in a file that puts each goal after its board.
  [[nodiscard]] bool goals_follow_boards() const { return paired_ > 0 || (total_ > 0 && !goal_); }
  /// Gives the goal to the board before it. Throws Refusal unless that is the only one without, and was kept back.
  void pair(Goal goal, std::uint64_t line);
  /// The writer has paused: the first board waits no longer.
  void pause() { awaits_goal_ &= paired_ > 0 || total_ == 0; }
  /// The input has ended: no board waits any longer.
  void finish();
  /// From --size or the input.
  [[nodiscard]] std::optional<Size> declared_size() const { return options_.size ? options_.size : declared_size_; }
  /// The line of a goal that no board has followed, or 0.
  [[nodiscard]] std::uint64_t unused_goal_line() const { return unused_goal_line_; }

  [[nodiscard]] const ReadOptions& options() const { return options_; }
  /// --column if it is a number, or 0.
  [[nodiscard]] int column_number() const { return column_number_; }
  [[nodiscard]] const std::string& name() const { return name_; }

  [[nodiscard]] bool empty() const { return queue_.empty() || (queue_.size() == 1 && holds_last()); }
  [[nodiscard]] std::uint64_t total() const { return total_; }
  Entry take();

 private:
  [[nodiscard]] bool holds_last() const { return awaits_goal_ && total_ == paired_ + 1; }
  Board board_of(const Row& row, const Context& context);

  std::string name_;
  ReadOptions options_;
  int column_number_ = 0;
  std::optional<Size> declared_size_;
  std::optional<Goal> goal_;
  std::uint64_t unused_goal_line_ = 0;
  bool awaits_goal_ = false;
  std::uint64_t paired_ = 0;     ///< How many boards were followed by their goal.
  std::uint64_t last_line_ = 0;  ///< Of the last entry.
  Size last_size_;               ///< Of the last good board.
  bool last_had_blank_ = false;  ///< Rather than a highest number in its place.
  std::vector<std::string> topics_;
  std::deque<Entry> queue_;
  std::uint64_t total_ = 0;
};

}  // namespace slidestar::input
