// Reads the sizes and goals that the input sets: "# size: 4x3", "# goal: first", "goal = [[0, 1], [2, 3]]".
#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

#include "core/input/grids/grids.h"
#include "core/input/text/lines.h"

namespace slidestar::input {

/// A goal's name or board, as a field or a line gives it. Throws std::invalid_argument.
Goal parse_goal(std::string_view text);
/// Throws std::invalid_argument unless the row is a board.
Goal goal_of(const Row& row, std::optional<Size> size);

/// Its functions throw Refusal.
class Settings {
 public:
  Settings(Entries& entries, Grids& grids) : entries_(entries), grids_(grids) {}

  /// Takes the line if it sets a size or a goal.
  bool take(Line line);
  /// Takes the text if it is a size alone, such as "4x3".
  bool take_size(std::string_view text, std::uint64_t line);

 private:
  Entries& entries_;
  Grids& grids_;
};

}  // namespace slidestar::input
