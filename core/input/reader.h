// Reads boards from UTF-8 text in the forms that people write and programs print; docs/input.md has the rules.
// It streams in constant memory, and what it finds does not depend on when or in what pieces the bytes arrive.
#pragma once

#include <memory>

#include "core/byte_source.h"
#include "core/input/entry.h"
#include "core/settled_line.h"

namespace slidestar {

class Reader {
 public:
  /// `name` stands for the input in messages; without one they give no place. Reads nothing yet.
  Reader(ByteSource source, std::string_view name, ReadOptions options = {});
  ~Reader();

  /// The next entry, or nothing at the end. Throws InputError once the entries before the fault are delivered.
  /// Unless it `may_read`, it also gives nothing where it would need more bytes.
  std::optional<Entry> next(bool may_read = true);
  /// The line of the entry that next() has just given, if that is a settled one.
  [[nodiscard]] std::optional<SettledLine> settled_line() const;
  /// Passes over whole lines at the front of SettledLine::unread.
  void skip(std::size_t bytes, std::uint64_t lines);

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace slidestar
