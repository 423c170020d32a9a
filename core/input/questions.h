// The layer of meaning. Every form hands in its boards and goals here, in their order, and each board leaves with the
// goal that belongs to it. Where that is in doubt, the functions throw Refusal.
#pragma once

#include <array>
#include <functional>
#include <set>

#include "core/input/item.h"
#include "core/input/lines.h"

namespace slidestar::input {

class Questions {
 public:
  using OnEntry = std::function<void(Entry&&)>;
  using OnNotice = std::function<void(const std::string&)>;

  /// The options and the lines must outlive this object. `on_notice` may be empty.
  Questions(const ReadOptions& options, const Lines& lines, OnEntry on_entry, OnNotice on_notice);

  void add(Item&& item);
  /// A goal for all the boards from here on, whatever the order of the others.
  void declare_goal(Item goal);
  void declare_size(Size size) { precedent_.declared_size = options_.size.value_or(size); }
  /// The input says how many boards it has.
  void declare_count(int count) { has_count_of_two_ |= count == 2 && count_ == 0; }
  /// A line speaks of a goal. The input must then set one.
  void note_goal_mention(std::uint64_t line);
  void withdraw_goal_mention(std::uint64_t line) { goal_mentions_.erase(line); }
  /// A goal is due at that line, and none can be read.
  void refuse_unread_goal(std::uint64_t line) const;
  /// The next board may be a header of numbered columns, if it is the first and another follows it.
  void doubt_first_board(std::uint64_t line) { possible_header_line_ = count_ == 0 ? line : possible_header_line_; }

  /// The input has ended. Throws InputError if it had no board.
  void finish();
  /// The input breaks off, so a board that expects a goal after it is never answered.
  void break_off();

  /// The boards so far, damaged ones included.
  [[nodiscard]] std::uint64_t count() const { return count_; }
  [[nodiscard]] bool has_answered() const { return count_ > (waiting_ ? 1 : 0); }
  [[nodiscard]] bool has_goals() const { return has_goals_; }
  /// The size of the goal that the next board will get unless it has its own, if that has identical tiles.
  [[nodiscard]] std::optional<Size> size_with_identical_tiles() const;
  [[nodiscard]] const Precedent& precedent() const { return precedent_; }

  /// What a further board like the last one would be read with.
  struct Routine {
    Precedent precedent;
    std::optional<Goal> goal;  ///< Unless it has its own.
  };
  /// Nothing unless the last board was sound, and such a board would change nothing here.
  [[nodiscard]] std::optional<Routine> routine() const;

 private:
  /// Where a file's goals stand, as its first one shows. Declared ones do not count.
  enum class Order {
    kUnknown,    ///< Only the first board waits, in case a goal follows it.
    kGoalFirst,  ///< No board waits. Each goal stands until the next.
    kGoalLast,   ///< Each board waits for its own goal, and must get one.
  };

  [[nodiscard]] bool is_goal_of_waiting_board(const Item& item) const;
  [[nodiscard]] bool must_wait_for_goal(const Item& board) const;
  void add_board(Item&& board);
  void add_goal(Item goal);
  void release_waiting_board();
  void answer(Item&& board);
  Entry entry_with_goal(Item&& board);
  void answer_with_goal_alone(const Item& goal);
  void forget_goal_mentions_up_to(std::uint64_t line);
  void settle_goal_mentions(const Item& board);
  [[nodiscard]] bool has_second_label() const;
  void note_first_two(const Item& board, const Entry& entry);
  void note_numbering(Numbering numbering, const Entry& entry);
  void note_kept_fields(const Entry& entry);
  void doubt_counting_from_zero(std::uint64_t line);
  void release_first_entry();
  void deliver(Entry&& entry);
  void refuse_unused_goal() const;
  void refuse_possible_pair();
  void refuse_missing_kept_fields() const;
  void notice(std::uint64_t line, const std::string& message);

  const ReadOptions& options_;
  const Lines& lines_;
  OnEntry on_entry_;
  OnNotice on_notice_;
  std::set<std::string> said_;

  std::uint64_t count_ = 0;
  Precedent precedent_;
  std::optional<Entry> first_entry_;  ///< Held if it counts from 0.
  bool last_was_sound_ = false;
  std::uint64_t possible_header_line_ = 0;
  std::vector<bool> has_kept_;  ///< For each name of --keep, whether some board had it.

  Order order_ = Order::kUnknown;
  std::optional<Item> waiting_;        ///< A board whose goal may follow.
  std::optional<Item> standing_goal_;  ///< For the boards that have none of their own.
  std::optional<Goal> standing_goal_as_read_;
  bool is_standing_goal_unused_ = false;
  bool has_goals_ = false;
  bool has_paired_by_order_ = false;
  std::set<std::uint64_t> goal_mentions_;  ///< Their lines.

  // Whether the first two boards may be a start and its goal.
  std::array<std::string, 2> labels_;
  bool labels_alternate_ = true;
  Style first_style_ = Style::kLine;
  int first_cells_ = 0;
  std::uint64_t arrivals_at_first_answer_ = 0;
  bool has_count_of_two_ = false;
  bool second_awaited_first_answer_ = false;
  std::uint64_t possible_goal_line_ = 0;
};

}  // namespace slidestar::input
