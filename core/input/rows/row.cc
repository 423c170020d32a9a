#include "core/input/rows/row.h"

#include <algorithm>

namespace slidestar::input {

bool Row::has_blank() const { return std::ranges::find(tiles(), 0) != tiles().end(); }

void Row::fill_edge(bool at_front) {
  values.insert(at_front ? values.begin() : values.end(), 0);
  if (!widths.empty()) ++(at_front ? widths.front() : widths.back());
  --(at_front ? empty_before : empty_after);
}

void fill_empty_edge(Row& upper, Row& lower) {
  Row& shorter = upper.size() < lower.size() ? upper : lower;
  const Row& longer = upper.size() < lower.size() ? lower : upper;
  if (shorter.size() + 1 != longer.size() || shorter.has_blank() || !shorter.widths.empty()) return;
  const bool at_front = shorter.empty_before > longer.empty_before;
  if (at_front || shorter.empty_after > longer.empty_after) shorter.fill_edge(at_front);
}

void stack_row(Row& grid, const Row& row) {
  if (grid.widths.empty()) grid.line = row.line;
  if (grid.word.empty()) grid.word = row.word;
  grid.values.insert(grid.values.end(), row.values.begin(), row.values.end());
  grid.widths.push_back(row.size());
  grid.lines.push_back(row.line);
}

}  // namespace slidestar::input
