// Where every form hands in what it finds. Here a board meets its size and its goal, and becomes an Entry.
#pragma once

#include <deque>
#include <memory>

#include "core/input/entry.h"
#include "core/input/shape.h"

namespace slidestar::input {

/// A board or, if the row's role says so, a goal, with what the text around it says about it.
struct Item {
  Row row{};
  std::optional<Goal> named_goal{};  ///< For a goal such as "first", which has no tiles.
  std::optional<Size> size{};
  Metric metric = Metric::kSingle;
  std::shared_ptr<const Item> goal{};
  Kept kept{};
  std::string key{};       ///< Of the innermost field that holds it, if any.
  std::string tag{};       ///< Matches it with its goal: its place in a list, its key, or the number in that.
  int rank = 0;            ///< See Rank in records.h.
  bool is_result = false;  ///< Its record has a status or moves.

  [[nodiscard]] bool is_goal() const { return row.role == Role::kGoal; }
};
using Items = std::vector<Item>;

class Entries {
 public:
  /// Without a name, errors carry no place.
  Entries(std::string_view name, ReadOptions given) : options(std::move(given)), name_(printable(name)) {}

  /// Throws Refusal for a goal whose boards are in doubt.
  void add(Item&& item) {
    const Role role = item.row.role;
    const Role before = waiting_ ? waiting_->row.role : Role::kNone;
    const bool is_goal = role == Role::kGoal || (role == Role::kMaybeGoal && before >= Role::kBoard);
    if (is_goal || (options.pairs && waiting_ && !item.goal && role != Role::kStart)) return add_goal(std::move(item));
    if (before == Role::kMaybeGoal && role >= Role::kBoard) --total, add_goal(*std::exchange(waiting_, {}));
    release();
    const bool may_get_goal = ++total == 1 && (role >= Role::kMaybeGoal || (!options.is_live && !goal_));
    const bool is_first_of_pair = options.pairs && (order_ != Order::kGoalFirst || role < Role::kBoard);
    const bool waits = order_ == Order::kGoalLast || (order_ == Order::kUnknown && may_get_goal) || is_first_of_pair;
    waits && !item.goal ? void(waiting_ = std::move(item)) : emit(item);
  }

  /// A goal for all the boards from here on.
  void declare(Item goal) {
    finish_goal();
    unused_goal_line_ = goal.row.line;
    goal_ = std::make_shared<Item>(std::move(goal));
  }

  /// The input has ended. Throws InputError if it had no board.
  void finish() {
    if (total == 0) throw InputError(name_.empty() ? "there is no board" : name_ + ": there is no board in it");
    finish_goal();
    if (has_goals_ || goal_ || options.tiles_only || options.pairs) return;
    if (goal_mention != 0 && !options.goal) notice(goal_mention, kNoGoal);
    if (total == 2 && maybe_goal_ != 0) notice(maybe_goal_, "if this board is the goal of the first, give --pairs");
  }

  /// The input breaks off, so a board that expects a goal after it is never answered.
  void break_off() {
    if (waiting_ && !options.pairs && order_ == Order::kUnknown && waiting_->row.role == Role::kNone) release();
  }

  /// Each message is said once, whatever its arguments.
  void notice(std::uint64_t line, const char* message, const auto&... arguments) {
    if (!options.on_notice || contains(said_, message)) return;
    said_.push_back(message);
    options.on_notice(locate(line, fmt::format(fmt::runtime(message), arguments...)));
  }

  [[nodiscard]] std::string locate(std::uint64_t line, std::string_view message) const {
    return name_.empty() ? std::string(message) : fmt::format("{}:{}: {}", name_, line, message);
  }

  [[nodiscard]] bool is_at_rest() const { return !waiting_ && total > 2; }

  static constexpr const char* kNoGoal = "this line sets no goal: write \"# goal: ...\", or give --goal or --pairs";

  ReadOptions options;
  int column_number = std::max(number_in(options.column).value_or(0), 0);
  std::optional<Size> declared_size = options.size;  ///< By --size, or else by the input so far.
  std::uint64_t goal_mention = 0;                    ///< A line that speaks of a goal, and may set none.
  std::uint64_t total = 0;
  std::deque<Entry> finished;
  std::string last_key;  ///< Item::key of the last entry.

 private:
  /// Where a file's goals stand, as its first one shows. Those in comments do not count.
  enum class Order { kUnknown, kGoalFirst, kGoalLast };

