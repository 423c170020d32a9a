#include "core/input/records/records.h"

#include <absl/container/flat_hash_map.h>

#include "core/goal_names.h"
#include "core/input/records/kept_fields.h"
#include "core/input/refusal.h"
#include "core/text/printable.h"

namespace slidestar::input {
namespace {

[[noreturn]] void refuse_many_goals(std::uint64_t line) {
  throw GoalRefusal(line, "so many goals need a record for each board, or --goal");
}

// ---- Lists

void append(Finds& all, Finds&& more) {
  if (all.empty()) return all.swap(more);
  all.insert(all.end(), std::move_iterator(more.begin()), std::move_iterator(more.end()));
}

/// A tuple or an inner list of two boards is a start and its goal, if --pairs says so.
void settle_pair(Finds& finds, const ReadOptions& options) {
  if (!is_bare_pair(finds)) return;
  refuse_bare_pair(finds[0].row.line, options);
  if (!options.pairs) return;
  finds[0].goal = std::make_shared<Item>(std::move(finds[1]));
  finds.pop_back();
}

Finds find_in_elements(Node& list, Expectation expected, const ReadOptions& options) {
  Finds all;
  char opener_of_boards = 0;
  for (std::size_t place = 0; place < list.children.size(); ++place) {
    Node& element = list.children[place];
    // After a board, whatever is written like it is one too.
    const bool is_like_board = element.opener == opener_of_boards && element.opener != 0 && list.opener != '(' &&
                               (element.is_list() || has_digit(element.text));
    const bool is_due = expected.role == Role::kGoal ? expected.is_due && !element.is_bare_value() : is_like_board;
    Finds finds = find_in(element, {expected.role, is_due}, options);
    if (!finds.empty()) opener_of_boards = element.opener;
    if (!element.is_partial && list.children.size() > 1) settle_pair(finds, options);
    for (Find& find : finds) {
      if (list.children.size() > 1 || list.is_partial) find.tag = std::to_string(place);
      find.is_listed = true;
    }
    append(all, std::move(finds));
  }
  if (list.opener == '(') settle_pair(all, options);
  return all;
}

Finds find_in_list(Node& list, Expectation expected, const ReadOptions& options) {
  std::optional<Find> grid = stack_rows(list);
  if (!grid) return find_in_elements(list, expected, options);
  const bool is_named = names_start(expected.role) || expected.role == Role::kGoal;
  if (!expected.is_due && !is_named && !grid->row.resembles_board() && !grid->row.is_whole()) return {};
  if (expected.role == Role::kGoal) grid->role = Role::kGoal;
  return {*std::move(grid)};
}

/// Its first cells are gone, which is no loss only in a field that holds other things, such as lengths.
void refuse_long_flat_list(const Node& list, Expectation expected, const ReadOptions& options) {
  if (expected.role == Role::kGoal && !options.goal) refuse_many_goals(list.line);
  const bool has_lost_cells = !list.text.empty() && list.is_open;
  if (has_lost_cells && (list.key.text.empty() || names_start(expected.role))) {
    throw Refusal(list.line, "this list is too long for a board: put each board in brackets or quotes of its own");
  }
}

// ---- Records

/// What a record says about its boards, besides their goals.
struct Facts {
  /// Notes what the field says. Returns whether that is all there is to it.
  bool take(const Node& field) {
    const std::string_view name = field.key.name;
    const std::string_view text = field.is_null() ? "" : trimmed(field.text);
    const auto side = [](std::string_view digits) { return std::clamp(number_in(digits).value_or(0), 0, kMostTiles); };
    // A larger width or height is that of a picture.
    if (is_among(name, {"width", "cols", "columns"}) && side(text) <= kMaxSide) size.width = side(text);
    if (is_among(name, {"height", "rows"}) && side(text) <= kMaxSide) size.height = side(text);
    if (const std::size_t cross = name == "size" ? text.find_first_of("xX") : kNowhere; cross != kNowhere) {
      size = {side(text.substr(0, cross)), side(text.substr(cross + 1))};
    }
    if (name == "metric" && plain_name(text) == "multi") metric = Metric::kMulti;
    if (name == "error") error = text;
    has_index |= is_among(name, {"index", "id"});
    is_result |= is_among(name, {"status", "moves"}) && !text.empty();
    is_own_result |= is_among(name, {"lowerbound", "linearconflict", "generated", "solves"});
    return is_among(name, {"index", "id", "columns", "error", "status", "moves", "solutions"});
  }

