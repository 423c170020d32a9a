// The page of `solve --html`: one self-contained file that plays each solution.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "slidestar/solver.h"
#include "tools/input/query.h"
#include "tools/results/text_format.h"

namespace slidestar {

/// A browser copes with this many.
inline constexpr std::uint64_t kMaxPlayerEntries = 10'000;

/// A result of any status, as the page's script reads it.
std::string player_entry(const Query& query, const Result& result, const RowStyle& style);

/// If the run had more `boards` than there are entries, the page says so. It spells moves in that notation at first.
std::string player_page(const std::vector<std::string>& entries, std::uint64_t boards, Notation notation);

}  // namespace slidestar
