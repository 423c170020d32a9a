#include "core/input/rows/seen_tiles.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

namespace slidestar::input {

void SeenTiles::add(std::span<const int> values) {
  count_ += static_cast<int>(values.size());
  for (const int value : values) {
    if (value < 0 || value >= kRange || seen_[value]) continue;
    seen_[value] = true;
    ++distinct_;
    highest_ = std::max(highest_, value);
  }
}

bool SeenTiles::is_whole() const {
  return count_ > 0 && distinct_ == count_ && highest_ == count_ - (seen_[0] ? 1 : 0);
}

bool SeenTiles::is_continued_by(std::span<const int> values) const {
  const auto repeated = std::ranges::count_if(values, [&](int value) { return has(value); });
  return 2 * repeated < std::min<std::ptrdiff_t>(std::max(distinct_, 1), std::ssize(values));
}

int tiles_in_range(std::span<const int> values) {
  std::array<bool, SeenTiles::kRange> seen{};
  const std::size_t end = std::min(values.size() + 1, seen.size());
  int distinct = 0;
  for (const unsigned value : values) distinct += value < end && !std::exchange(seen[value], true) ? 1 : 0;
  return distinct;
}

bool resembles_board(std::span<const int> values) {
  return values.size() >= 4 &&
         2 * tiles_in_range(values) > std::min<std::ptrdiff_t>(std::ssize(values), SeenTiles::kRange);
}

int square_side(int cells) {
  const auto side = static_cast<int>(std::lround(std::sqrt(cells)));
  return side * side == cells ? side : 0;
}

}  // namespace slidestar::input
