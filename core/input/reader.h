// Reads boards from text in the forms that people write and programs print; docs/input.md has the rules.
//
// The reader streams in constant memory. It reads no further than it must, so a line that is a whole board is delivered
// before the next line is asked for. Only a named board, as in "start = ...", waits for a goal that may follow it.
#pragma once

#include <memory>

#include "core/input/entry.h"

namespace slidestar {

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