  void add_goal(Item goal) {
    const bool is_first = order_ == Order::kUnknown;
    if (is_first) order_ = !waiting_ && (total == 0 || goal_) ? Order::kGoalFirst : Order::kGoalLast;
    const bool replaces_unused = order_ == Order::kGoalFirst && !waiting_ && !is_first && unused_goal_line_ != 0;
    if (replaces_unused) throw Refusal(goal.row.line, "two goals follow each other: put each beside its boards");
    if (order_ == Order::kGoalFirst && !waiting_) return declare(std::move(goal));
    if (!waiting_) throw Refusal(goal.row.line, "the boards above lack this goal: put \"# goal: ...\" above them");
    waiting_->goal = std::make_shared<Item>(std::move(goal));
    release();
  }

  void finish_goal() {
    release();
    if (unused_goal_line_ != 0) notice(unused_goal_line_, "this goal applies to no board: move it up, or give --goal");
  }

  void release() {
    if (!waiting_) return;
    Row& row = waiting_->row;
    if (!waiting_->goal && options.pairs && is_whole(row.tiles())) row.fault = "no goal follows this board (--pairs)";
    const bool lacks_goal = !waiting_->goal && !options.pairs && order_ == Order::kGoalLast;
    if (lacks_goal) notice(row.line, "no goal follows this board, as one does the earlier boards; theirs do not apply");
    emit(*waiting_);
    waiting_.reset();
  }

  void emit(Item& item) {
    const Item* const goal = item.goal ? item.goal.get() : goal_.get();
    has_goals_ |= goal != nullptr;
    if (last_key != item.key) last_key = item.key;
    if (!item.goal) unused_goal_line_ = 0;
    Entry& entry =
        finished.emplace_back(Entry{.line = item.row.line, .kept = std::move(item.kept), .metric = item.metric});
    try {
      entry.goal = goal != nullptr ? goal->named_goal : std::nullopt;
      Board board = checked_board(item, goal);
      if (goal != nullptr) entry.goal = checked_goal(*goal, board.size());
      entry.board = std::move(board);
    } catch (const std::invalid_argument& error) {
      const std::uint64_t line = entry.line + item.row.fault_offset;
      entry.error = locate(line, error.what());
      if (line > entry.line && !name_.empty()) entry.error += fmt::format(" (the board starts on line {})", entry.line);
    }
  }

  Board checked_board(const Item& item, const Item* goal) {
    const Row& row = item.row;
    if (options.advises_flags && !row.remedy.empty()) reject("{}: {}", row.fault, row.remedy);
    SizeClues clues{options.size ? options.size : item.size, declared_size, last_size_, options.tiles_only, item.rank};
    clues.how_to_size = options.how_to_size;
    if (!clues.likely) clues.likely = size_of_goal(options.goal, row.size());
    const bool has_shaped_goal = goal != nullptr && !goal->row.widths.empty() && goal->row.size() == row.size();
    if (!clues.likely && has_shaped_goal) clues.likely = size_by_rows(goal->row, {});
    Board board = board_of(row, clues);
    const Size size = board.size();
    const bool has_blank = !contains(row.tiles(), size.cells());
    const bool may_be_cut = !has_blank && last_had_blank_ && size.cells() < last_size_.cells() && !declared_size;
    if (may_be_cut) reject("the blank is missing, and the board is smaller than the one before (see --size)");
    if (!has_blank) notice(row.line, "there is no 0, so the highest number, {}, is the blank", size.cells());
    const bool may_be_column = row.is_joined_by(kSlash) && size.width > 1 && size.cells() <= kMaxSide && !clues.given;
    if (may_be_column && !clues.likely) notice(row.line, "this is taken as {}, see --size", size.to_string());
    maybe_goal_ = row.role < Role::kBoard && item.key.empty() && size == last_size_ ? row.line : 0;
    last_size_ = size;
    last_had_blank_ = has_blank;
    return board;
  }

  // A goal without marked rows takes the shape of its board.
  Goal checked_goal(const Item& item, Size size) try {
    const SizeClues clues{.likely = size.cells() == item.row.size() ? std::optional(size) : std::nullopt};
    Goal goal = item.named_goal ? *item.named_goal : goal_of(item.row, clues);
    const bool both_fit = options.goal && options.goal != goal && goal.fits(size) && options.goal->fits(size);
    if (both_fit && goal.tiles(size) != options.goal->tiles(size)) notice(item.row.line, "--goal overrides this goal");
    return goal;
  } catch (const std::invalid_argument& error) {
    reject("in the goal, {}", error.what());
  }

  std::string name_;
  Order order_ = Order::kUnknown;
  std::optional<Item> waiting_;       ///< A board whose goal may follow.
  std::shared_ptr<const Item> goal_;  ///< For the boards that have none of their own.
  std::uint64_t unused_goal_line_ = 0;
  bool has_goals_ = false;
  std::uint64_t maybe_goal_ = 0;  ///< The line of the last board, if it has no name and the size of the one before.
  Size last_size_;                ///< Of the last good board.
  bool last_had_blank_ = false;
  std::vector<const char*> said_;
};

}  // namespace slidestar::input
