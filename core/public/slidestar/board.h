// Boards, goals and moves as users see them.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace slidestar {

inline constexpr int kMaxSide = 16;

struct Size {
  int width = 0;
  int height = 0;

  /// Reads "WxH". Throws std::invalid_argument for other text, or a side outside 1 to kMaxSide.
  static Size parse(std::string_view text);

  [[nodiscard]] constexpr int cells() const { return width * height; }
  [[nodiscard]] std::string to_string() const;
  friend bool operator==(Size, Size) = default;
};

class Goal;

/// An arrangement of the tiles 1 to cells - 1 and the blank, 0. A Board is always valid, though not always solvable.
class Board {
 public:
  /// Takes the tiles row by row. Throws std::invalid_argument naming the tile that is doubled, missing or out of range.
  Board(Size size, std::span<const int> tiles);

  /// Reads one board, such as "1 2 3/4 5 6/7 0 8". Throws std::invalid_argument with the cause.
  static Board parse(std::string_view text);

  /// These two take a board whose numbers repeat, which suits only a goal that repeats them likewise.
  static Board with_identical_tiles(Size size, std::span<const int> tiles);
  static Board parse(std::string_view text, const Goal& goal);
  [[nodiscard]] bool has_identical_tiles() const;

  [[nodiscard]] Size size() const { return size_; }
  [[nodiscard]] std::span<const std::uint8_t> tiles() const { return tiles_; }
  /// The cell of the blank, counted row by row from 0.
  [[nodiscard]] int blank() const;
  /// The board after the blank has gone U, D, L or R; nothing if it would leave the board or `move` is another letter.
  [[nodiscard]] std::optional<Board> after(char move) const;
  /// The same for a string of moves.
  [[nodiscard]] std::optional<Board> after(std::string_view moves) const;
  /// Rows joined by "/", tiles by spaces.
  [[nodiscard]] std::string to_string() const;

  friend bool operator==(const Board&, const Board&) = default;

 private:
  Board() = default;

  Size size_;
  std::vector<std::uint8_t> tiles_;
};

/// What counts as one move: sliding a single tile, or any number of tiles of one row or column.
enum class Metric { kSingle, kMulti };

/// The length of `moves`, which have a letter for each tile moved. In Metric::kMulti a run of one letter is one move.
int count_moves(std::string_view moves, Metric metric);

/// What solved means: one of the usual orders, which fit every size, or one given board, whole or in part. Tiles
/// whose number it repeats are identical, so they may end on each other's cells.
class Goal {
 public:
  /// Any tile may end on this cell, and so may the blank unless the goal has a 0. It is written as "?".
  static constexpr int kAny = -1;

  /// 1 at the top left and the blank last.
  Goal() = default;
  explicit Goal(Board board);
  /// Takes the tiles row by row, with kAny for the open cells. Throws as Board::with_identical_tiles().
  Goal(Size size, std::span<const int> tiles);

  static Goal last() { return {}; }
  /// The blank at the top left, then 1.
  static Goal first() { return Goal(Order::kFirst); }
  /// A clockwise spiral from the top left that ends in the blank.
  static Goal snail() { return Goal(Order::kSnail); }
  /// The first row of last(), with all other cells open.
  static Goal row() { return Goal(Order::kRow); }
  /// Likewise its first row and its first column.
  static Goal fringe() { return Goal(Order::kFringe); }
  /// Reads "last", "first", "snail" (or "blank-last", "blank-first", "spiral"), "row", "fringe" or a board, which may
  /// have "?". Throws std::invalid_argument.
  static Goal parse(std::string_view text);

  /// That of a given board. The named goals have none, because they fit every size.
  [[nodiscard]] std::optional<Size> size() const { return given_ ? std::optional(given_->size()) : std::nullopt; }
  /// False only for a given board of another size.
  [[nodiscard]] bool fits(Size size) const;
  /// Whether it has open cells. A single one does not count if only one tile is left for it.
  [[nodiscard]] bool is_partial() const { return !open_cells_.empty() || order_ >= Order::kRow; }
  [[nodiscard]] bool has_identical_tiles() const { return has_identical_tiles_; }
  /// Whether each tile has just one cell to end on.
  [[nodiscard]] bool is_whole() const { return !is_partial() && !has_identical_tiles(); }
  /// Throws std::invalid_argument, with the cause, unless the board has the goal's size and repeats the same numbers.
  void require_tiles_of(const Board& board) const;
  /// The solved board. Throws std::invalid_argument if the goal does not fit, or is partial.
  [[nodiscard]] Board board(Size size) const;
  /// Row by row, with kAny for the open cells. Throws std::invalid_argument unless the goal fits.
  [[nodiscard]] std::vector<int> tiles(Size size) const;
  /// Whether the board counts as solved.
  [[nodiscard]] bool is_met_by(const Board& board) const;
  /// Text that parse() reads back.
  [[nodiscard]] std::string to_string() const;

  friend bool operator==(const Goal&, const Goal&) = default;

 private:
  enum class Order { kLast, kFirst, kSnail, kRow, kFringe };
  explicit Goal(Order order) : order_(order) {}

  void require_fit(Size size) const;

  Order order_ = Order::kLast;
  bool has_identical_tiles_ = false;
  std::optional<Board> given_;  ///< The tiles that a partial goal does not name fill its open cells in order.
  std::vector<int> open_cells_;
};

/// Whether any moves lead from the board to the goal. Throws as Goal::require_tiles_of().
bool is_solvable(const Board& board, const Goal& goal = {});

}  // namespace slidestar
