// What to tell a user whose boards may have been meant for another goal. Half of all boards can reach any given goal,
// so that a board would be solvable for one says nothing by itself.
#pragma once

#include <span>
#include <string>

#include "tools/io/query.h"

namespace slidestar {

inline constexpr const char* kSwappedTiles = "two tiles may be swapped";

/// "Hint: ..." with the --goal that suits these boards far better than their own, or an empty string.
std::string goal_hint(std::span<const Query> boards);

/// "unsolvable", and the likely cause.
std::string unsolvable_text(const Query& query);

}  // namespace slidestar
