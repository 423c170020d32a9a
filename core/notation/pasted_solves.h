// The text that speedsolvers paste, for `check`: pairs of the lines "Scramble: ..." and "Solution: ...", among others.
#pragma once

#include "core/input/reader.h"
#include "core/notation/notation.h"

namespace slidestar {

/// As read_boards(), unless one of those lines comes before any board or record. Each entry then carries its solution
/// as the kept text after those of ReadOptions::keep. The notation is that of scrambles.
void read_solves_or_boards(input::Lines& lines, const ReadOptions& options, Notation notation,
                           const Receiver& receiver);

}  // namespace slidestar
