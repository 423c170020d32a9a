// The text that speedsolvers paste, for `check`: pairs of the lines "Scramble: ..." and "Solution: ...", among others.
#pragma once

#include <functional>

#include "core/input/entry.h"
#include "core/input/lines.h"
#include "core/notation/notation.h"

namespace slidestar {

/// Whether one of those lines comes before any board or record. Skips nothing.
bool are_pasted_solves(input::Lines& lines);

/// Each entry carries its solution as the kept text after those of ReadOptions::keep. The notation is that of
/// scrambles. Throws InputError.
void read_pasted_solves(input::Lines& lines, const ReadOptions& options, Notation notation,
                        const std::function<void(Entry&&)>& on_entry);

}  // namespace slidestar
