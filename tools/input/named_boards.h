// Ten 8-puzzles in rising difficulty, for --preset and as the default boards of `compare`.
#pragma once

#include <array>
#include <string_view>

#include "core/problem.h"
#include "slidestar/board.h"

namespace slidestar {

/// Every 3x3 goal is one of these, rotated or reflected and with its tiles renamed: the blank is in a corner, on an
/// edge or in the centre.
inline constexpr std::array<std::string_view, 3> kPresetGoals = {"1 2 3/4 5 6/7 8 0", "1 2 3/4 5 6/7 0 8",
                                                                 "1 2 3/8 0 4/7 6 5"};

struct Preset {
  std::string_view name;
  /// For each of kPresetGoals, all of one depth and with about the same Manhattan distance.
  std::array<std::string_view, kPresetGoals.size()> boards;

  /// The board of this depth for a whole 3x3 goal. For any other, the board of the default goal.
  [[nodiscard]] Board board_for(const Goal& goal) const {
    constexpr Size kSize{3, 3};
    if (goal.fits(kSize) && goal.is_whole()) {
      const Canonical wanted(goal.board(kSize));
      for (std::size_t kind = 0; kind < kPresetGoals.size(); ++kind) {
        const Canonical listed(Board::parse(kPresetGoals[kind]));
        if (listed.puzzle() != wanted.puzzle()) continue;
        const Tiles tiles = listed.problem(Board::parse(boards[kind])).tiles;
        return wanted.board({tiles.data(), tiles.size()});
      }
    }
    return Board::parse(boards[0]);
  }
};

inline constexpr std::array<Preset, 10> kPresets = {{
    {"trivial", {"1 2 3/4 5 6/7 8 0", "1 2 3/4 5 6/7 0 8", "1 2 3/8 0 4/7 6 5"}},
    {"very-easy", {"1 2 3/4 5 6/7 0 8", "1 2 3/4 5 6/0 7 8", "1 2 3/8 4 0/7 6 5"}},
    {"easy", {"1 2 0/4 5 3/7 8 6", "1 0 3/4 2 6/7 5 8", "1 2 3/8 6 4/0 7 5"}},
    {"doable", {"0 1 2/4 5 3/7 8 6", "2 0 3/1 4 6/7 5 8", "1 2 0/8 6 3/7 5 4"}},
    {"gentle", {"1 0 3/8 2 5/4 7 6", "1 3 6/4 2 8/0 7 5", "1 3 4/7 2 0/6 8 5"}},
    {"fair", {"4 2 0/6 1 3/7 5 8", "2 3 6/0 5 4/1 7 8", "1 3 0/7 8 4/6 5 2"}},
    {"tricky", {"1 0 3/6 2 7/4 5 8", "1 5 6/4 8 2/0 7 3", "2 3 5/1 4 0/7 6 8"}},
    {"tough", {"4 1 2/3 0 7/5 8 6", "5 1 3/0 2 8/6 7 4", "1 3 6/7 4 8/0 5 2"}},
    {"hard", {"1 0 8/2 3 5/7 6 4", "1 6 7/4 0 2/5 8 3", "6 5 3/0 2 4/1 7 8"}},
    {"oh-boy", {"8 7 1/6 0 2/5 4 3", "2 7 4/0 3 8/5 6 1", "6 8 2/3 5 7/1 4 0"}},
}};

}  // namespace slidestar