  void give_to(Find& board) const {
    constexpr std::size_t kLongestError = 300;
    const Row& row = board.row;
    if (row.size() == 0 && !error.empty()) {
      board.fault = fmt::format("there is no board ({})", printable(error.substr(0, kLongestError)));
    }
    board.style = Style::kRecord;
    board.is_result |= is_result;
    if (metric != Metric::kSingle) board.metric = metric;
    if (!board.size && size.cells() > 0) board.size = size;
    // This program marks all rows, so a board of its own without a mark is a single row or column.
    if (!board.size && is_own_result && has_index && row.widths.empty() && row.size() <= kMaxSide) {
      board.size = row.is_joined_by(kSlash) ? Size{1, row.size()} : Size{row.size(), 1};
    }
  }

  Size size;
  Metric metric = Metric::kSingle;
  std::string_view error;
  bool has_index = false;
  bool is_result = false;
  bool is_own_result = false;  ///< It has a field that only this program writes.
};

/// A field that holds boards.
struct Holder {
  const Node* field;
  Rank rank;
  Finds boards;

  [[nodiscard]] std::string name() const { return quote(field->key.text); }
  [[nodiscard]] const Row& first_row() const { return boards[0].row; }
};

std::string_view number_at_end(std::string_view name) { return name.substr(name.find_last_not_of("0123456789") + 1); }

bool have_same_boards(const Holder& one, const Holder& other) {
  const auto tiles = [](const Find& board) { return tiles_for(board.row.span()).values; };
  return std::ranges::equal(one.boards, other.boards, {}, tiles, tiles);
}

class RecordReader {
 public:
  RecordReader(Node& record, Expectation expected, const ReadOptions& options)
      : record_(record), expected_(expected), options_(options) {}

  Finds read() {
    for (Node& field : record_.children) {
      if (field.key.role != Role::kGoal) read_field(field);
    }
    // Whether a field such as "end" must hold a goal depends on the others.
    for (Node& field : record_.children) {
      if (field.key.role == Role::kGoal) read_field(field);
    }
    if (holders_.empty() && lacks_its_board()) holders_.push_back({&record_, Rank::kNamedStart, {missing_board()}});
    if (holders_.empty()) return record_.is_open || was_answered() ? Finds() : std::move(goals_);

    if (goals_.empty() && options_.pairs) take_second_of_pair();
    if (goals_.empty()) take_solution_as_goal();
    Finds boards = take_best_boards();
    if (boards.empty()) return boards;
    give_goals(boards);
    for (Find& board : boards) facts_.give_to(board);
    keep_fields(record_, boards, options_);
    if (record_.is_open) record_.answered_rank = boards[0].rank;
    return boards;
  }

 private:
  [[nodiscard]] bool was_answered() const { return record_.answered_rank != Rank::kNone; }

  [[nodiscard]] bool is_chosen(const Node& field) const {
    return field.given_role == Role::kBoard ||
           (!options_.column.empty() && field.key.name == Key(options_.column).name);
  }

  /// An answer may quote any number of boards and goals.
  [[nodiscard]] bool holds_moves(const Node& field) const {
    return !options_.moves_column.empty() && field.key.name == Key(options_.moves_column).name;
  }

  [[nodiscard]] Rank rank_by_name(const Node& field) const {
    if (is_chosen(field)) return Rank::kChosen;
    if (field.key.name == "board") return Rank::kNamedBoard;
    if (field.key.role == Role::kStart) return Rank::kNamedStart;
    return field.key.role == Role::kBoard && number_at_end(field.key.name).empty() ? Rank::kNamed : Rank::kUnnamed;
  }

  [[nodiscard]] Expectation expectation_for(const Node& field) const {
    if (is_chosen(field)) return {Role::kBoard, true};
    if (field.given_role == Role::kGoal) return {Role::kGoal, true};
    // pandas writes a column as a record whose keys are numbers.
    const bool is_in_due_column = expected_.is_due && number_in(field.key.name);
    if (expected_.role == Role::kGoal) return {Role::kGoal, is_in_due_column};
    if (field.key.role != Role::kGoal) return {field.key.role, field.key.name == "board" || is_in_due_column};
    // Beside a start that is a time, "end" is one too.
    const auto is_start = [](const Holder& holder) { return holder.field->key.role == Role::kStart; };
    const bool has_start = std::ranges::any_of(holders_, is_start);
    const bool is_list_of_other_things = field.is_list() && role_of_heading(field.key.text) != Role::kGoal;
    return {Role::kGoal, (has_goal_word(field.key.text) || has_start) && !is_list_of_other_things};
  }

