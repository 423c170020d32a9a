// What goes into the reader and what comes out of it.
#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <functional>
#include <optional>
#include <span>
#include <stdexcept>
#include <stop_token>
#include <string>
#include <string_view>
#include <vector>

#include "slidestar/board.h"

namespace slidestar {

/// The input as a whole is of no use: unreadable, binary, past a limit or without a board. The message names it.
class InputError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

/// Like read(2): waits for at least one byte, stores what is available and returns the count, or 0 at the end.
using ByteSource = std::function<std::size_t(std::span<char> buffer)>;

/// Unwinds the reader, which would take a plain end of input for the end of a line.
struct ReadingStopped {};

/// Standard input for "-". Throws InputError, now or on reading, and ReadingStopped if `stop` ends a wait for bytes.
ByteSource file_source(const std::filesystem::path& path, std::stop_token stop = {});
ByteSource text_source(std::string text);

/// `text` with its control characters and invalid UTF-8 escaped, so that it cannot steer a terminal.
std::string printable(std::string_view text);

struct ReadOptions {
  std::optional<Size> size;  ///< --size: every board has it, whatever the input says.
  std::string column;        ///< --column: the column or JSON key that holds the board, where several could.
  bool tiles_only = false;   ///< For a board that is given as an argument: no number is an index or an extra column.
  /// Hears of a reading that the user may not expect, once for each kind. May be empty.
  std::function<void(const std::string& message)> on_notice;
  std::optional<Goal> goal;  ///< --goal: if it is a board, a flat list of as many tiles takes its shape.
};

/// What a row of a result file says about its board. Fields that the row lacks are empty.
struct Claim {
  std::string status;
  std::optional<std::string> moves;
  std::optional<int> length;
  std::optional<bool> optimal;
  std::optional<int> lower_bound;
  std::vector<std::string> solutions;
  std::optional<std::uint64_t> solution_count;
};

/// A board, or something that looks like a damaged one.
struct Entry {
  std::uint64_t line = 0;  ///< Where it starts, from 1.
  std::optional<Board> board;
  std::string error;           ///< Without a board: "NAME:LINE: cause", safe to print.
  std::optional<Goal> goal;    ///< If the input sets one for this board. --goal overrides it.
  std::optional<Claim> claim;  ///< If the row has a `status` or `moves` field.
};

}  // namespace slidestar
