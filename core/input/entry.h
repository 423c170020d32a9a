// What goes into the reader and what comes out of it.
#pragma once

#include <stdexcept>

#include "core/text/scanning.h"
#include "slidestar/board.h"

namespace slidestar {

/// The input as a whole is of no use: unreadable, past a limit, without a board, or in doubt. The message names it.
struct InputError : std::runtime_error {
  using std::runtime_error::runtime_error;
};

/// The bytes themselves cannot be had, so what came before them is sound.
struct SourceError : InputError {
  using InputError::InputError;
};

enum class Origin : std::uint8_t {
  kFile,
  kPipe,           ///< The writer may be waiting for an answer, so the reader looks no further ahead than it must.
  kBoardArgument,  ///< Every number is a tile, and none an index or a further column.
  kGoalArgument,   ///< Likewise, and each entry has a goal in place of a board.
};

struct ReadOptions {
  std::string name{};  ///< Stands for the input in messages, which without it give no place.
  Origin origin = Origin::kFile;
  std::optional<Size> size{};                  ///< --size: every board has it, whatever the input says.
  std::optional<Goal> goal{};                  ///< --goal: it settles every doubt about the input's goals.
  std::string column{};                        ///< --column: the name or number of the field that holds the board.
  std::vector<std::string> keep{};             ///< --keep: the fields whose text each entry carries.
  std::vector<std::string> keep_if_present{};  ///< Further ones, which the input need not have.
  std::string moves_column{};  ///< --moves-column: the first of those, which it must have. It is never read as a board.
  bool pairs = false;          ///< --pairs: every second board is the goal of the one before.
  std::string how_to_size = "--size";  ///< What an error advises if a board's size is in doubt.
  bool advises_flags = true;           ///< Whether an error may advise --column and --pairs.

  /// 0 if --column gives a name, or nothing.
  [[nodiscard]] int column_number() const { return column.empty() ? 0 : number_in(column).value_or(0); }
  [[nodiscard]] bool is_argument() const { return origin == Origin::kBoardArgument || origin == Origin::kGoalArgument; }
};

/// The texts of the fields that ReadOptions names, in that order. It may end early.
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
