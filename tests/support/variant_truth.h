// Independent truth for either metric and any goal, on small boards: breadth-first search from all that meet the goal.
#pragma once

#include <algorithm>
#include <map>
#include <numeric>
#include <random>
#include <string>
#include <vector>

#include "slidestar/board.h"

namespace slidestar::test {

/// Tiles that the goal does not name are alike, which keeps the space small.
class VariantTruth {
 public:
  VariantTruth(Size size, const std::vector<int>& goal, Metric metric) : goal_(goal) {
    std::vector<std::string> queue;
    for (int blank = 0; blank < size.cells(); ++blank) {
      if (goal[blank] != (is_named(0) ? 0 : Goal::kAny)) continue;
      std::string& met = queue.emplace_back(goal.begin(), goal.end());
      met[blank] = 0;
      distances_[met] = 0;
    }
    for (std::size_t next = 0; next < queue.size(); ++next) {
      const int distance = distances_[queue[next]];
      for (const auto& [right, down] : {std::pair{1, 0}, {-1, 0}, {0, 1}, {0, -1}}) {
        std::string board = queue[next];
        int blank = static_cast<int>(board.find('\0'));
        for (int x = blank % size.width + right, y = blank / size.width + down;
             x >= 0 && x < size.width && y >= 0 && y < size.height; x += right, y += down) {
          std::swap(board[blank], board[y * size.width + x]);
          blank = y * size.width + x;
          if (distances_.try_emplace(board, distance + 1).second) queue.push_back(board);
          if (metric == Metric::kSingle) break;
        }
      }
    }
  }

  /// -1 if the board cannot meet the goal.
  [[nodiscard]] int distance(const Board& board) const {
    std::string key;
    for (const int tile : board.tiles()) key += static_cast<char>(tile == 0 || is_named(tile) ? tile : Goal::kAny);
    const auto entry = distances_.find(key);
    return entry == distances_.end() ? -1 : entry->second;
  }

 private:
  [[nodiscard]] bool is_named(int tile) const { return std::ranges::count(goal_, tile) > 0; }

  std::vector<int> goal_;
  std::map<std::string, int> distances_;
};

/// A random arrangement of which only so many cells are named; the blank may be among them.
inline std::vector<int> random_goal(Size size, int named, std::mt19937& random) {
  std::vector<int> tiles(size.cells());
  std::iota(tiles.begin(), tiles.end(), 0);
  std::ranges::shuffle(tiles, random);
  std::fill(tiles.begin() + named, tiles.end(), Goal::kAny);
  std::ranges::shuffle(tiles, random);
  return tiles;
}

}  // namespace slidestar::test
