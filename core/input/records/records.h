// The meaning of a tree: which of its fields hold the boards, and which their goals, sizes and metrics.
#pragma once

#include "core/input/records/values.h"

namespace slidestar::input {

/// The boards in the node, each with its goal, and the goals that no record of it claims, in their order. Marks the
/// nodes that hold boards. Throws Refusal where a board or a goal would go unused.
Finds find_in(Node& node, Expectation expected, const ReadOptions& options);

/// Whether these are just two boards without names, side by side in one list.
bool is_bare_pair(const Finds& finds);

/// Throws Refusal for such a pair, unless --pairs or --goal says what it is.
void refuse_bare_pair(std::uint64_t line, const ReadOptions& options);

}  // namespace slidestar::input
