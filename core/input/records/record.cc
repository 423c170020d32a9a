#include "core/input/records/record.h"

#include <absl/strings/ascii.h>
#include <absl/strings/str_split.h>
#include <fmt/core.h>

#include <algorithm>
#include <charconv>
#include <utility>

#include "core/input/records/field_names.h"
#include "core/input/rows/cells.h"
#include "core/input/rows/scan.h"
#include "core/input/rows/seen_tiles.h"
#include "core/input/settings.h"
#include "core/input/text/messages.h"

namespace slidestar::input {
namespace {

// Spreadsheets and pandas write 57 as 57.0 in a column that has gaps.
template <class Number = int>
std::optional<Number> whole_number(std::string_view text) {
  Number number = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
  const std::string_view rest = text.substr(end - text.data());
  return error == std::errc() && (rest.empty() || rest == ".0") ? std::optional(number) : std::nullopt;
}

}  // namespace

bool Record::take_known_field(const std::string& name, std::string_view text) {
  const std::optional<int> number = whole_number(text);
  const bool is_side = number && *number >= 1 && *number <= kMaxSide;
  has_own_field_ |= is_one_of(name, {"lowerbound", "linearconflict", "generated", "solves"});
  if (is_one_of(name, {"index", "id"})) {
    has_index_ = true;
  } else if (name == "error") {
    if (text != "null") error_ = text;
  } else if (is_one_of(name, {"width", "cols", "columns", "w"}) && is_side) {
    size_.width = *number;
  } else if (is_one_of(name, {"height", "rows", "h"}) && is_side) {
    size_.height = *number;
  } else if (name == "size" && text.find_first_of("xX") != std::string_view::npos) {
    const std::string_view height = text.substr(text.find_first_of("xX") + 1);
    take_known_field("width", trimmed(text.substr(0, text.size() - height.size() - 1)));
    take_known_field("height", trimmed(height));
  } else {
    return take_claim(name, text);
  }
  return true;
}

bool Record::take_claim(const std::string& name, std::string_view text) {
  if (name == "status") {
    claim_.status = absl::AsciiStrToLower(std::string(text));
  } else if (name == "moves") {
    if (text != "null") claim_.moves = text;
  } else if (name == "length") {
    claim_.length = whole_number(text);
  } else if (name == "lowerbound") {
    claim_.lower_bound = whole_number(text);
  } else if (name == "optimal") {
    if (const std::string word = plain_name(text); word == "true" || word == "false") claim_.optimal = word == "true";
  } else if (name == "solutioncount") {
    claim_.solution_count = whole_number<std::uint64_t>(text);
  } else if (name == "solutions") {
    // The strings of a list in brackets have come one by one.
    if (!text.empty() && text != "null" && text[0] != '[') claim_.solutions = absl::StrSplit(std::string(text), ';');
  } else {
    return false;
  }
  return true;
}

bool Record::take_solution(std::string_view key, std::string_view moves) {
  constexpr std::size_t kMaxBytes = std::size_t{64} << 20;
  if (plain_name(key) != "solutions" || column_ == "solutions") return false;
  solution_bytes_ += sizeof(std::string) + moves.size();
  if (solution_bytes_ > kMaxBytes)
    throw Refusal(line_, fmt::format("the solutions of one board take more than the limit of {} MiB", kMaxBytes >> 20));
  claim_.solutions.emplace_back(moves);
  return true;
}

void Record::take_goal(const Row& row) {
  if (resembles_board(row.tiles())) goal_row_ = row;
}

// A field such as "target" counts only if it looks like a board. One named "goal" must be a goal, or a number.
void Record::add_goal_text(const std::string& name, std::string_view text, std::uint64_t line) {
  Row row = scan_row(text, line);
  row.enclosed = true;
  take_goal(row);
  if (name != "goal") return;
  if (row.size() > 1 && row.has_blank() && is_whole(row.tiles())) goal_row_ = row;
  if (goal_row_ || text.empty() || text == "null" || whole_number(text)) return;
  try {
    goal_ = parse_goal(text);
  } catch (const std::invalid_argument& error) {
    goal_fault_ = error.what();
  }
}

void Record::add_text(std::string_view key, std::string_view text, std::uint64_t line) {
  const std::string name = plain_name(key);
  text = trimmed(text);
  const bool chosen = !column_.empty() && name == column_;
  if (!chosen && take_known_field(name, text)) return;
  if (!chosen && names_goal(name)) return add_goal_text(name, text, line);
  if (!chosen && names_solution(name)) return;
  Candidate candidate{scan_row(text, line), {}, name};
  candidate.row.enclosed = true;
  // A "puzzle" or "start" field may also hold a name, a number or a time.
  candidate.certain = chosen || (column_.empty() && name == "board");
  if (candidate.certain && (text.empty() || text == "null")) {
    has_empty_board_ = true;
    return;
  }
  if (candidate.certain && candidate.row.size() <= 1 && text != "0")
    candidate.context.fault = quote(text) + " is not a board";
  const bool has_tiles =
      names_board(name) && candidate.row.size() > 1 && !candidate.row.labelled && !candidate.row.compact;
  const bool is_number = candidate.row.compact && candidate.row.size() < 8;
  if (candidate.certain || has_tiles || (resembles_board(candidate.row.tiles()) && !is_number))
    candidates_.push_back(std::move(candidate));
}

void Record::add_candidates(std::string_view key, std::vector<Candidate> candidates) {
  const std::string name = plain_name(key);
  for (Candidate& candidate : candidates) {
    if (names_goal(name) && name != column_) {
      take_goal(candidate.row);
    } else if (adopt(key, candidate)) {
      // The boards of a nested record stay chosen by their own key.
      if (column_.empty() || candidate.key != column_) candidate.key = name;
      candidates_.push_back(std::move(candidate));
    }
  }
}

bool Record::adopt(std::string_view key, Candidate& candidate) const {
  const std::string name = plain_name(key);
  if (!column_.empty() && name != column_ && candidate.key != column_) return false;
  if (column_.empty() && (names_goal(name) || (names_solution(name) && !candidate.context.claim))) return false;
  annotate(candidate);
  return candidate.certain || name == column_ || names_board(name) || resembles_board(candidate.row.tiles());
}

int Record::rank_of(const std::string& name) const {
  if (!column_.empty()) return name == column_ ? 1 : -1;
  if (name == "board") return 3;
  if (names_start(name)) return 2;
  return names_board(name) ? 1 : 0;
}

std::vector<Candidate> Record::take_boards() {
  std::vector<Candidate> candidates = std::exchange(candidates_, {});
  // What only a field's name made a candidate gives way to a real board.
  const auto is_real = [](const Candidate& candidate) { return resembles_board(candidate.row.tiles()); };
  if (column_.empty() && std::ranges::any_of(candidates, is_real)) {
    std::erase_if(candidates, [&](const Candidate& candidate) {
      return !is_real(candidate) && (!candidate.certain || (candidate.key == "board" && candidate.row.size() <= 1));
    });
  }
  int best = 0;
  for (const Candidate& candidate : candidates) best = std::max(best, rank_of(candidate.key));
  std::erase_if(candidates, [&](const Candidate& candidate) { return rank_of(candidate.key) < best; });
  rivals_.clear();
  for (Candidate& candidate : candidates) {
    if (rivals_.size() < 2 && (rivals_.empty() || rivals_[0] != candidate.key)) rivals_.push_back(candidate.key);
    candidate.certain = true;
    // This program marks all rows, so a board of its own without a mark is a single row or column.
    const Row& row = candidate.row;
    if (has_own_field_ && has_index_ && row.widths.empty() && !candidate.context.size && size_.cells() == 0 &&
        row.size() <= kMaxSide && row.size() > 0) {
      candidate.context.size = row.slashed ? Size{1, row.size()} : Size{row.size(), 1};
    }
    annotate(candidate);
  }
  if (rivals_.size() < 2) rivals_.clear();
  return candidates;
}

Candidate Record::missing_board() const {
  Candidate candidate{{}, {}, column_, true};
  candidate.row.line = line_;
  candidate.context.fault = "there is no board";
  if (!error_.empty()) candidate.context.fault += fmt::format(" ({})", printable(error_.substr(0, 300)));
  annotate(candidate);
  return candidate;
}

void Record::annotate(Candidate& candidate) const {
  Context& context = candidate.context;
  if (!context.size && size_.cells() > 0) context.size = size_;
  if (!context.claim && (!claim_.status.empty() || claim_.moves)) context.claim = claim_;
  if (context.goal || !context.fault.empty()) return;
  context.goal = goal_;
  if (!goal_fault_.empty()) context.fault = "in the goal, " + goal_fault_;
  if (!goal_row_) return;
  const std::vector<int>& widths = candidate.row.widths;
  const bool same_shape = !widths.empty() && goal_row_->widths.empty();
  try {
    context.goal = goal_of(*goal_row_, same_shape ? Size{widths[0], static_cast<int>(widths.size())} : context.size);
  } catch (const std::invalid_argument& error) {
    context.fault = fmt::format("in the goal, {}", error.what());
  }
}

}  // namespace slidestar::input