  void read_field(Node& field) {
    if (holds_moves(field)) return;
    const Facts before = facts_;
    const std::size_t goals_before = goals_.size();
    const bool is_fact = !is_chosen(field) && !field.has_keys() && facts_.take(field);
    if (!is_fact) sort_finds(field, find_in(field, expectation_for(field), options_));

    const bool gives_goals = goals_.size() > goals_before;
    field.is_setting = gives_goals || facts_.size != before.size || facts_.metric != before.metric;
    if (gives_goals) refuse_goals_of_long_list(field, /*are_several=*/!goals_.back().tag.empty());
    const bool gives_shape =
        facts_.size != before.size && facts_.size.cells() > 0 && facts_.size.width != facts_.size.height;
    if (is_late(field) && ((gives_shape && !options_.size) || facts_.metric != before.metric)) {
      throw Refusal(field.line, quote(field.key.text) + " comes after too many boards: move it up");
    }
  }

  /// Whether some of the record's boards were answered without it.
  [[nodiscard]] bool is_late(const Node& field) const { return was_answered() && !field.was_read; }

  /// A list that is read in parts can have only one goal, which comes before it.
  void refuse_goals_of_long_list(const Node& field, bool are_several) const {
    if (options_.goal) return;
    if (is_late(field)) {
      throw GoalRefusal(field.line, quote(field.key.text) + " comes after too many boards: move it up, or give --goal");
    }
    if (field.is_partial || (record_.is_open && are_several)) refuse_many_goals(field.line);
  }

  void sort_finds(const Node& field, Finds&& finds) {
    if (finds.empty()) return;
    const Rank rank = rank_of(field, finds);
    // A record is complete in itself, but a goal may follow a start or a definition.
    const bool may_await_goal =
        field.key.role == Role::kStart || (record_.opener == '(' && field.key.role == Role::kBoard);
    for (Find& find : finds) {
      if (may_await_goal && find.key.empty() && !find.is_goal()) find.role = field.key.role;
      if (find.key.empty() || number_in(find.key)) find.key = field.key.text;
      if (find.tag.empty()) find.tag = tag_for(field, find);
      find.rank = rank;
      if (find.is_goal()) goals_.push_back(find);
    }
    std::erase_if(finds, std::mem_fn(&Find::is_goal));
    if (!finds.empty()) holders_.push_back({&field, rank, std::move(finds)});
  }

  [[nodiscard]] Rank rank_of(const Node& field, const Finds& finds) const {
    const Rank by_name = rank_by_name(field);
    const Rank within = std::ranges::max_element(finds, {}, &Find::rank)->rank;
    if (by_name == Rank::kChosen || within == Rank::kChosen) return Rank::kChosen;
    const bool names_answer = field.key.role == Role::kAnswer || field.key.role == Role::kMaybeGoal;
    if (names_answer && !finds[0].is_result && (finds.size() > 1 || !finds[0].row.is_whole())) return Rank::kPath;
    return within == Rank::kDoubtful ? within : by_name;
  }

  /// "a" in {"a": ...} and "1" in "start1" and "goal1".
  [[nodiscard]] std::string tag_for(const Node& field, const Find& find) const {
    const bool key_is_tag = field.key.role == Role::kNone && (!find.is_goal() || expected_.role == Role::kGoal);
    return key_is_tag && field.given_role == Role::kNone ? field.key.text : std::string(number_at_end(field.key.name));
  }

  /// Whether it is a record like those of the boards, or an invalid result.
  [[nodiscard]] bool lacks_its_board() const {
    // A start in JSON may be a time.
    const auto is_empty_start = [&](const Node& field) {
      return field.key.role == Role::kStart && (record_.is_table_row() || field.is_null());
    };
    if (record_.is_open || was_answered() || expected_.role == Role::kGoal) return false;
    return (facts_.has_index && (expected_.is_due || facts_.is_result)) ||
           std::ranges::any_of(record_.children, is_empty_start);
  }

  [[nodiscard]] Find missing_board() const {
    Find board{{.row = {.line = record_.line}}};
    board.rank = Rank::kNamedStart;
    return board;
  }

  [[nodiscard]] std::vector<Holder>::iterator best_holder() {
    return std::ranges::max_element(holders_, {}, &Holder::rank);
  }

