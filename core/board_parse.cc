#include "core/board_parse.h"

#include <fmt/format.h>

#include "core/goal_names.h"
#include "core/input/reader.h"
#include "core/input/row.h"

namespace slidestar {
namespace {

Entry only_entry(std::string_view text, const ReadOptions& options) try {
  std::optional<Entry> only;
  input::Lines lines(text);
  read_boards(lines, options, {[&](Entry&& entry) {
                if (!entry.error.empty()) throw std::invalid_argument(entry.error);
                if (only) throw std::invalid_argument("there is more than one board");
                only = std::move(entry);
              }});
  return std::move(only).value();
} catch (const InputError& error) {
  throw std::invalid_argument(error.what());
}

}  // namespace

Board read_one_board(std::string_view text, std::optional<Size> size, const Goal& goal, const char* how_to_size) {
  const ReadOptions options{.origin = Origin::kBoardArgument,
                            .size = size,
                            .goal = goal.has_identical_tiles() ? std::optional(goal) : std::nullopt,
                            .how_to_size = how_to_size,
                            .advises_flags = false};
  return only_entry(text, options).board.value();
}

Goal read_goal(std::string_view text, std::optional<Size> size, const std::string& file) try {
  if (std::optional<Goal> named = goal_named(text)) return *std::move(named);
  const ReadOptions options{.name = file,
                            .origin = Origin::kGoalArgument,
                            .size = size,
                            .how_to_size = kSizeBySlashes,
                            .advises_flags = false};
  return only_entry(text, options).goal.value();
} catch (const std::invalid_argument& error) {
  throw std::invalid_argument(fmt::format("a goal is last, first, snail, row, fringe or a board ({})", error.what()));
}

Board read_board_for_goal(std::string_view text, std::optional<Size> size, std::string_view goal,
                          const char* how_to_size) {
  const bool repeats_tiles = input::scan_row(goal).has_identical_tiles();
  return read_one_board(text, size, repeats_tiles ? read_goal(goal, size) : Goal(), how_to_size);
}

Board Board::parse(std::string_view text) { return parse(text, Goal()); }
Board Board::parse(std::string_view text, const Goal& goal) { return read_one_board(text, std::nullopt, goal); }
Goal Goal::parse(std::string_view text) { return read_goal(text, std::nullopt); }

}  // namespace slidestar
