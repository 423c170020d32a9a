// Reads boards from UTF-8 text in the forms that people write and programs print; docs/input.md has the rules.
// It streams in constant memory, and what it finds does not depend on when or in what pieces the bytes arrive.
#pragma once

#include <memory>

#include "core/input/entry.h"

namespace slidestar {

/// Like read(2): waits for at least one byte, stores what is available and returns the count, or 0 at the end.
using ByteSource = std::function<std::size_t(std::span<char> buffer)>;
ByteSource text_source(std::string text);

class Reader {
 public:
  /// `name` stands for the input in messages; without one they give no place. Reads nothing yet.
  Reader(ByteSource source, std::string_view name, ReadOptions options = {});
  ~Reader();

  /// The next entry, or nothing at the end. Throws InputError once the entries before the fault are delivered.
  std::optional<Entry> next();

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace slidestar
