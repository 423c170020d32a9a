// The words for the library's enumerations, in every front end and in results. Each list is in the order of its
// enumeration.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <optional>
#include <span>
#include <stdexcept>
#include <string>
#include <string_view>

#include "core/notation/notation.h"
#include "slidestar/solver.h"

namespace slidestar {

template <std::size_t kCount>
using Names = std::array<std::string_view, kCount>;

constexpr Names<8> names_of(Algorithm) { return {"auto", "ida", "astar", "ucs", "plain-ida", "bfs", "dfs", "greedy"}; }
constexpr Names<7> names_of(Heuristic) {
  return {"auto", "zero", "misplaced", "manhattan", "linear-conflict", "pdb", "euclidean"};
}
constexpr Names<2> names_of(Metric) { return {"single", "multi"}; }
constexpr Names<4> names_of(Status) { return {"solved", "unsolvable", "invalid", "limit"}; }
constexpr Names<10> names_of(Cause) {
  return {"", "input", "size", "partition", "options", "timeout", "memory", "length", "tables", "cancelled"};
}
constexpr Names<3> names_of(Notation) { return {"blank", "tile", "numbers"}; }

template <class Enum>
inline constexpr auto kNamesOf = names_of(Enum{});

template <class Enum>
constexpr std::string_view name_of(Enum value) {
  return kNamesOf<Enum>.at(static_cast<std::size_t>(value));
}

/// Throws std::invalid_argument, listing the names, if `text` is none of them.
inline std::size_t place_of_name(std::string_view text, std::span<const std::string_view> names) {
  const auto found = std::ranges::find(names, text);
  if (found != names.end()) return found - names.begin();
  std::string message;
  for (const std::string_view name : names) message.append(message.empty() ? "expected one of " : ", ").append(name);
  throw std::invalid_argument(message.append(", not \"").append(text).append("\""));
}

template <class Enum>
Enum value_named(std::string_view text) {
  return static_cast<Enum>(place_of_name(text, names_of(Enum{})));
}

/// For the fields of a file, where other programs may write words of their own.
template <class Enum>
std::optional<Enum> find_named(std::string_view text) {
  const auto& names = kNamesOf<Enum>;
  const auto found = std::ranges::find(names, text);
  return found == names.end() ? std::nullopt : std::optional(static_cast<Enum>(found - names.begin()));
}

}  // namespace slidestar
