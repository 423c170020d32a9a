// A parallel loop that may be nested inside a batch of searches.
#pragma once

#include <cstddef>
#include <functional>

namespace slidestar {

/// Calls body(begin, end) for ranges that cover 0 to count, in the caller's TBB arena. Unlike a plain parallel_for, it
/// never returns half done because an outer task was cancelled, and starts no outer task while it waits.
void for_ranges(std::size_t count, std::size_t grain, const std::function<void(std::size_t, std::size_t)>& body);

}  // namespace slidestar
