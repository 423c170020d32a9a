#include "core/input/shape.h"

#include <algorithm>
#include <cmath>
#include <string>

#include "core/geometry.h"
#include "core/input/rows/seen_tiles.h"

namespace slidestar::input {
namespace {

std::string tile_name(int tile) { return tile == 0 ? "the blank" : fmt::format("tile {}", tile); }

// The place of the first value that is out of range or a repeat.
std::optional<int> first_bad_cell(std::span<const int> values, int cells) {
  SeenTiles seen;
  for (int cell = 0; cell < std::ssize(values); ++cell) {
    if (values[cell] < 0 || values[cell] >= cells || seen.has(values[cell])) return cell;
    seen.add(values.subspan(cell, 1));
  }
  return std::nullopt;
}

// Which tile explains why there are too many or too few.
std::string explain_count(std::span<const int> values, int cells) {
  if (const auto cell = first_bad_cell(values, cells); cell && std::ssize(values) > cells) {
    const int tile = values[*cell];
    return fmt::format(": {} is {}", tile_name(tile), tile >= 0 && tile < cells ? "doubled" : "out of range");
  }
  const SeenTiles seen(values);
  for (int tile = 0; tile < cells; ++tile) {
    if (!seen.has(tile)) return fmt::format(": {} is missing", tile_name(tile));
  }
  return "";
}

int usual_width(const std::vector<int>& widths) {
  const auto votes = [&](int width) { return std::pair(std::ranges::count(widths, width), width); };
  return *std::ranges::max_element(widths, {}, votes);
}

[[noreturn]] void reject_unknown_shape(int cells) {
  int height = static_cast<int>(std::sqrt(cells));
  while (cells % height != 0) --height;
  const int width = cells / height;
  reject(
      "{0} tiles can make a {1}x{2} or a {2}x{1} board: say which with --size WIDTHxHEIGHT, or put / between the rows",
      cells, width, height);
}

bool makes_rectangle(int cells) {
  for (int width = 1; width <= kMaxSide; ++width) {
    if (cells % width == 0 && cells / width <= kMaxSide) return true;
  }
  return false;
}

// The size of a goal that is a board of so many cells. A named goal fits every size.
std::optional<Size> shape_of(const std::optional<Goal>& goal, int cells) {
  if (!goal || goal->fits({1, 1})) return std::nullopt;
  for (int width = 1; width <= kMaxSide; ++width) {
    if (cells % width == 0 && goal->fits({width, cells / width})) return Size{width, cells / width};
  }
  return std::nullopt;
}

bool is_prime_side(int cells) {
  return cells == 2 || cells == 3 || cells == 5 || cells == 7 || cells == 11 || cells == 13;
}

// Rows that are marked within a line or by brackets speak for themselves, unless a given size contradicts them.
Size size_by_rows(const Row& row, std::optional<Size> given) {
  const int cells = row.size();
  const Size size{usual_width(row.widths), static_cast<int>(row.widths.size())};
  for (int i = 0; i < size.height; ++i) {
    if (row.widths[i] == size.width) continue;
    reject("row {} has {} tiles, not {}{}", i + 1, row.widths[i], size.width, explain_count(row.tiles(), size.cells()));
  }
  if (given && *given != size && given->cells() == cells) {
    reject("the board is {} (width x height), not {}", size.to_string(), given->to_string());
  }
  // Tiles of a square board in too few rows mean that a row is lost, not that they are out of range.
  const Size square{size.width, size.width};
  const bool row_lost = size.height < size.width && size.width <= kMaxSide && cells - tiles_in_range(row.tiles()) > 1 &&
                        !first_bad_cell(row.tiles(), square.cells());
  return given.value_or(row_lost ? square : size);
}

// For tiles with no marked rows. A damaged board gets the size that it most likely had.
Size size_by_count(const Row& row, const SizeClues& clues) {
  const int cells = row.size();
  if (clues.given) return *clues.given;
  if (clues.declared) return *clues.declared;
  if (const auto size = shape_of(clues.goal, cells)) return *size;
  if (row.slashed && row.enclosed && cells == 4) return {1, cells};  // As this program writes a column.
  if (const int side = square_side(cells)) return {side, side};
  const bool whole = is_whole(row.tiles());
  if (whole && row.slashed && clues.previous.cells() != cells + 1) return {1, cells};
  if (whole && row.has_blank() && clues.tiles_only && is_prime_side(cells)) return {cells, 1};
  if (whole && row.has_blank() && makes_rectangle(cells)) {
    if (square_side(cells + 1) == 0 || cells < 8) reject_unknown_shape(cells);
    reject("tile {} is missing; if the board has only {} cells, give its --size", cells, cells);
  }
  if (clues.previous.cells() > 0 && std::abs(clues.previous.cells() - cells) <= 2) return clues.previous;
  const int side = std::clamp(static_cast<int>(std::lround(std::sqrt(cells))), 2, kMaxSide);
  return {side, side};
}

}  // namespace

Size size_of(const Row& row, const SizeClues& clues) {
  const int cells = row.size();
  if (cells > kMaxCells + kMaxSide) reject("{0} tiles are too many: the largest board is {1}x{1}", cells, kMaxSide);
  const Size size = row.widths.empty() ? size_by_count(row, clues) : size_by_rows(row, clues.given);
  if (size.cells() != cells) {
    reject("a {} board needs {} tiles, not {}{}", size.to_string(), size.cells(), cells,
           explain_count(row.tiles(), size.cells()));
  }
  return size;
}

std::uint64_t line_of_fault(const Row& row) {
  if (row.lines.empty() || row.size() > kMaxCells) return row.line;
  const int width = usual_width(row.widths);
  const auto odd = std::ranges::find_if(row.widths, [&](int other) { return other != width; });
  if (odd != row.widths.end()) return row.lines[odd - row.widths.begin()];
  const auto cell = first_bad_cell(row.tiles(), std::max(row.size(), width * width));
  return cell ? row.lines[*cell / width] : row.line;
}

}  // namespace slidestar::input
