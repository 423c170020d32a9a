// Reads the research format that gives the cell of each tile, the blank first, rather than the tile on each cell:
// a line "4 4", the line "starting positions for each tile:", 16 cells, the line "goal positions:" and 16 more.
#pragma once

#include "core/input/grids.h"
#include "core/input/scan.h"

namespace slidestar::input {

class Positions {
 public:
  /// Takes the line if it starts or continues such a board.
  bool take(Line line, Grids& grids, Entries& entries) {
    const std::string name = is_open() || line.text.size() < 60 ? plain_name(line.text) : "";
    const bool starts = name == "startingpositionsforeachtile";
    if (starts) flush(entries), size_ = grids.take_size_line(), grids.flush(entries);
    if (starts || (lists_.size() == 1 && name.starts_with("goalpos"))) return lists_.push_back({line.number}), true;
    if (!is_open()) return false;
    const Values cells = scan_row(line.text).values;
    Values& list = lists_.back().values;
    const bool is_next_size = cells.size() == 2 && lists_.size() == 2 && !list.empty();
    if (!is_next_size) list.insert(list.end(), cells.begin(), cells.end());
    if (is_next_size || std::ssize(list) >= (lists_.size() == 2 ? count() : kMostTiles + 1)) flush(entries);
    return !is_next_size;
  }

  /// Hands in the board, even if it is unfinished.
  void flush(Entries& entries) {
    if (!is_open()) return;
    lists_.resize(2);
    const auto goal = std::make_shared<Item>(Item{inverse_of(lists_[1], "goal")});
    if (goal->row.fault.empty() && is_sorted(goal->row.tiles())) goal->named_goal = Goal::first();
    Item start{.row = inverse_of(lists_[0], "starting"), .size = size_, .goal = goal};
    lists_.clear();
    entries.add(std::move(start));
  }

  [[nodiscard]] bool is_open() const { return !lists_.empty(); }

 private:
  [[nodiscard]] int count() const { return size_ ? size_->cells() : lists_[0].size(); }

  [[nodiscard]] Row inverse_of(const Row& cells, std::string_view which) const {
    Row row{.line = cells.line, .values = Values(cells.values.size())};
    const bool is_full = cells.size() == count() && cells.is_board() && std::ranges::min(cells.tiles()) == 0;
    for (int tile = 0; is_full && tile < cells.size(); ++tile) row.values[cells.values[tile]] = tile;
    if (!is_full) row.fault = fmt::format("the {} {} positions do not fill the board", cells.size(), which);
    return row;
  }

  std::optional<Size> size_;
  std::vector<Row> lists_;  ///< The start's cells, and then the goal's. Empty outside such a board.
};

}  // namespace slidestar::input
