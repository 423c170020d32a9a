// One board or goal from a short text, for the library, the flags and Python.
#pragma once

#include "slidestar/board.h"

namespace slidestar {

inline constexpr const char* kSizeBySlashes = "slashes between its rows";

/// Board::parse and Goal::parse, with the size that a flat list of tiles may need. They throw std::invalid_argument.
/// The goal matters only if it has identical tiles. `how_to_size` is what an error advises if the size is in doubt.
Board read_one_board(std::string_view text, std::optional<Size> size, const Goal& goal,
                     const char* how_to_size = kSizeBySlashes);
/// The same for a goal that is still text, because a flat list of its tiles may need the board's size.
Board read_board_for_goal(std::string_view text, std::optional<Size> size, std::string_view goal,
                          const char* how_to_size);
/// Errors name the `file`, if the text is that of one.
Goal read_goal(std::string_view text, std::optional<Size> size, const std::string& file = "");

}  // namespace slidestar
