// Board::parse and Goal::parse, by the rules of the reader.
#include <fmt/core.h>

#include <stdexcept>
#include <utility>

#include "core/goal_names.h"
#include "core/input/reader.h"
#include "slidestar/board.h"

namespace slidestar {

Board Board::parse(std::string_view text) { return read_one_board(text, std::nullopt); }

Goal Goal::parse(std::string_view text) { return read_goal(text, std::nullopt); }

Goal read_goal(std::string_view text, std::optional<Size> size) try {
  const std::optional<Goal> named = goal_named(text);
  return named ? *named : Goal(read_one_board(text, size));
} catch (const std::invalid_argument& error) {
  throw std::invalid_argument(fmt::format("a goal is last, first, snail or a board ({})", error.what()));
}

Board read_one_board(std::string_view text, std::optional<Size> size) {
  ReadOptions options;
  options.size = size;
  options.tiles_only = true;
  Reader reader(text_source(std::string(text)), "", std::move(options));
  try {
    std::optional<Entry> entry = reader.next();
    if (!entry->board) throw std::invalid_argument(entry->error);
    if (reader.next()) throw std::invalid_argument("there is more than one board");
    return *std::move(entry->board);
  } catch (const InputError& error) {
    throw std::invalid_argument(error.what());
  }
}

}  // namespace slidestar
