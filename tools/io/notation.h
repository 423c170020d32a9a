// The ways to write moves. The library knows only one: where the blank goes.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "tools/arguments/settings.h"

namespace slidestar {

/// Rewrites legal moves of the blank from `board`. Tile numbers are separated by spaces.
std::string in_notation(const Board& board, std::string_view moves, Notation notation);

/// The same, as --notation and --runs ask.
std::string as_asked(const Board& board, std::string_view moves, const Settings& settings);

/// Cuts letters into the moves of the metric: "RRD" is "R", "R", "D" or "RR", "D".
std::vector<std::string_view> split_moves(std::string_view letters, Metric metric);

/// "move" or "multi-tile move"
std::string_view move_noun(Metric metric);

/// "where the blank goes", and so on.
std::string_view meaning_of(Notation notation);

}  // namespace slidestar
