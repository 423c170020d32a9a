// Judges numbers as the tiles of a board, whatever their order and however many are wrong.
#pragma once

#include <bitset>
#include <span>

namespace slidestar::input {

/// Which values have been met.
class SeenTiles {
 public:
  /// Larger values are no tiles of any board, and always count as new.
  static constexpr int kRange = 512;

  SeenTiles() = default;
  explicit SeenTiles(std::span<const int> values) { add(values); }

  void add(std::span<const int> values);
  [[nodiscard]] int count() const { return count_; }
  [[nodiscard]] int distinct() const { return distinct_; }
  [[nodiscard]] bool has(int value) const { return value >= 0 && value < kRange && seen_[value]; }
  /// Whether they are 0 to count - 1, or 1 to count, once each.
  [[nodiscard]] bool is_whole() const;
  /// Whether most of `values` are new, as those of a further row of the same board are.
  [[nodiscard]] bool is_continued_by(std::span<const int> values) const;

 private:
  std::bitset<kRange> seen_;
  int count_ = 0;
  int distinct_ = 0;
  int highest_ = 0;
};

inline bool is_whole(std::span<const int> values) { return SeenTiles(values).is_whole(); }

/// How many different tiles of a board with as many cells are among the values.
int tiles_in_range(std::span<const int> values);

/// Whether the values are a board, or would be but for some damage.
bool resembles_board(std::span<const int> values);

/// The side of a square of so many cells, or 0.
int square_side(int cells);

}  // namespace slidestar::input
