#include "tools/io/pasted_solves.h"

#include <fmt/format.h>

#include <stdexcept>
#include <utility>

#include "core/board_parse.h"
#include "core/goal_names.h"
#include "core/input/scan.h"
#include "core/input/windows.h"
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

bool starts_other_form(std::string_view line) {
  if (line.starts_with('{') || line.starts_with("[{") || line == "[") return true;
  return !is_one_of(':', line) && input::find_windows(input::scan_row(line), std::nullopt).cells > 0;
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
      if (label == "scramble" || label == "solution") is_pasted = true;
      if (starts_other_form(text)) is_pasted = false;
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
  if (solution_) {  // It was empty.
    if (const WrittenMoves moves = as_moves(value); is_bare && moves.fault.empty() && !moves.letters.empty())
      solution_->text = value;
    finish_solve();
  }
  if (label == "scramble") {
    if (scramble_) finish_solve();
    scramble_ = {value, line.number, value.empty()};
  } else if (label == "solution") {
    solution_ = {value, line.number};
    if (!value.empty()) finish_solve();
  } else if (input::role_of(label, /*is_free_text=*/true) == input::Role::kGoal && !settings_.goal) {
    const bool names_goal = goal_named(value) || input::scan_row(value).size() > 2 || is_one_of('?', value);
    if (names_goal) throw input::Refusal(line.number, "a goal is not read among pasted solves: give --goal");
  } else if (scramble_ && scramble_->goes_on) {
    if (is_bare) scramble_->text += value + '\n';
    scramble_->goes_on = is_bare || (value.empty() && scramble_->text.empty());
  }
}

void PastedSolves::finish_solve() {
  const std::optional<Labelled> scramble = std::exchange(scramble_, std::nullopt);
  const std::optional<Labelled> solution = std::exchange(solution_, std::nullopt);
  Entry& entry = finished_.emplace_back(Entry{.line = scramble ? scramble->line : solution.value().line});
  try {
    if (!scramble) throw std::invalid_argument("this solution has no Scramble: line of its own above it");
    if (!solution) throw std::invalid_argument("this scramble has no Solution: line below it");
    entry.board = board_of(scramble->text);
    entry.kept.resize(slot_);
    entry.kept.emplace_back(solution->text);
  } catch (const std::invalid_argument& error) {
    entry.error = fmt::format("{}:{}: {}", name_, entry.line, error.what());
  }
}

Board PastedSolves::board_of(const std::string& scramble) const {
  if (!as_moves(scramble).letters.empty()) return scrambled_board(scramble, settings_);
  return read_one_board(scramble, settings_.size, "--size");
}

}  // namespace slidestar
