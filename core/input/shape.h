// Works out the size of a board from its tiles and from what else is known, or says why they make no board.
#pragma once

#include <fmt/core.h>

#include <cstdint>
#include <optional>
#include <stdexcept>
#include <utility>

#include "core/input/rows/row.h"
#include "slidestar/board.h"

namespace slidestar::input {

/// What is known of a board's size besides its tiles, the strongest first.
struct SizeClues {
  std::optional<Size> given;     ///< By --size, or by the board's own record or header.
  std::optional<Size> declared;  ///< By a line such as "# size: 4x3".
  const std::optional<Goal>& goal;
  Size previous;  ///< Of the last good board.
  bool tiles_only = false;
};

/// Throws std::invalid_argument with the cause.
template <class... Arguments>
[[noreturn]] void reject(fmt::format_string<Arguments...> cause, Arguments&&... arguments) {
  throw std::invalid_argument(fmt::format(cause, std::forward<Arguments>(arguments)...));
}

/// A size with as many cells as the row has tiles. Rejects a row that has none, or more than one.
Size size_of(const Row& row, const SizeClues& clues);

/// The line on which a damaged grid goes wrong.
std::uint64_t line_of_fault(const Row& row);

}  // namespace slidestar::input