  /// With --pairs, the second of two fields is the goal of the first, unless it is named or chosen as the start.
  void take_second_of_pair() {
    std::vector<std::vector<Holder>::iterator> pair;
    for (auto holder = holders_.begin(); holder != holders_.end(); ++holder) {
      const bool may_be_damaged = holder->first_row().resembles_board() && !holder->first_row().is_joined_by(kJoined);
      if (holder->rank >= Rank::kUnnamed || may_be_damaged) pair.push_back(holder);
    }
    if (pair.size() != 2) return;
    const bool second_is_start =
        pair[1] == best_holder() && (!options_.column.empty() || pair[1]->field->key.role == Role::kStart);
    take_as_goals(pair[second_is_start ? 0 : 1]);
  }

  /// "solution" is the goal of a board that has a better name.
  void take_solution_as_goal() {
    const Holder& start = *best_holder();
    const auto solution = std::ranges::find_if(holders_, [&](const Holder& holder) {
      return holder.field->key.role == Role::kMaybeGoal && holder.rank == Rank::kUnnamed && start.rank > holder.rank &&
             holder.first_row().size() == start.first_row().size();
    });
    if (solution != holders_.end()) take_as_goals(solution);
  }

  void take_as_goals(std::vector<Holder>::iterator holder) {
    goals_ = std::move(holder->boards);
    if (goals_.size() == 1) goals_[0].tag.clear();
    holders_.erase(holder);
  }

  Finds take_best_boards() {
    const Holder& first = *best_holder();
    const Rank best = std::max(first.rank, record_.answered_rank);
    std::vector<Holder*> chosen;
    for (Holder& holder : holders_) {
      if (is_copy_of(first, holder)) continue;
      if (holder.rank == best) {
        chosen.push_back(&holder);
      } else {
        refuse_unused(holder, first);
      }
    }
    refuse_rivals(chosen);
    Finds boards;
    for (Holder* holder : chosen) append(boards, std::move(holder->boards));
    for (Find& board : boards) board.is_listed |= chosen.size() > 1;
    return boards;
  }

  /// A record may give its board in two or three ways. In a collection, equal boards are boards all the same.
  [[nodiscard]] bool is_copy_of(const Holder& first, const Holder& other) const {
    constexpr std::size_t kMostWays = 3;
    return &other != &first && holders_.size() <= kMostWays && !is_numbered_like(other, first) &&
           have_same_boards(other, first);
  }

  static bool is_numbered_like(const Holder& one, const Holder& other) {
    return letters_of(one.field->key.name) == letters_of(other.field->key.name);
  }

  [[nodiscard]] bool is_kept(const Node& field) const {
    return std::ranges::any_of(options_.keep,
                               [&](const std::string& name) { return Key(name).name == field.key.name; });
  }

  /// A field that loses to a better name may be the goal, unless it cannot be or the flags have settled that.
  void refuse_unused(const Holder& unused, const Holder& used) const {
    const Row& row = unused.first_row();
    const bool is_settled = !options_.column.empty() || options_.goal || !goals_.empty() || facts_.is_result;
    const bool is_answer = unused.rank == Rank::kPath && used.rank > Rank::kUnnamed;
    const bool is_number = row.is_joined_by(kJoined) && !used.first_row().is_joined_by(kJoined);
    const bool is_alike = was_answered() || row.size() == used.first_row().size();
    if (is_settled || is_answer || is_number || !is_alike || is_kept(*unused.field)) return;
    if (!row.is_whole() && !row.has_open_cells() && unused.rank < Rank::kUnnamed) return;
    throw GoalRefusal(row.line,
                      fmt::format("the board in {} would go unused: give --pairs if it is the goal, or choose "
                                  "the start with --column {}",
                                  unused.name(), used.name()));
  }

