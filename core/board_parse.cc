#include "core/board_parse.h"

#include <absl/strings/str_replace.h>
#include <fmt/format.h>

#include "core/goal_names.h"
#include "core/input/open_cells.h"
#include "core/input/reader.h"
#include "core/text.h"

namespace slidestar {

namespace {

/// The reader's errors advise flags, which the caller of these functions does not have.
[[noreturn]] void reject_text(std::string cause, const char* how_to_size) {
  if (cause.find("--column") != kNowhere || cause.find("--pairs") != kNowhere)
    cause.erase(std::min(cause.rfind(':'), cause.size()));
  throw std::invalid_argument(absl::StrReplaceAll(cause, {{"--size", how_to_size}}));
}

Goal partial_goal(const input::Row& row, std::optional<Size> size) try {
  return input::goal_of(row, {.given = size, .tiles_only = true});
} catch (const std::invalid_argument& error) {
  reject_text(error.what(), "slashes between its rows");
}

}  // namespace

Board read_one_board(std::string_view text, std::optional<Size> size, const char* how_to_size) try {
  Reader reader(text_source(std::string(text)), "", {.size = size, .tiles_only = true});
  Entry entry = reader.next().value();
  if (!entry.board) reject_text(entry.error, how_to_size);
  if (reader.next()) throw std::invalid_argument("there is more than one board");
  return *std::move(entry.board);
} catch (const InputError& error) {
  reject_text(error.what(), how_to_size);
}

Goal read_goal(std::string_view text, std::optional<Size> size) try {
  if (std::optional<Goal> named = goal_named(text)) return *std::move(named);
  std::string storage;
  const std::optional<input::Row> open = input::scan_open_row(input::in_ascii(text, storage), 0, /*is_due=*/true);
  return open ? partial_goal(*open, size) : Goal(read_one_board(text, size));
} catch (const std::invalid_argument& error) {
  throw std::invalid_argument(fmt::format("a goal is last, first, snail or a board ({})", error.what()));
}

Board Board::parse(std::string_view text) { return read_one_board(text, std::nullopt); }
Goal Goal::parse(std::string_view text) { return read_goal(text, std::nullopt); }

}  // namespace slidestar
