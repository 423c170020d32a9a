#include "slidestar/board.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <numeric>
#include <stdexcept>
#include <utility>

#include "core/geometry.h"

namespace slidestar {
namespace {

void require_supported(Size size) {
  if (size.width < 1 || size.width > kMaxSide || size.height < 1 || size.height > kMaxSide) {
    throw std::invalid_argument(
        fmt::format("a board of {} is not supported: each side must be from 1 to {}", size.to_string(), kMaxSide));
  }
}

std::string tile_name(int tile) { return tile == 0 ? std::string("the blank") : fmt::format("tile {}", tile); }

/// With `may_repeat`, only the blank must be there just once.
void require_tiles(Size size, std::span<const int> tiles, bool may_repeat) {
  require_supported(size);
  if (std::cmp_not_equal(tiles.size(), size.cells())) {
    throw std::invalid_argument(
        fmt::format("a {} board needs {} tiles, not {}", size.to_string(), size.cells(), tiles.size()));
  }
  if (is_short_permutation(tiles)) return;

  std::array<bool, kMaxCells> present{};
  std::string fault;
  for (const int tile : tiles) {
    if (tile < 0 || tile >= size.cells()) {
      if (fault.empty()) fault = fmt::format("tile {} is out of range (0 to {})", tile, size.cells() - 1);
    } else if (std::exchange(present[tile], true) && fault.empty() && (!may_repeat || tile == 0)) {
      fault = tile_name(tile) + " is doubled";
    }
  }
  if (fault.empty() && present[0]) return;
  if (may_repeat) throw std::invalid_argument(fault.empty() ? "the blank is missing" : fault);
  const auto missing = static_cast<int>(std::ranges::find(present, false) - present.begin());
  throw std::invalid_argument(fmt::format("{}, and {} is missing", fault, tile_name(missing)));
}

std::string times_in_words(std::ptrdiff_t count) {
  return count == 1 ? "once" : count == 2 ? "twice" : fmt::format("on {} cells", count);
}

std::vector<int> spiral(Size size) {
  constexpr std::array kClockwise = {Move::kRight, Move::kDown, Move::kLeft, Move::kUp};
  std::vector<int> tiles(size.cells());
  int cell = 0;
  int heading = 0;
  for (int tile = 1; tile < size.cells(); ++tile) {
    tiles[cell] = tile;
    int next = neighbour(size, cell, kClockwise[heading]);
    while (next == kNoCell || tiles[next] != 0) {
      heading = (heading + 1) % 4;
      next = neighbour(size, cell, kClockwise[heading]);
    }
    cell = next;
  }
  return tiles;
}

std::string rows_text(const auto& tiles, int width) {
  std::array<char, std::size_t{4} * kMaxCells> text;  // three digits and a separator for each tile
  char* end = text.data();
  int column = 0;
  for (const int tile : tiles) {
    end = tile == Goal::kAny ? std::fill_n(end, 1, '?') : std::to_chars(end, end + 3, tile).ptr;
    if (++column == width) column = 0;
    *end++ = column == 0 ? '/' : ' ';
  }
  return {text.data(), end - 1};
}

}  // namespace

Size Size::parse(std::string_view text) {
  Size size;
  const char* const end = text.data() + text.size();
  const auto width = std::from_chars(text.data(), end, size.width);
  if (width.ec == std::errc() && width.ptr != end && (*width.ptr == 'x' || *width.ptr == 'X')) {
    const auto height = std::from_chars(width.ptr + 1, end, size.height);
    if (height.ec == std::errc() && height.ptr == end) {
      require_supported(size);
      return size;
    }
  }
  throw std::invalid_argument("a size is written as WIDTHxHEIGHT, such as 4x3");
}

std::string Size::to_string() const { return fmt::format("{}x{}", width, height); }

Board::Board(Size size, std::span<const int> tiles) : size_(size), tiles_(tiles.begin(), tiles.end()) {
  require_tiles(size, tiles, /*may_repeat=*/false);
}

Board Board::with_identical_tiles(Size size, std::span<const int> tiles) {
  require_tiles(size, tiles, /*may_repeat=*/true);
  Board board;
  board.size_ = size;
  board.tiles_.assign(tiles.begin(), tiles.end());
  return board;
}

bool Board::has_identical_tiles() const {
  std::array<bool, kMaxCells> present{};
  return std::ranges::any_of(tiles_, [&](int tile) { return std::exchange(present[tile], true); });
}

int Board::blank() const { return static_cast<int>(std::ranges::find(tiles_, 0) - tiles_.begin()); }

std::optional<Board> Board::after(char move) const { return after(std::string_view(&move, 1)); }

std::optional<Board> Board::after(std::string_view moves) const {
  Board board = *this;
  int cell = blank();
  for (const char letter : moves) {
    const std::optional<Move> move = move_named(letter);
    const int next = move ? neighbour(size_, cell, *move) : kNoCell;
    if (next == kNoCell) return std::nullopt;
    std::swap(board.tiles_[cell], board.tiles_[next]);
    cell = next;
  }
  return board;
}

std::string Board::to_string() const { return rows_text(tiles_, size_.width); }

int count_moves(std::string_view moves, Metric metric) { return length_in(metric, moves); }

Goal::Goal(Board board) : has_identical_tiles_(board.has_identical_tiles()), given_(std::move(board)) {}

Goal::Goal(Size size, std::span<const int> tiles) {
  std::vector<int> filled(tiles.begin(), tiles.end());
  for (int cell = 0, unnamed = 0; cell < std::ssize(tiles); ++cell) {
    if (tiles[cell] != kAny) continue;
    while (std::ranges::count(tiles, unnamed) > 0) ++unnamed;
    filled[cell] = unnamed++;
    open_cells_.push_back(cell);
  }
  given_ = Board::with_identical_tiles(size, filled);
  has_identical_tiles_ = given_->has_identical_tiles();
  if (open_cells_.size() == 1 && (!has_identical_tiles_ || filled[open_cells_[0]] == 0)) open_cells_.clear();
}

bool Goal::fits(Size size) const { return !given_ || given_->size() == size; }

void Goal::require_fit(Size size) const {
  if (fits(size)) return;
  throw std::invalid_argument(
      fmt::format("the board is {}, but the goal is {}", size.to_string(), given_->size().to_string()));
}

void Goal::require_tiles_of(const Board& board) const {
  require_fit(board.size());
  if (!has_identical_tiles_) {
    if (!board.has_identical_tiles()) return;
    return require_tiles(board.size(), std::vector<int>(board.tiles().begin(), board.tiles().end()), false);
  }
  const std::vector<int> wanted = tiles(board.size());
  for (const int tile : wanted) {
    const auto in_goal = std::ranges::count(wanted, tile);
    const auto on_board = std::ranges::count(board.tiles(), tile);
    if (tile == kAny || on_board == in_goal) continue;
    throw std::invalid_argument(fmt::format("the goal has tile {} {}, but the board {}", tile, times_in_words(in_goal),
                                            on_board == 0 ? "lacks it" : "has it " + times_in_words(on_board)));
  }
}

Board Goal::board(Size size) const {
  if (is_partial()) throw std::invalid_argument("a goal with ? is not one board");
  return given_ && fits(size) ? *given_ : Board(size, tiles(size));
}

std::vector<int> Goal::tiles(Size size) const {
  require_fit(size);
  require_supported(size);
  if (order_ == Order::kSnail) return spiral(size);
  std::vector<int> tiles(size.cells());
  std::iota(tiles.begin(), tiles.end(), 0);
  if (order_ != Order::kFirst) std::ranges::rotate(tiles, tiles.begin() + 1);
  if (given_) std::ranges::copy(given_->tiles(), tiles.begin());
  for (const int cell : open_cells_) tiles[cell] = kAny;
  for (int cell = size.width; order_ >= Order::kRow && cell < size.cells(); ++cell) {
    if (order_ == Order::kRow || cell % size.width > 0) tiles[cell] = kAny;
  }
  return tiles;
}

bool Goal::is_met_by(const Board& board) const {
  const auto suits = [](int wanted, int tile) { return wanted == kAny || wanted == tile; };
  return fits(board.size()) && std::ranges::equal(tiles(board.size()), board.tiles(), suits);
}

std::string Goal::to_string() const {
  if (given_) return rows_text(tiles(given_->size()), given_->size().width);
  constexpr std::array kNames = {"last", "first", "snail", "row", "fringe"};
  return kNames[static_cast<std::size_t>(order_)];
}

}  // namespace slidestar