  /// Many boards under keys of their own are a collection. Two may be a start and its goal, a table has one column of
  /// boards, and prose only quotes them.
  void refuse_rivals(const std::vector<Holder*>& rivals) const {
    const bool is_column_of_starts =
        expected_.role == Role::kStart || (expected_.role == Role::kBoard && expected_.is_due);
    if (rivals.size() < 2 || record_.is_partial || is_column_of_starts || !options_.column.empty()) return;
    const Holder& first = *rivals[0];
    const Holder& second = *rivals[1];
    const bool is_table = record_.is_table_row();
    const bool has_prose = std::ranges::any_of(rivals, [](const Holder* one) { return one->first_row().has_words; });
    const bool are_starts = first.field->key.role == Role::kStart || is_numbered_like(first, second);
    const bool may_be_pair = rivals.size() == 2 && first.boards.size() == second.boards.size() && !are_starts &&
                             goals_.empty() && !options_.goal && !options_.pairs;
    if (!(is_table && !options_.pairs) && !has_prose && !may_be_pair) return;
    const std::string advice = !options_.advises_flags ? ""
                               : is_table || has_prose
                                   ? ": choose one with --column, or give --pairs"
                                   : ": choose one with --column, or give --pairs, or --goal last for both";
    throw GoalRefusal(second.first_row().line,
                      fmt::format("{} and {} both hold boards{}", first.name(), second.name(), advice));
  }

  /// One goal is for all the boards. Several are matched by their tags.
  void give_goals(Finds& boards) const {
    if (goals_.empty()) return refuse_goal_under_other_name();
    absl::flat_hash_map<std::string_view, std::shared_ptr<Item>> by_tag;
    for (const Find& goal : goals_) {
      const auto [place, is_new] = by_tag.emplace(goal.tag, std::make_shared<Item>(goal));
      const bool differs = place->second->known_goal != goal.known_goal || place->second->row.values != goal.row.values;
      if (!is_new && differs) *place->second = {.fault = "the record has two different goals"};
    }
    const bool is_for_all =
        by_tag.size() == 1 && (goals_[0].tag.empty() || (boards.size() == 1 && !boards[0].is_listed));
    for (Find& board : boards) {
      const auto goal = is_for_all ? by_tag.begin() : by_tag.find(board.tag);
      if (board.goal || (goal == by_tag.end() && options_.goal)) continue;
      if (goal == by_tag.end()) {
        throw GoalRefusal(board.row.line, "none of the goals here is for this board: add one, or give --goal");
      }
      board.goal = goal->second;
      board.goal_key = goals_[0].key;
    }
  }

  /// Such as "order": "snail", or "kind": "goal". But a board may be called "first".
  void refuse_goal_under_other_name() const {
    if (options_.goal || facts_.is_result) return;
    constexpr std::size_t kLongestGoalName = 16;
    for (const Node& field : record_.children) {
      if (field.is_list() || field.text.empty() || field.text.size() > kLongestGoalName || has_digit(field.text)) {
        continue;
      }
      if (holds_moves(field)) continue;
      if (!options_.pairs && has_goal_word(field.text) && role_of_heading(field.text) == Role::kGoal) {
        throw GoalRefusal(field.line,
                          "this board is called a goal: give --pairs if it is that of the board before, or --goal");
      }
      if (usual_goal_named(field.text).value_or(Goal::last()) == Goal::last()) continue;
      if (is_among(field.key.name, {"id", "name", "label", "title", "note", "comment"}) || is_kept(field)) continue;
      throw GoalRefusal(field.line, fmt::format("{} may name the goal: give --goal", quote(field.key.text)));
    }
  }

  Node& record_;
  Expectation expected_;
  const ReadOptions& options_;
  Facts facts_;
  std::vector<Holder> holders_;
  Finds goals_;
};

}  // namespace

Finds find_in(Node& node, Expectation expected, const ReadOptions& options) {
  Finds finds;
  if (node.has_keys() || (node.opener == '{' && node.is_partial && node.text.empty() && node.children.empty())) {
    finds = RecordReader(node, expected, options).read();
  } else if (!is_flat(node)) {
    finds = find_in_list(node, expected, options);
  } else if (node.is_partial) {
    refuse_long_flat_list(node, expected, options);
  } else if (std::optional<Find> find = find_in_flat(node, expected)) {
    finds.push_back(*std::move(find));
  }
  node.has_boards = !std::ranges::all_of(finds, &Find::is_goal);
  return finds;
}

bool is_bare_pair(const Finds& finds) {
  const auto is_bare = [](const Find& find) { return find.key.empty() && !find.goal && !find.is_goal(); };
  return finds.size() == 2 && std::ranges::all_of(finds, is_bare) && finds[0].row.size() == finds[1].row.size();
}

void refuse_bare_pair(std::uint64_t line, const ReadOptions& options) {
  if (options.pairs || options.goal || options.is_argument()) return;
  throw GoalRefusal(line, "these two boards may be a start and its goal: give --pairs, or --goal last to solve both");
}

}  // namespace slidestar::input
