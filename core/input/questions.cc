#include "core/input/questions.h"

#include "core/input/refusal.h"
#include "core/text/printable.h"

namespace slidestar::input {
namespace {

bool is_named_goal(const Board& board) {
  const bool has_spiral = std::min(board.size().width, board.size().height) > 2;
  return Goal::last().is_met_by(board) || Goal::first().is_met_by(board) ||
         (has_spiral && Goal::snail().is_met_by(board));
}

}  // namespace

Questions::Questions(const ReadOptions& options, const Lines& lines, OnEntry on_entry, OnNotice on_notice)
    : options_(options),
      lines_(lines),
      on_entry_(std::move(on_entry)),
      on_notice_(std::move(on_notice)),
      precedent_{.declared_size = options.size},
      has_kept_(options.keep.size() + (options.moves_column.empty() ? 0 : 1)) {}

// ---- Which goal belongs to which board

void Questions::add(Item&& item) {
  if (options_.origin == Origin::kGoalArgument) return answer_with_goal_alone(item);
  if (item.is_goal() || is_goal_of_waiting_board(item)) return add_goal(std::move(item));
  // "Solved:" above "Scrambled:" turns out to be a goal.
  if (waiting_ && waiting_->role == Role::kMaybeGoal && names_start(item.role)) {
    --count_;  // It was counted as a board.
    add_goal(*std::exchange(waiting_, std::nullopt));
  }
  add_board(std::move(item));
}

bool Questions::is_goal_of_waiting_board(const Item& item) const {
  if (!waiting_) return false;
  if (item.role == Role::kMaybeGoal && names_start(waiting_->role)) return true;
  return options_.pairs && !item.goal && item.role != Role::kStart;
}

bool Questions::must_wait_for_goal(const Item& board) const {
  if (board.goal) return false;
  if (order_ == Order::kGoalLast) return true;
  if (options_.pairs) return order_ != Order::kGoalFirst || !names_start(board.role);
  if (order_ == Order::kGoalFirst || count_ > 1) return false;
  // The first board shows the order. In a pipe it waits only if a name suggests that more belongs to it.
  return board.role != Role::kNone || (options_.origin != Origin::kPipe && !standing_goal_);
}

void Questions::add_board(Item&& board) {
  if (count_ == 1 && possible_header_line_ != 0) {
    throw Refusal(possible_header_line_,
                  "the first row may be a board or the numbers of the columns: give --size if it is a board, and else "
                  "put # before it");
  }
  release_waiting_board();
  ++count_;
  if (must_wait_for_goal(board)) {
    waiting_ = std::move(board);
  } else {
    answer(std::move(board));
  }
}

void Questions::add_goal(Item goal) {
  if (order_ == Order::kUnknown) {
    const bool all_boards_have_one = count_ == 0 || standing_goal_;
    order_ = !waiting_ && all_boards_have_one ? Order::kGoalFirst : Order::kGoalLast;
    is_standing_goal_unused_ = false;  // A file's own goals may replace a declared one.
  }
  if (waiting_) {
    has_paired_by_order_ |= !goal.is_goal();
    waiting_->goal = std::make_shared<Item>(std::move(goal));
    release_waiting_board();
  } else if (order_ == Order::kGoalFirst) {
    declare_goal(std::move(goal));
  } else if (!options_.goal) {
    throw GoalRefusal(goal.row.line, "the boards above lack this goal: put \"# goal: ...\" above them, or give --goal");
  }
}

void Questions::declare_goal(Item goal) {
  if (options_.origin == Origin::kGoalArgument) return answer_with_goal_alone(goal);
  release_waiting_board();
  const bool repeats_it = standing_goal_ && goal.known_goal && standing_goal_->known_goal == goal.known_goal;
  if (is_standing_goal_unused_ && !repeats_it && !options_.goal) {
    throw Refusal(goal.row.line, "two goals follow each other: put each beside its boards, or give --goal");
  }
  forget_goal_mentions_up_to(goal.row.line);
  standing_goal_ = std::move(goal);
  standing_goal_as_read_.reset();
  is_standing_goal_unused_ = true;
}

void Questions::release_waiting_board() {
  if (!waiting_) return;
  Item board = *std::exchange(waiting_, std::nullopt);
  if (!board.goal && options_.pairs && board.row.is_whole()) board.fault = "no goal follows this board (--pairs)";
  if (!board.goal && !options_.pairs && order_ == Order::kGoalLast && !options_.goal) {
    throw Refusal(board.row.line, "no goal follows this board, as one does the earlier boards: add it, or give --goal");
  }
  answer(std::move(board));
}

void Questions::answer(Item&& board) {
  settle_goal_mentions(board);
  const Numbering numbering = tiles_for(board.row.span()).numbering;
  if (precedent_.numbering == Numbering::kFromZero && numbering != Numbering::kFromZero && board.row.is_whole()) {
    doubt_counting_from_zero(board.row.line);
  }
  release_first_entry();

  const Item as_written{.role = board.role, .style = board.style, .label = std::move(board.label)};
  Entry entry = entry_with_goal(std::move(board));
  last_was_sound_ = entry.board.has_value();
  note_first_two(as_written, entry);
  note_numbering(numbering, entry);
  note_kept_fields(entry);
  if (count_ == 1 && entry.board && numbering == Numbering::kFromZero && options_.origin == Origin::kFile) {
    first_entry_ = std::move(entry);
  } else {
    deliver(std::move(entry));
  }
}

/// With its own goal, or else the standing one.
Entry Questions::entry_with_goal(Item&& board) {
  const std::shared_ptr<const Item> own_goal = board.goal;
  const Item* const goal = own_goal ? own_goal.get() : standing_goal_ ? &*standing_goal_ : nullptr;
  has_goals_ |= goal != nullptr;
  if (goal != nullptr && options_.goal && goal->known_goal != options_.goal) {
    notice(goal->row.line, "--goal takes the place of the goals in this input");
  }
  Entry entry = entry_for(std::move(board), goal, precedent_, options_);
  if (!own_goal) {
    is_standing_goal_unused_ = false;
    standing_goal_as_read_ = entry.goal;
  }
  return entry;
}

void Questions::answer_with_goal_alone(const Item& goal) {
  ++count_;
  Entry entry{.line = goal.row.line};
  try {
    entry.goal = goal_in(goal, options_);
  } catch (const std::invalid_argument& error) {
    entry.error = located(options_.name, entry.line, error.what());
  }
  on_entry_(std::move(entry));
}

void Questions::finish() {
  const std::string& name = options_.name;
  if (count_ == 0) throw InputError(name.empty() ? "there is no board" : name + ": there is no board in it");
  if (options_.origin == Origin::kGoalArgument) return;
  if (waiting_ && has_paired_by_order_) {
    throw GoalRefusal(waiting_->row.line, "no goal follows this board, so a lost one may have shifted all the pairs");
  }
  release_waiting_board();
  release_first_entry();
  refuse_unused_goal();
  if (!has_goals_ && !goal_mentions_.empty()) refuse_unread_goal(*goal_mentions_.begin());
  refuse_possible_pair();
  if (!options_.is_argument()) refuse_missing_kept_fields();
}

void Questions::break_off() {
  if (waiting_ && waiting_->role == Role::kNone && order_ == Order::kUnknown && !options_.pairs) {
    release_waiting_board();
  }
}

std::optional<Size> Questions::size_with_identical_tiles() const {
  if (options_.goal) return options_.goal->has_identical_tiles() ? options_.goal->size() : std::nullopt;
  if (!standing_goal_ || !standing_goal_->row.has_identical_tiles()) return std::nullopt;
  const Row& goal = standing_goal_->row;
  if (!goal.widths.empty()) return Size{goal.widths[0], static_cast<int>(goal.widths.size())};
  const int side = square_side(goal.size());
  return precedent_.declared_size || side == 0 ? precedent_.declared_size : Size{side, side};
}

std::optional<Questions::Routine> Questions::routine() const {
  const bool is_goal_known = !standing_goal_ || (standing_goal_as_read_ && !is_standing_goal_unused_) || options_.goal;
  const bool has_seen_all_kept = std::ranges::count(has_kept_, false) == 0;
  if (waiting_ || !last_was_sound_ || !is_goal_known || !has_seen_all_kept) return std::nullopt;
  if (order_ == Order::kGoalLast) return std::nullopt;
  return Routine{precedent_, standing_goal_as_read_};
}

// ---- Goals that would go unused

void Questions::note_goal_mention(std::uint64_t line) {
  constexpr std::size_t kMostRemembered = 1000;  // More than the lines that a front end holds back.
  if (!options_.pairs && goal_mentions_.size() < kMostRemembered) goal_mentions_.insert(line);
}

void Questions::forget_goal_mentions_up_to(std::uint64_t line) {
  goal_mentions_.erase(goal_mentions_.begin(), goal_mentions_.upper_bound(line));
}

// A mention above the board is settled by the board's own goal, or explains the goal that was just set.
void Questions::settle_goal_mentions(const Item& board) {
  if (goal_mentions_.empty()) return;
  if (board.goal) forget_goal_mentions_up_to(std::max(board.row.line, board.goal->row.line));
  if (is_standing_goal_unused_) forget_goal_mentions_up_to(board.row.line - 1);
  if (!goal_mentions_.empty() && *goal_mentions_.begin() <= board.row.line) refuse_unread_goal(*goal_mentions_.begin());
}

void Questions::refuse_unread_goal(std::uint64_t line) const {
  if (options_.goal) return;
  throw GoalRefusal(line,
                    "this line speaks of a goal, but sets none that can be read: give --goal, or --pairs if each goal "
                    "follows its start");
}

void Questions::refuse_unused_goal() const {
  if (!is_standing_goal_unused_ || options_.goal) return;
  throw GoalRefusal(standing_goal_->row.line, "this goal applies to no board: move it up, or give --goal");
}

// ---- A typed file of just two boards may be a start and its goal

void Questions::note_first_two(const Item& board, const Entry& entry) {
  const int cells = entry.board ? entry.board->size().cells() : 0;
  if (count_ <= 2) labels_[count_ - 1] = board.label;
  labels_alternate_ &= board.label == labels_[(count_ - 1) % 2];
  if (count_ == 1) {
    first_style_ = board.style;
    first_cells_ = cells;
    arrivals_at_first_answer_ = lines_.arrivals();
  }
  if (count_ != 2 || cells == 0 || cells != first_cells_) return;
  if (board.style == Style::kRecord || names_start(board.role)) return;
  const bool is_typed = board.style == Style::kGrid || first_style_ == Style::kGrid || has_second_label();
  if (is_typed || is_named_goal(*entry.board)) possible_goal_line_ = entry.line;
  second_awaited_first_answer_ = options_.origin == Origin::kPipe && lines_.arrivals() > arrivals_at_first_answer_;
}

bool Questions::has_second_label() const { return !labels_[1].empty() && labels_[1] != labels_[0]; }

// So may every two boards of a longer file, if two labels take turns, such as "Start" and "Ziel".
void Questions::refuse_possible_pair() {
  const bool is_settled = has_goals_ || has_count_of_two_ || options_.goal || options_.pairs || options_.is_argument();
  const bool may_be_pairs =
      count_ == 2 || (count_ % 2 == 0 && labels_alternate_ && !labels_[0].empty() && has_second_label());
  if (!may_be_pairs || possible_goal_line_ == 0 || is_settled) return;
  // Whoever waits for an answer before writing on is asking two questions.
  if (second_awaited_first_answer_) {
    return notice(possible_goal_line_, "if this is the first board's goal, give --pairs");
  }
  throw GoalRefusal(possible_goal_line_,
                    "this may be a second board, or the goal of the first: give --goal last to solve both, or --pairs");
}

// ---- Numbering and kept fields

// A board whose highest tile has become a mark seems to count from 0. After other boards it is invalid (see item.cc).
// As the first of a file it is held until the second shows that. Anywhere else it has been answered.
void Questions::doubt_counting_from_zero(std::uint64_t line) {
  if (!first_entry_) {
    throw Refusal(line, "0 is a tile in the board above, but not here: that board may have lost its highest tile");
  }
  first_entry_->error =
      located(options_.name, first_entry_->line, "the blank is doubled, and the highest tile is missing");
  first_entry_->board.reset();
  precedent_ = {.declared_size = precedent_.declared_size};
}

void Questions::release_first_entry() {
  if (first_entry_) deliver(*std::exchange(first_entry_, std::nullopt));
}

void Questions::deliver(Entry&& entry) {
  if (entry.board && precedent_.numbering == Numbering::kFromZero) {
    notice(entry.line, "the tiles count from 0, so each is read as one higher");
  }
  on_entry_(std::move(entry));
}

void Questions::note_numbering(Numbering numbering, const Entry& entry) {
  if (!entry.board) return;
  precedent_.size = entry.board->size();
  precedent_.numbering = numbering;
  if (numbering == Numbering::kHighestIsBlank) notice(entry.line, "there is no 0, so the highest number is the blank");
}

void Questions::note_kept_fields(const Entry& entry) {
  for (std::size_t i = 0; i < std::min(entry.kept.size(), has_kept_.size()); ++i) {
    if (entry.kept[i]) has_kept_[i] = true;
  }
}

void Questions::refuse_missing_kept_fields() const {
  for (std::size_t i = 0; i < has_kept_.size(); ++i) {
    if (has_kept_[i]) continue;
    const bool is_kept = i < options_.keep.size();
    throw Refusal(1, fmt::format("no board has a column or key {} for {}",
                                 quote(is_kept ? options_.keep[i] : options_.moves_column),
                                 is_kept ? "--keep" : "--moves-column"));
  }
}

void Questions::notice(std::uint64_t line, const std::string& message) {
  if (on_notice_ && said_.insert(message).second) on_notice_(located(options_.name, line, message));
}

}  // namespace slidestar::input
