// The names of the standard goals, for flags, files, the library and Python alike.
#pragma once

#include <absl/strings/ascii.h>

#include <array>
#include <optional>
#include <string>
#include <string_view>

#include "slidestar/board.h"

namespace slidestar {

inline std::array<Goal, 3> usual_goals() { return {Goal::last(), Goal::first(), Goal::snail()}; }

/// Ignores letter case, spaces and punctuation, so "Blank-First" is a name too.
inline std::optional<Goal> goal_named(std::string_view text) {
  std::string name;
  for (const char letter : text) {
    if (!absl::ascii_ispunct(letter) && !absl::ascii_isspace(letter)) name += absl::ascii_tolower(letter);
  }
  if (name == "last" || name == "blanklast" || name == "zerolast") return Goal::last();
  if (name == "first" || name == "blankfirst" || name == "zerofirst") return Goal::first();
  if (name == "snail" || name == "spiral") return Goal::snail();
  return std::nullopt;
}

}  // namespace slidestar
