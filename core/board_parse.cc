#include "core/board_parse.h"

#include <fmt/format.h>

#include "core/goal_names.h"
#include "core/input/open_cells.h"
#include "core/input/reader.h"

namespace slidestar {

Board read_one_board(std::string_view text, std::optional<Size> size, const char* how_to_size) try {
  Reader reader(text_source(std::string(text)), "",
                {.size = size, .tiles_only = true, .how_to_size = how_to_size, .advises_flags = false});
  Entry entry = reader.next().value();
  if (!entry.board) throw std::invalid_argument(entry.error);
  if (reader.next()) throw std::invalid_argument("there is more than one board");
  return *std::move(entry.board);
} catch (const InputError& error) {
  throw std::invalid_argument(error.what());
}

Goal read_goal(std::string_view text, std::optional<Size> size) try {
  if (std::optional<Goal> named = goal_named(text)) return *std::move(named);
  std::string storage;
  const std::optional<input::Row> open = input::scan_open_row(input::in_ascii(text, storage), 0, /*is_due=*/true);
  if (!open) return Goal(read_one_board(text, size));
  return input::goal_of(*open, {.given = size, .tiles_only = true, .how_to_size = kSizeBySlashes});
} catch (const std::invalid_argument& error) {
  throw std::invalid_argument(fmt::format("a goal is last, first, snail or a board ({})", error.what()));
}

Board Board::parse(std::string_view text) { return read_one_board(text, std::nullopt); }
Goal Goal::parse(std::string_view text) { return read_goal(text, std::nullopt); }

}  // namespace slidestar
