// Reads boards from text in the forms that people write and programs print; docs/input.md has the rules.
//
// The reader streams in constant memory. It reads no further than it must, so a line that is a whole board is delivered
// before the next line is asked for. Only a named board, as in "start = ...", waits for a goal that may follow it.
#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <functional>
#include <memory>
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

/// Board::parse and Goal::parse, with the size that a flat list of tiles may need. They throw std::invalid_argument.
Board read_one_board(std::string_view text, std::optional<Size> size);
Goal read_goal(std::string_view text, std::optional<Size> size);

class Reader {
 public:
  /// `name` stands for the input in messages; without one they give no place. Reads nothing yet.
  Reader(ByteSource source, std::string_view name, ReadOptions options = {});
  Reader(Reader&&) noexcept;
  Reader& operator=(Reader&&) noexcept;
  ~Reader();

  /// The next entry, or nothing at the end. Throws InputError once the entries before the fault are delivered, and
  /// passes on what the source throws.
  std::optional<Entry> next();

  /// Whether next() would return, or throw, without calling the source. Never calls the source itself.
  bool ready();

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace slidestar
