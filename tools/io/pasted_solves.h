// The text that speedsolvers paste, for `check`: pairs of the lines "Scramble: ..." and "Solution: ...", among others.
#pragma once

#include <functional>
#include <string>

#include "core/input/entry.h"
#include "core/input/lines.h"
#include "tools/arguments/settings.h"

namespace slidestar {

/// Whether one of those lines comes before any board or record. Skips nothing.
bool are_pasted_solves(input::Lines& lines);

/// Each entry carries its solution as the kept text after those of --keep. Throws InputError.
void read_pasted_solves(input::Lines& lines, const std::string& name, const Settings& settings,
                        const std::function<void(Entry&&)>& on_entry);

}  // namespace slidestar
