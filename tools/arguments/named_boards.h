// Ten 8-puzzles in rising difficulty, for `solve --preset` and as the default boards of `compare`.
#pragma once

#include <array>
#include <string_view>

namespace slidestar {

struct Preset {
  std::string_view name;
  std::string_view board;
};

/// For the goal with the blank last.
inline constexpr std::array<Preset, 10> kPresets = {{
    {"trivial", "1 2 3/4 5 6/7 8 0"},
    {"very-easy", "1 2 3/4 5 6/7 0 8"},
    {"easy", "1 2 0/4 5 3/7 8 6"},
    {"doable", "0 1 2/4 5 3/7 8 6"},
    {"gentle", "1 0 3/8 2 5/4 7 6"},
    {"fair", "4 2 0/6 1 3/7 5 8"},
    {"tricky", "1 0 3/6 2 7/4 5 8"},
    {"tough", "4 1 2/3 0 7/5 8 6"},
    {"hard", "1 0 8/2 3 5/7 6 4"},
    {"oh-boy", "8 7 1/6 0 2/5 4 3"},
}};

}  // namespace slidestar
