// Makes a board of a row of values, or says why they are none.
#pragma once

#include <fmt/format.h>

#include "core/input/entry.h"
#include "core/input/row.h"
#include "core/printable.h"

namespace slidestar::input {

/// What is known of a board's size besides its tiles, the strongest first.
struct SizeClues {
  std::optional<Size> given{};   ///< By --size, or by the board's own record or header. Marked rows must agree.
  std::optional<Size> likely{};  ///< For tiles without marked rows: by a line such as "# size: 4x3", or by the goal.
  Size previous{};               ///< Of the last good board.
  bool tiles_only = false;
  int rank = 0;  ///< Above 0 for a field of a record.
  const char* how_to_size = kSizeFlag;
};

[[noreturn]] void reject(const char* cause, const auto&... arguments) {
  throw std::invalid_argument(fmt::format(fmt::runtime(cause), arguments...));
}

/// Which tile explains why there are too many or too few.
inline std::string explain_count(const Row& row, Size size) {
  for (int tile = 0; tile < size.cells(); ++tile) {
    const auto count = std::ranges::count(row.tiles(), tile);
    const char* const fault = count > 1 ? "doubled" : "missing";
    if (count != 1) return fmt::format(": {} is {}", tile == 0 ? "the blank" : fmt::format("tile {}", tile), fault);
  }
  return fmt::format(": tile {} is out of range", std::ranges::max(row.tiles()));
}

inline Size size_by_rows(const Row& row, std::optional<Size> given) {
  const int height = static_cast<int>(row.widths.size());
  const Size size{height > 2 && row.widths[1] == row.widths[2] ? row.widths[1] : row.widths[0], height};
  for (int i = 0; i < size.height; ++i) {
    if (row.widths[i] == size.width) continue;
    reject("row {} has {} tiles, not {}{}", i + 1, row.widths[i], size.width, explain_count(row, size));
  }
  const bool is_turned = given && *given != size && given->cells() == row.size();
  if (is_turned) reject("the board is {} (width x height), not {}", size.to_string(), given->to_string());
  // Tiles of a square board in too few rows mean that a row is lost, not that they are out of range.
  const bool is_row_lost = !row.is_open && size.height < size.width && row.size() - tiles_in_range(row.tiles()) > 1 &&
                           std::ranges::max(row.tiles()) < size.width * size.width;
  return given.value_or(is_row_lost ? Size{size.width, size.width} : size);
}

/// For tiles with no marked rows. A damaged board gets the size that it most likely had.
inline Size size_by_count(const Row& row, const SizeClues& clues) {
  const int cells = row.size();
  if (const std::optional<Size> known = clues.given ? clues.given : clues.likely) return *known;
  if (row.is_joined_by(kSlash) && (clues.tiles_only || clues.rank > 0) && cells == 4) return {1, 4};  // A column.
  if (const int side = square_side(cells)) return {side, side};
  int height = static_cast<int>(std::sqrt(cells));
  while (cells % height != 0) --height;
  if (is_whole(row.tiles()) && row.is_joined_by(kSlash) && clues.previous.cells() != cells + 1) return {1, cells};
  if (is_whole(row.tiles()) && row.has_blank() && cells / height <= kMaxSide) {
    if (clues.tiles_only && height == 1) return {cells, 1};
    if (square_side(cells + 1) > 2) {
      reject("tile {0} is missing; for a board of {0} cells, give {1}", cells, clues.how_to_size);
    }
    reject("{0} tiles can make a {1}x{2} or a {2}x{1} board: say which with {3}", cells, cells / height, height,
           clues.how_to_size);
  }
  const int side = std::clamp(static_cast<int>(std::lround(std::sqrt(cells))), 2, kMaxSide);
  return clues.previous.width > 0 && std::abs(clues.previous.cells() - cells) <= 2 ? clues.previous : Size{side, side};
}

/// Throws std::invalid_argument with the cause.
inline Board board_of(const Row& row, const SizeClues& clues) {
  if (!row.fault.empty() || row.size() == 0) reject("{}", row.fault.empty() ? "there is no board" : row.fault);
  if (row.size() > kMostTiles + kMaxSide) reject("{} tiles are too many: the largest board is 16x16", row.size());
  if (std::ranges::count(row.tiles(), kWord) > 0) reject("{} is not a tile", quote(row.word));
  if (row.is_open) reject("\"?\" is not a tile: only a goal may have it");
  const auto is_twice = [&](int tile) { return std::ranges::count(row.tiles(), tile) == 2; };
  if (!row.widths.empty() && all_of(row.tiles(), is_twice)) reject("there are two boards: put one below the other");
  const bool is_number = row.size() == 8 && row.is_joined_by(kJoined) && !row.has_blank() && is_whole(row.tiles());
  const bool lost_zero = is_number && clues.given.value_or(clues.likely.value_or(Size{3, 3})) == Size{3, 3};
  if (lost_zero) reject("the blank is missing: a spreadsheet may have dropped a leading 0");
  const Size size = row.widths.empty() ? size_by_count(row, clues) : size_by_rows(row, clues.given);
  if (size.cells() == row.size() && std::ranges::min(row.tiles()) == 0) return {size, row.tiles()};  // The usual case.
  Values tiles = row.values;
  const int highest = !row.has_blank() && is_whole(row.tiles()) ? row.size() : -1;
  for (int& tile : tiles) tile = tile == highest ? 0 : tile_for(tile, row.tiles());
  if (size.cells() == row.size()) return {size, tiles_of(tiles)};
  reject("a {} board needs {} tiles, not {}{}", size.to_string(), size.cells(), row.size(), explain_count(row, size));
}

/// The same for a goal. One with open cells has the size that a board in its place would have.
inline Goal goal_of(const Row& row, const SizeClues& clues) {
  if (!row.is_open) return Goal(board_of(row, clues));
  Row stand_in = row;
  stand_in.is_open = false;
  for (int number = 0; int& tile : stand_in.values) tile = tile == kWord ? kWord : number++;
  Values tiles = row.values;
  for (int& tile : tiles) tile = tile == kOpenCell ? Goal::kAny : tile_for(tile, row.tiles());
  return {board_of(stand_in, clues).size(), tiles_of(tiles)};
}

/// The size of a goal that is a board of so many cells.
inline std::optional<Size> size_of_goal(const std::optional<Goal>& goal, int cells) {
  const std::optional<Size> size = goal ? goal->size() : std::nullopt;
  return size && size->cells() == cells ? size : std::nullopt;
}

}  // namespace slidestar::input
