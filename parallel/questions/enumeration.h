// Boards of an exact length without a search for each, where all of them can be listed or there are none.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <stdexcept>
#include <vector>

#include "slidestar/board.h"

namespace slidestar {

struct ScrambleRequest {
  Size size;
  int length = 0;
  std::size_t count = 1;
  std::uint64_t seed = 0;
  bool may_be_fewer = false;  ///< If there are not so many boards, take those that there are.
};

struct TooFewBoards : std::invalid_argument {
  using std::invalid_argument::invalid_argument;
};

/// A uniform choice among all boards of the length; nothing if they are too many to list. Throws std::invalid_argument
/// if there are known to be fewer than were asked for.
std::optional<std::vector<Board>> scramble_by_enumeration(const Board& goal, const ScrambleRequest& request);

}  // namespace slidestar
