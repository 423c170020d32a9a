#include "core/notation/pasted_solves.h"

#include <stdexcept>
#include <utility>

#include "core/board_parse.h"
#include "core/goal_names.h"
#include "core/input/markup.h"
#include "core/input/refusal.h"
#include "core/input/text/windows.h"
#include "core/text/scanning.h"

namespace slidestar {
namespace {

/// "solution" for "**Solution 2 (45 moves):** R2U". Empty if the line has no label, or one in quotes as in JSON.
std::string label_of(std::string_view line) {
  const std::size_t colon = line.find(':');
  if (colon == kNowhere || line.find_first_of("\"'") < colon) return {};
  return input::letters_of(line.substr(0, std::min(colon, line.find_first_of("(["))));
}

/// Without the marks of bold text and code that chats add.
std::string unmarked(std::string_view text) {
  text = trimmed(text);
  if (text.starts_with("**")) text.remove_prefix(2);
  if (text.ends_with("**")) text.remove_suffix(2);
  return std::string(trimmed(text, " \t`"));
}

bool is_directions(std::string_view text) { return WrittenMoves::parse(text, {kMaxSide, kMaxSide}).has_directions(); }

/// Moves with a slip of the pen still begin as moves, and should not get the error of a board.
bool starts_with_directions(std::string_view text) {
  return is_directions(text) || is_directions(trimmed(text).substr(0, 1));
}

/// "Goal: first" or "Target: 1 2/3 0", but not "Target: 5 s".
bool gives_goal(std::string_view line) {
  if (input::plain_name(line).starts_with("goal")) return true;
  const std::string value = unmarked(line.substr(line.find(':') + 1));
  return input::role_of_heading(label_of(line)) == input::Role::kGoal &&
         (value.empty() || goal_named(value) || input::scan_row(value).size() > 2 || is_one_of('?', value));
}

/// JSON, or a row with a board. The numbers of a line such as "Time: 1.230" may form a small one by chance.
bool starts_other_form(std::string_view line) {
  if (line.starts_with('{') || line.starts_with("[{") || line == "[") return true;
  const input::Windows boards = input::find_windows(input::scan_row(line), std::nullopt);
  return !boards.empty() && (boards[0].cells > input::kFewestTiles || !is_one_of(':', line)) && !gives_goal(line);
}

/// A scramble may go on for line after line, so it needs a limit of its own.
constexpr std::size_t kLongestScramble = std::size_t{1} << 20;

class PastedSolves {
 public:
  PastedSolves(const ReadOptions& options, Notation notation, const std::function<void(Entry&&)>& on_entry)
      : options_(options), notation_(notation), on_entry_(on_entry) {}

  void read(input::Line line) {
    const std::string text = input::in_ascii(line.text);
    const std::string label = label_of(text);
    const std::string value = unmarked(text.substr(text.find(':') + 1));  // All of a line without a colon.
    const bool is_bare = !is_one_of(':', text) && !value.empty();
    look_below_solution(is_bare && is_directions(value) ? value : "", line.number);
    if (label == "scramble") {
      finish_solve();
      scramble_ = {value, line.number};
    } else if (label == "solution") {
      solution_ = {value, line.number};
      line_below_solution_ = line.number + 1;
      if (!value.empty()) finish_solve();
    } else if (gives_goal(text) && !options_.goal) {
      throw input::Refusal(line.number, "a goal is not read among pasted solves: give --goal");
    } else if (scramble_ && scramble_->goes_on) {
      continue_scramble(value, is_bare);
    }
  }

  /// Makes an entry of the scramble and the solution that are held, or of the lack of one of them.
  void finish_solve() {
    const std::optional<Labelled> scramble = std::exchange(scramble_, std::nullopt);
    const std::optional<Labelled> solution = std::exchange(solution_, std::nullopt);
    if (scramble && solution) return add_solve(*scramble, solution->text);
    if (solution) fail(solution->line, "this solution has no Scramble: line of its own above it");
    if (scramble) fail(scramble->line, "this scramble has no Solution: line below it");
  }

 private:
  struct Labelled {
    std::string text;
    std::uint64_t line = 0;
    bool goes_on = true;  ///< The next line may hold more of a scramble.
  };

  /// An empty "Solution:" is held for one line, which may have its moves. `moves` are those of this line, if any.
  void look_below_solution(const std::string& moves, std::uint64_t line) {
    if (solution_) {
      solution_->text = moves;
      if (!moves.empty()) ++line_below_solution_;
      finish_solve();
    } else if (!moves.empty() && line == line_below_solution_) {
      fail(line, "the solution above seems to go on here: write it on one line");
    }
  }

  /// With more moves, or more rows of a grid. Any other line ends it, but for empty ones before its first.
  void continue_scramble(const std::string& value, bool is_bare) {
    const input::Row row = input::scan_row(value);
    const bool is_part =
        is_bare && (scramble_->text.empty() || is_directions(value) || (row.size() > 1 && !row.has_words));
    if (is_part) scramble_->text += '\n' + value;
    scramble_->goes_on = is_part || (value.empty() && scramble_->text.empty());
    if (scramble_->text.size() > kLongestScramble) {
      throw input::Refusal(scramble_->line, "the scramble is longer than the limit of 1 MiB");
    }
  }

  void fail(std::uint64_t line, std::string_view cause) {
    on_entry_({.line = line, .error = input::located(options_.name, line, cause)});
  }

  void add_solve(const Labelled& scramble, const std::string& solution) {
    Entry entry{.line = scramble.line, .kept = Kept(options_.keep.size())};
    entry.kept.emplace_back(solution);
    const Goal goal = options_.goal.value_or(Goal::last());
    const std::optional<Size> size = options_.size ? options_.size : goal.size();
    try {
      entry.board = starts_with_directions(scramble.text) ? scrambled_board(scramble.text, goal, size, notation_)
                                                          : read_one_board(scramble.text, size, goal, "--size");
    } catch (const std::invalid_argument& error) {
      return fail(scramble.line, error.what());
    }
    on_entry_(std::move(entry));
  }

  const ReadOptions& options_;
  const Notation notation_;
  const std::function<void(Entry&&)>& on_entry_;
  std::optional<Labelled> scramble_;
  std::optional<Labelled> solution_;
  std::uint64_t line_below_solution_ = 0;
};

/// Skips nothing.
bool are_pasted_solves(input::Lines& lines) {
  for (std::size_t offset = 0; offset < kSourceBufferBytes;) {
    const std::optional<input::Line> line = lines.peek_start(kSourceBufferBytes, offset);
    if (!line) break;
    const std::string text = input::in_ascii(line->text);
    if (is_among(label_of(text), {"scramble", "solution"})) return true;
    if (starts_other_form(trimmed(text))) break;
    offset += line->text.size() + 1;
  }
  return false;
}

}  // namespace

void read_solves_or_boards(input::Lines& lines, const ReadOptions& options, Notation notation,
                           const Receiver& receiver) try {
  if (!options.moves_column.empty() || options.is_argument() || !are_pasted_solves(lines)) {
    return read_boards(lines, options, receiver);
  }
  PastedSolves solves(options, notation, receiver.on_entry);
  while (const std::optional<input::Line> line = lines.peek()) {
    solves.read(*line);
    lines.skip(*line);
  }
  solves.finish_solve();
} catch (const input::Refusal& refusal) {
  throw InputError(input::located(options.name, refusal.line, refusal.what()));
}

}  // namespace slidestar
