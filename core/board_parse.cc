#include "core/board_parse.h"

#include <fmt/format.h>

#include "core/goal_names.h"
#include "core/input/reader.h"

namespace slidestar {

Board read_one_board(std::string_view text, std::optional<Size> size) try {
  Reader reader(text_source(std::string(text)), "", {.size = size, .tiles_only = true});
  Entry entry = reader.next().value();
  if (!entry.board) throw std::invalid_argument(entry.error);
  if (reader.next()) throw std::invalid_argument("there is more than one board");
  return *std::move(entry.board);
} catch (const InputError& error) {
  throw std::invalid_argument(error.what());
}

Goal read_goal(std::string_view text, std::optional<Size> size) try {
  const std::optional<Goal> named = goal_named(text);
  return named ? *named : Goal(read_one_board(text, size));
} catch (const std::invalid_argument& error) {
  throw std::invalid_argument(fmt::format("a goal is last, first, snail or a board ({})", error.what()));
}

Board Board::parse(std::string_view text) { return read_one_board(text, std::nullopt); }
Goal Goal::parse(std::string_view text) { return read_goal(text, std::nullopt); }

}  // namespace slidestar
