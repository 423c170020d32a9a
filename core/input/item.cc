#include "core/input/item.h"

#include <cmath>

#include "core/goal_set.h"
#include "core/input/refusal.h"
#include "core/text/printable.h"
#include "core/text/scanning.h"

namespace slidestar::input {
namespace {

template <class... Arguments>
[[noreturn]] void reject(fmt::format_string<Arguments...> cause, Arguments&&... arguments) {
  throw std::invalid_argument(fmt::format(cause, std::forward<Arguments>(arguments)...));
}

/// What is known of a board's size besides its cells, the strongest first.
struct SizeClues {
  std::optional<Size> given{};   ///< By --size, or by the board's own record or header.
  std::optional<Size> likely{};  ///< For tiles without marked rows: by a line such as "# size: 4x3", or by the goal.
  Size previous{};
  bool stands_alone = false;  ///< It fills an argument or a field, so nothing of it is missing or left over.
};

/// Which tile explains why there are too many or too few.
std::string explain_count(const Row& row, Size size) {
  const auto [tiles, numbering] = tiles_for(row.span());
  if (numbering == Numbering::kHighestIsBlank && row.size() + 1 == size.cells()) return "the blank is missing";
  for (int tile = 0; tile < size.cells(); ++tile) {
    const auto count = std::ranges::count(tiles, tile);
    if (count == 1) continue;
    const std::string name = tile == 0 ? "the blank" : fmt::format("tile {}", tile);
    return fmt::format("{} is {}", name, count > 1 ? "doubled" : "missing");
  }
  return fmt::format("tile {} is out of range", std::ranges::max(tiles));
}

/// Tiles of a square board in too few rows mean that a row is lost, not that they are out of range.
bool has_lost_a_row(const Row& row, Size size) {
  const auto is_too_high = [&](int value) { return value > size.cells(); };
  return size.height < size.width && !row.has_open_cells() && std::ranges::any_of(row.values, is_too_high) &&
         std::ranges::max(row.values) < size.width * size.width;
}

Size size_by_rows(const Row& row, std::optional<Size> given) {
  const int height = static_cast<int>(row.widths.size());
  const bool first_row_is_outvoted = height > 2 && row.widths[1] == row.widths[2];
  const Size size{row.widths[first_row_is_outvoted ? 1 : 0], height};
  for (int i = 0; i < height; ++i) {
    if (row.widths[i] == size.width) continue;
    reject("row {} has {} tiles, not {}: {}", i + 1, row.widths[i], size.width, explain_count(row, size));
  }
  if (given && *given != size && given->cells() == row.size()) {
    reject("the board is {} (width x height), not {}", size.to_string(), given->to_string());
  }
  return given.value_or(has_lost_a_row(row, size) ? Size{size.width, size.width} : size);
}

/// For a whole board without marked rows that is no square.
Size size_of_strip(const Row& row, const SizeClues& clues, const ReadOptions& options) {
  const int cells = row.size();
  int height = static_cast<int>(std::sqrt(cells));
  while (cells % height != 0) --height;
  if (options.is_argument() && height == 1) return {cells, 1};
  if (square_side(cells + 1) > 2) {
    reject("tile {0} is missing; for a board of {0} cells, give {1}", cells, options.how_to_size);
  }
  if (cells / height > kMaxSide) return clues.previous;
  reject("{0} tiles can make a {1}x{2} or a {2}x{1} board: say which with {3}", cells, cells / height, height,
         options.how_to_size);
}

/// For tiles with no marked rows. A damaged board gets the size that it most likely had.
Size size_by_count(const Row& row, const SizeClues& clues, const ReadOptions& options) {
  if (clues.given) return *clues.given;
  if (clues.likely) return *clues.likely;
  const int cells = row.size();
  const bool may_be_column = row.is_joined_by(kSlash) && clues.previous.cells() != cells + 1;
  if (may_be_column && clues.stands_alone && cells == kFewestTiles) return {1, cells};
  if (const int side = square_side(cells)) return {side, side};
  const bool is_sound = row.has_open_cells() || row.is_whole();
  if (is_sound && may_be_column) return {1, cells};
  if (is_sound && (row.has_blank() || row.has_open_cells())) {
    if (const Size strip = size_of_strip(row, clues, options); strip.cells() == cells) return strip;
  }
  constexpr int kMostMiscounted = 2;
  if (clues.previous.cells() > 0 && std::abs(clues.previous.cells() - cells) <= kMostMiscounted) return clues.previous;
  const int side = std::clamp(static_cast<int>(std::lround(std::sqrt(cells))), 2, kMaxSide);
  return {side, side};
}

void require_tiles(const Item& item, ValueSpan tiles, const ReadOptions& options) {
  if (options.advises_flags && !item.remedy.empty()) reject("{}: {}", item.fault, item.remedy);
  if (!item.fault.empty()) reject("{}", item.fault);
  if (tiles.empty()) reject("there is no board");
  if (std::ssize(tiles) > kMostTiles + kMaxSide) {
    reject("{} tiles are too many: the largest board is 16x16", tiles.size());
  }
  if (std::ranges::all_of(tiles, [](int tile) { return is_number(tile) || tile == kOpenCell; })) return;
  if (item.row.word.find("??") != kNowhere) reject("each ? needs a space or a comma between it and the next");
  reject("{} is not a tile", quote(item.row.word));
}

Size size_of(const Row& row, const SizeClues& clues, const ReadOptions& options) {
  const Size size = row.widths.empty() ? size_by_count(row, clues, options) : size_by_rows(row, clues.given);
  if (size.cells() == row.size()) return size;
  if (size == Size{3, 3} && row.is_joined_by(kJoined) && row.is_whole() && !row.has_blank()) {
    reject("the blank is missing: a spreadsheet may have dropped a leading 0");
  }
  if (options.advises_flags && options.goal && options.goal->has_identical_tiles() && row.size() > size.cells()) {
    reject("a {} board needs {} tiles, not {}: to skip an index, give --column", size.to_string(), size.cells(),
           row.size());
  }
  reject("a {} board needs {} tiles, not {}: {}", size.to_string(), size.cells(), row.size(), explain_count(row, size));
}

/// Damage can leave a board whole in another numbering, so that may not change unannounced.
void require_usual_numbering(Numbering numbering, Size size, const Precedent& precedent) {
  if (precedent.size.cells() == 0 || precedent.numbering == numbering) return;
  if (numbering == Numbering::kFromZero) reject("the blank is doubled, and tile {} is missing", size.cells() - 1);
  if (precedent.numbering == Numbering::kFromZero) reject("0 is a tile in the boards above, but not here");
  const bool may_be_cut_short = size.cells() < precedent.size.cells() && !precedent.declared_size;
  if (numbering == Numbering::kHighestIsBlank && may_be_cut_short) {
    reject("the blank is missing, and the board is smaller than the one before (see --size)");
  }
}

/// That of a goal with as many cells, if the goal has a shape of its own.
std::optional<Size> size_by_goal(int cells, const Item* goal, const ReadOptions& options) {
  const std::optional<Goal>& known = options.goal || goal == nullptr ? options.goal : goal->known_goal;
  std::optional<Size> size = known ? known->size() : std::nullopt;
  if (!size && goal != nullptr && !goal->row.widths.empty() && is_regular(goal->row.widths)) {
    size = {goal->row.widths[0], static_cast<int>(goal->row.widths.size())};
  }
  return size && size->cells() == cells ? size : std::nullopt;
}

Size size_of_board(const Item& item, const Tiles& tiles, const Item* goal, const Precedent& precedent,
                   const ReadOptions& options) {
  require_tiles(item, span_of(tiles.values), options);
  if (item.row.has_open_cells()) reject("\"?\" is not a tile: only a goal may have it");
  const SizeClues clues{
      .given = options.size ? options.size : item.size,
      .likely = precedent.declared_size ? precedent.declared_size : size_by_goal(item.row.size(), goal, options),
      .previous = precedent.size,
      .stands_alone = options.is_argument() || item.style == Style::kRecord};
  const Size size = size_of(item.row, clues, options);
  require_usual_numbering(tiles.numbering, size, precedent);
  return size;
}

Goal goal_with(const Item& item, const SizeClues& clues, const ReadOptions& options) {
  if (item.known_goal) return *item.known_goal;
  Values tiles = tiles_for(item.row.span()).values;
  require_tiles(item, span_of(tiles), options);
  const Size size = size_of(item.row, clues, options);
  std::ranges::replace(tiles, kOpenCell, Goal::kAny);
  return {size, span_of(tiles)};
}

/// A goal without marked rows takes the shape of its board, and it must number its tiles as the board does.
Goal goal_for_board(const Item& goal, const Row& start, Size size, const ReadOptions& options) try {
  if (goal.known_goal) return *goal.known_goal;
  const auto counts_from_zero = [](const Row& row) { return tiles_for(row.span()).numbering == Numbering::kFromZero; };
  Goal read =
      goal_with(goal, {.likely = size.cells() == goal.row.size() ? std::optional(size) : std::nullopt}, options);
  if (counts_from_zero(goal.row) != counts_from_zero(start)) reject("0 must be a tile in both boards, or in neither");
  return read;
} catch (const std::invalid_argument& error) {
  reject("in the goal, {}", error.what());
}

}  // namespace

Entry entry_for(Item&& item, const Item* goal, const Precedent& precedent, const ReadOptions& options) {
  Entry entry{.line = item.row.line, .kept = std::move(item.kept), .metric = item.metric};
  try {
    if (goal != nullptr) entry.goal = goal->known_goal;
    const Tiles tiles = tiles_for(item.row.span());
    const Size size = size_of_board(item, tiles, goal, precedent, options);
    if (goal != nullptr && !options.goal) entry.goal = goal_for_board(*goal, item.row, size, options);
    const std::optional<Goal>& own_goal = options.goal ? options.goal : entry.goal;
    entry.board = own_goal ? board_for(*own_goal, size, span_of(tiles.values)) : Board(size, span_of(tiles.values));
  } catch (const std::invalid_argument& error) {
    const std::uint64_t line = std::max(entry.line, item.damaged_line);
    entry.error = located(options.name, line, error.what());
    if (line > entry.line && !options.name.empty()) {
      entry.error += fmt::format(" (the board starts on line {})", entry.line);
    }
  }
  return entry;
}

Goal goal_in(const Item& item, const ReadOptions& options) {
  return goal_with(item, {.given = options.size ? options.size : item.size, .stands_alone = true}, options);
}

}  // namespace slidestar::input
