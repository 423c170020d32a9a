#include "core/input/text/positions.h"

#include <fmt/format.h>

#include "core/input/markup.h"
#include "core/text/scanning.h"

namespace slidestar::input {
namespace {

/// The numbers below a heading, up to `count` of them, the next heading, or the next board's size.
Row read_cells(Lines& lines, int count) {
  Row cells{.line = lines.number()};
  lines.skip(lines.peek().value());
  while (cells.size() < count) {
    const std::optional<Line> line = lines.peek();
    if (!line) break;
    const Row row = scan_row(in_ascii(line->text));
    if (row.has_words || (row.size() == 2 && cells.size() + 2 > count)) break;
    cells.values.insert(cells.values.end(), row.values.begin(), row.values.end());
    lines.skip(*line);
  }
  return cells;
}

Item tiles_on(const Row& cells, int count, std::string_view which) {
  Item item{.row = {.line = cells.line, .values = Values(cells.values.size())}, .style = Style::kRecord};
  const auto is_cell = [&](int cell) { return cell >= 0 && cell < count; };
  if (cells.size() != count || !std::ranges::all_of(cells.values, is_cell) || repeats_a_number(cells.span())) {
    item.fault = fmt::format("the {} {} positions do not fill the board", cells.size(), which);
    return item;
  }
  for (int tile = 0; tile < count; ++tile) item.row.values[cells.values[tile]] = tile;
  return item;
}

}  // namespace

bool starts_positions(std::string_view line) {
  constexpr std::size_t kLongest = 60;  // The heading, with room for spaces and marks.
  return line.size() < kLongest && std::ranges::any_of(line, is_letter) &&
         plain_name(line) == "startingpositionsforeachtile";
}

Item read_positions(Lines& lines, std::optional<Size> size) {
  const Row start_cells = read_cells(lines, kMostTiles + 1);
  const int count = size ? size->cells() : start_cells.size();
  const std::optional<Line> next = lines.peek();
  const bool has_goal = next && plain_name(next->text).starts_with("goalpos");
  Item goal = tiles_on(has_goal ? read_cells(lines, count) : Row{}, count, "goal");
  if (goal.fault.empty() && std::ranges::is_sorted(goal.row.values)) goal.known_goal = Goal::first();
  Item start = tiles_on(start_cells, count, "starting");
  start.size = size;
  start.goal = std::make_shared<Item>(std::move(goal));
  return start;
}

}  // namespace slidestar::input
