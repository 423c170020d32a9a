#include "core/input/entries.h"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>
#include <utility>

#include "core/input/rows/cells.h"
#include "core/input/rows/seen_tiles.h"
#include "core/input/shape.h"
#include "core/input/text/messages.h"

namespace slidestar::input {
namespace {

// An empty cell at one end is the blank of a board that has none and is one tile short.
Row with_empty_edge_filled(Row row) {
  const bool ragged = !row.widths.empty();
  const bool at_front = ragged ? row.widths.front() < row.widths.back() : row.empty_before > row.empty_after;
  if (ragged && row.widths.front() == row.widths.back()) return row;
  if ((at_front ? row.empty_before : row.empty_after) > 0) row.fill_edge(at_front);
  return row;
}

}  // namespace

Entries::Entries(std::string_view name, ReadOptions options) : name_(printable(name)), options_(std::move(options)) {
  const std::string& column = options_.column;
  if (column.find_first_not_of("0123456789") == std::string::npos) {
    std::from_chars(column.data(), column.data() + column.size(), column_number_);
  }
}

Board Entries::board_of(const Row& row, const Context& context) {
  if (row.rival_column != 0) {
    reject("the line holds two boards: choose one with --column {} or --column {}",
           std::min(row.column, row.rival_column), std::max(row.column, row.rival_column));
  }
  if (row.size() == 0) reject("there is no board");
  const bool has_blank = row.has_blank();
  const bool stray_letter = !row.word.empty() && row.size() != 16 && !is_whole(row.tiles());
  if (stray_letter || std::ranges::count(row.tiles(), kNotATile) > 0) reject("{} is not a tile", quote(row.word));
  const std::optional<Goal>& own_goal = context.goal ? context.goal : goal_;
  const Size size = size_of(row, {.given = options_.size ? options_.size : context.size,
                                  .declared = declared_size_,
                                  .goal = options_.goal ? options_.goal : own_goal,
                                  .previous = last_size_,
                                  .tiles_only = options_.tiles_only});
  if (row.slashed && size.width > 1 && size.cells() <= kMaxSide && !context.size && !declared_size()) {
    notice("slashes", row.line,
           fmt::format("the board is taken as {}; for a single column, give --size", size.to_string()));
  }
  if (has_blank || !is_whole(row.tiles())) return {size, row.tiles()};

  if (last_had_blank_ && size.cells() < last_size_.cells() && !declared_size()) {
    reject("the blank is missing, and the board is smaller than the one before; if that is meant, give its --size");
  }
  Values values = row.values;
  std::replace(values.begin(), values.end(), size.cells(), 0);
  Board board(size, span_of(values));
  notice("highest", row.line, fmt::format("there is no 0, so the highest number, {}, is the blank", size.cells()));
  return board;
}

void Entries::add(const Row& row, Context context) {
  if (row.has_empty_edge() && !row.has_blank() && !row.values.empty()) {
    const std::optional<Size> size = context.size ? context.size : declared_size();
    const bool one_short = size ? size->cells() == row.size() + 1 : square_side(row.size()) == 0;
    if (one_short || !row.widths.empty()) {
      if (const Row filled = with_empty_edge_filled(row); filled.has_blank()) return add(filled, std::move(context));
    }
  }
  Entry& entry = queue_.emplace_back();
  ++total_;
  unused_goal_line_ = 0;
  entry.line = last_line_ = row.line;
  entry.goal = context.goal ? context.goal : goal_;
  entry.claim = std::move(context.claim);
  if (!context.fault.empty()) {
    entry.error = locate(row.line, context.fault);
    return;
  }
  try {
    entry.board = board_of(row, context);
    last_size_ = entry.board->size();
    last_had_blank_ = row.has_blank();
  } catch (const std::invalid_argument& error) {
    const std::uint64_t line = line_of_fault(row);
    entry.error = locate(line, error.what());
    if (line != row.line && !name_.empty()) entry.error += fmt::format(" (the board starts on line {})", row.line);
  }
}

void Entries::add_fault(std::uint64_t line, std::string cause) {
  Row row;
  row.line = line;
  Context context;
  context.fault = std::move(cause);
  add(row, std::move(context));
}

void Entries::notice(std::string_view topic, std::uint64_t line, std::string_view message) {
  if (!options_.on_notice || std::ranges::find(topics_, topic) != topics_.end()) return;
  topics_.emplace_back(topic);
  options_.on_notice(locate(line, message));
}

std::string Entries::locate(std::uint64_t line, std::string_view message) const {
  return name_.empty() ? std::string(message) : fmt::format("{}:{}: {}", name_, line, message);
}

void Entries::declare(Goal goal, std::uint64_t line) {
  goal_ = std::move(goal);
  unused_goal_line_ = line;
}

void Entries::pair(Goal goal, std::uint64_t line) {
  if (!holds_last()) {
    throw Refusal(line,
                  "this goal may be meant for the boards before it, which were read without it: write it as "
                  "\"# goal: ...\" above the boards that it is for");
  }
  queue_.back().goal = std::move(goal);
  ++paired_;
}

void Entries::finish() {
  if (paired_ > 0 && total_ > paired_) {
    notice("unpaired", last_line_,
           "no goal follows this board, as one does the earlier boards, and theirs do not apply");
  }
  awaits_goal_ = false;
}

Entry Entries::take() {
  Entry entry = std::move(queue_.front());
  queue_.pop_front();
  return entry;
}

}  // namespace slidestar::input
