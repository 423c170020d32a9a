// What goes into the reader and what comes out of it.
#pragma once

#include <functional>
#include <stdexcept>

#include "slidestar/board.h"

namespace slidestar {

/// The input as a whole is of no use: unreadable, binary, past a limit or without a board. The message names it.
struct InputError : std::runtime_error {
  using std::runtime_error::runtime_error;
};

inline constexpr const char* kSizeFlag = "--size";

struct ReadOptions {
  std::optional<Size> size{};       ///< --size: every board has it, whatever the input says.
  std::optional<Goal> goal{};       ///< --goal: if it is a board, a flat list of as many tiles takes its shape.
  std::string column{};             ///< --column: the name or number of the field that holds the board.
  std::vector<std::string> keep{};  ///< --keep: the fields whose text each entry carries.
  bool pairs = false;               ///< --pairs: every second board is the goal of the one before.
  bool tiles_only = false;          ///< For a board that is given as an argument: no number is an index or a column.
  bool is_live = false;             ///< The writer may be waiting for an answer, so read no further ahead than needed.
  const char* how_to_size = kSizeFlag;  ///< What an error advises if a board's size is in doubt.
  bool advises_flags = true;            ///< Whether an error may advise --column and --pairs.
  /// Hears of a reading that the user may not expect, once for each kind. May be empty.
  std::function<void(const std::string& message)> on_notice{};
};

/// The texts of the fields in ReadOptions::keep, in that order. It may end early.
using Kept = std::vector<std::optional<std::string>>;

/// A board, or something that looks like a damaged one.
struct Entry {
  std::uint64_t line = 0;  ///< Where it starts, from 1.
  std::optional<Board> board{};
  std::string error{};         ///< Without a board: "NAME:LINE: cause", safe to print.
  std::optional<Goal> goal{};  ///< If the input sets one for this board. --goal overrides it.
  Kept kept{};
  Metric metric = Metric::kSingle;  ///< Its record may name another, as a result does.
};

}  // namespace slidestar
