// Reads boards from UTF-8 text in the forms that people write and programs print; docs/input.md has the rules. Its
// memory does not grow with the input.
#pragma once

#include "core/input/entry.h"
#include "core/input/line_run.h"
#include "core/input/lines.h"

namespace slidestar {

/// Gets what the reader finds, in its order.
struct Receiver {
  std::function<void(Entry&&)> on_entry;
  /// Lines of one entry each, which any thread may read. If empty, the reader reads them itself.
  std::function<void(const input::LineRun&)> on_run{};
  /// Hears of a reading that is sure, but that the user may not expect; once for each kind. May be empty.
  std::function<void(const std::string& message)> on_notice{};
};

/// Reads all the lines. Throws InputError at a doubt, which may concern the entries before it too: so read a file
/// twice, and use them only the second time.
void read_boards(input::Lines& lines, const ReadOptions& options, const Receiver& receiver);

}  // namespace slidestar
