#include "core/input/positions.h"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "core/geometry.h"
#include "core/input/records/field_names.h"
#include "core/input/rows/cells.h"
#include "core/input/rows/seen_tiles.h"

namespace slidestar::input {

bool Positions::take(Line line) {
  const std::size_t first = line.text.find_first_not_of(" \t\"");
  if (first == std::string_view::npos) return line_ != 0;
  const bool may_be_heading = line.text[first] == 's' || line.text[first] == 'S';
  if (line_ == 0 && !may_be_heading) return false;

  const std::string name = plain_name(line.text);
  if (name == "startingpositionsforeachtile") {
    flush();
    size_ = grids_.take_size_line();
    grids_.flush();
    line_ = line.number;
    return true;
  }
  if (line_ == 0) return false;
  if (name.starts_with("goalpositions") && !goal_) {
    goal_.emplace();
    return true;
  }
  std::vector<int>& cells = goal_ ? *goal_ : start_;
  const Cells numbers = split_cells(line.text);
  // Among single numbers, a pair is the size line of the next board.
  if (numbers.size() == 2 && goal_ && !cells.empty() && is_number(numbers[1])) {
    flush();
    return false;
  }
  for (const Cell& cell : numbers) {
    if (!is_empty(cell)) cells.push_back(is_number(cell) ? cell.value : kNotATile);
  }
  const std::size_t expected =
      size_ && size_->width <= kMaxSide && size_->height <= kMaxSide && std::min(size_->width, size_->height) > 0
          ? size_->cells()
          : start_.size();
  if ((goal_ && goal_->size() >= expected) || start_.size() > 4 * kMaxCells) flush();
  return true;
}

Board Positions::board_with(const std::vector<int>& cells, std::string_view which) const {
  const int count = static_cast<int>(cells.size());
  const int side = square_side(count);
  const Size size = entries_.options().size.value_or(size_.value_or(Size{side, side}));
  if (count == 0 || std::int64_t{size.width} * size.height != count) {
    throw std::invalid_argument(fmt::format("{} {} positions do not fill the board", count, which));
  }
  std::vector<int> tiles(count, -1);
  for (int tile = 0; tile < count; ++tile) {
    const int cell = cells[tile];
    if (cell < 0 || cell >= count || tiles[cell] >= 0) {
      throw std::invalid_argument(fmt::format("the {} position of tile {} is {}", which, tile,
                                              cell < 0 || cell >= count ? "not on the board" : "taken by another"));
    }
    tiles[cell] = tile;
  }
  return {size, tiles};
}

void Positions::flush() {
  if (line_ == 0) return;
  Row row;
  row.line = std::exchange(line_, 0);
  Context context;
  try {
    const Board start = board_with(start_, "starting");
    const Board goal = board_with(goal_.value_or(std::vector<int>()), "goal");
    row.values.assign(start.tiles().begin(), start.tiles().end());
    context.size = start.size();
    context.goal = goal == Goal::first().board(goal.size()) ? Goal::first() : Goal(goal);
  } catch (const std::invalid_argument& error) {
    context.fault = error.what();
  }
  entries_.add(row, std::move(context));
  start_.clear();
  goal_.reset();
}

}  // namespace slidestar::input
