// The front end for lists and records as programs write them: Python, NumPy, C, Lisp, Prolog, and JSON with liberties.
#pragma once

#include <optional>

#include "core/input/records/cursor.h"
#include "core/input/records/tree.h"

namespace slidestar::input {

/// Where the line opens a value that plain text cannot read: one that nests, has strings or keys, or is left open. A
/// flat list of numbers is plain text, in which brackets only mark rows.
std::optional<std::size_t> start_of_value(std::string_view line);

/// Reads the value at the front of the lines. The tree stays incomplete if its brackets are never closed.
void read_value(Lines& lines, TreeBuilder& tree);

/// Passes over the comment that starts with "/*" at the front of the lines, and returns its first words. Throws Refusal
/// if it never ends.
std::string read_block_comment(Lines& lines);

}  // namespace slidestar::input
