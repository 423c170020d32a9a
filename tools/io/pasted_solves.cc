#include "tools/io/pasted_solves.h"

#include <fmt/format.h>

#include <stdexcept>
#include <utility>

#include "core/board_parse.h"
#include "core/goal_names.h"
#include "core/input/scan.h"
#include "core/input/windows.h"
#include "tools/io/query.h"
#include "tools/io/written_moves.h"

namespace slidestar {
namespace {

/// "solution" for "**Solution 2 (45 moves):** R2U". Empty if the line has no label, or one in quotes as in JSON.
std::string label_of(std::string_view line) {
  const std::size_t colon = line.find(':');
  if (colon == kNowhere || line.find_first_of("\"'") < colon) return {};
  std::string name = input::plain_name(line.substr(0, std::min(colon, line.find_first_of("(["))));
  std::erase_if(name, absl::ascii_isdigit);
  return name;
}

/// Without the marks of bold text and code that chats add.
std::string unmarked(std::string_view text) {
  text = trimmed(text);
  if (text.starts_with("**")) text.remove_prefix(2);
  if (text.ends_with("**")) text.remove_suffix(2);
  return std::string(trimmed(text, " \t`"));
}

WrittenMoves as_moves(std::string_view text) { return WrittenMoves::parse(text, {kMaxSide, kMaxSide}); }

bool is_directions(std::string_view text) {
  const WrittenMoves moves = as_moves(text);
  return moves.fault.empty() && !moves.letters.empty();
}

/// "Goal: first" or "Target: 1 2/3 0", but not "Target: 5 s".
bool gives_goal(std::string_view line) {
  if (input::plain_name(line).starts_with("goal")) return true;
  const std::string value = unmarked(line.substr(line.find(':') + 1));
  return input::role_of(label_of(line), /*is_free_text=*/true) == input::Role::kGoal &&
         (value.empty() || goal_named(value) || input::scan_row(value).size() > 2 || is_one_of('?', value));
}

/// JSON, or a row with a board. The numbers of a line such as "Time: 1.230" may form a small one by chance.
bool starts_other_form(std::string_view line) {
  if (line.starts_with('{') || line.starts_with("[{") || line == "[") return true;
  const int cells = input::find_windows(input::scan_row(line), std::nullopt).cells;
  return cells > (is_one_of(':', line) ? 4 : 0) && !gives_goal(line);
}

}  // namespace

bool PastedSolves::are_in(ByteSource& source) {
  std::string seen;
  const ByteSource recording = [&](std::span<char> buffer) {
    const std::size_t count = source(buffer);
    seen.append(buffer.data(), count);
    return count;
  };
  input::LineSplitter lines;
  std::optional<bool> is_pasted;
  for (std::size_t scanned = 0; !is_pasted && scanned < kSourceBufferBytes;) {
    if (const std::optional<input::Line> line = lines.next(/*may_cut=*/false)) {
      std::string storage;
      const std::string_view text = trimmed(input::in_ascii(line->text, storage));
      const std::string label = label_of(text);
      if (starts_other_form(text)) is_pasted = false;
      if (label == "scramble" || label == "solution") is_pasted = true;
      scanned += line->text.size() + 1;
    } else if (lines.ended() || seen.size() > 2 * kSourceBufferBytes) {
      break;
    } else {
      lines.feed(recording);
    }
  }
  source = [again = text_source(std::move(seen)), rest = std::move(source), has_ended = lines.ended()](auto buffer) {
    const std::size_t count = again(buffer);
    return count > 0 || has_ended ? count : rest(buffer);
  };
  return is_pasted.value_or(false);
}

std::optional<Entry> PastedSolves::next(bool may_read) try {
  while (finished_.empty()) {
    if (const std::optional<input::Line> line = lines_.next(/*may_cut=*/false)) {
      read(*line);
    } else if (lines_.ended() && (scramble_ || solution_)) {
      finish_solve();
    } else if (lines_.ended() || !may_read) {
      return std::nullopt;
    } else {
      lines_.feed(source_);
    }
  }
  std::optional<Entry> entry = std::move(finished_.front());
  finished_.pop_front();
  return entry;
} catch (const input::Refusal& refusal) {
  throw InputError(fmt::format("{}:{}: {}", name_, refusal.line, refusal.what()));
}

void PastedSolves::read(input::Line line) {
  std::string storage;
  const std::string_view text = input::in_ascii(line.text, storage);
  const std::string label = label_of(text);
  const std::string value = unmarked(text.substr(text.find(':') + 1));  // All of a line without a colon.
  const bool is_bare = !is_one_of(':', text) && !value.empty();
  const bool has_moves = is_bare && is_directions(value);
  if (solution_) {  // It was empty.
    if (has_moves) solution_->text = value, ++line_below_solution_;
    finish_solve();
  } else if (has_moves && line.number == line_below_solution_) {
    fail(line.number, "the solution above seems to go on here: write it on one line");
  }
  if (label == "scramble") {
    if (scramble_) finish_solve();
    scramble_ = {value, line.number};
  } else if (label == "solution") {
    solution_ = {value, line.number};
    line_below_solution_ = line.number + 1;
    if (!value.empty()) finish_solve();
  } else if (gives_goal(text) && !settings_.goal) {
    throw input::Refusal(line.number, "a goal is not read among pasted solves: give --goal");
  } else if (scramble_ && scramble_->goes_on) {
    const input::Row row = input::scan_row(value);
    const bool is_part = has_moves || (is_bare && (scramble_->text.empty() || (row.size() > 1 && !row.labelled)));
    if (is_part) scramble_->text += '\n' + value;
    scramble_->goes_on = is_part || (value.empty() && scramble_->text.empty());
  }
}

void PastedSolves::fail(std::uint64_t line, std::string_view cause) {
  finished_.push_back({.line = line, .error = fmt::format("{}:{}: {}", name_, line, cause)});
}

void PastedSolves::finish_solve() {
  const std::optional<Labelled> scramble = std::exchange(scramble_, std::nullopt);
  const std::optional<Labelled> solution = std::exchange(solution_, std::nullopt);
  if (!scramble) return fail(solution.value().line, "this solution has no Scramble: line of its own above it");
  if (!solution) return fail(scramble->line, "this scramble has no Solution: line below it");
  try {
    Entry entry{.line = scramble->line, .board = board_of(scramble->text)};
    entry.kept.resize(slot_);
    entry.kept.emplace_back(solution->text);
    finished_.push_back(std::move(entry));
  } catch (const std::invalid_argument& error) {
    fail(scramble->line, error.what());
  }
}

Board PastedSolves::board_of(const std::string& scramble) const {
  if (!as_moves(scramble).letters.empty()) return scrambled_board(scramble, settings_);
  return read_one_board(scramble, given_size(settings_), "--size");
}

}  // namespace slidestar
