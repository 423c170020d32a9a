// The values of many look-ups at the ends of many paths from one board. Each path reuses the values along the prefix
// that it shares with the one before, so paths that come in sorted order cost little.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "core/problem.h"
#include "pdb/lookup.h"

namespace slidestar {

class PathValues {
 public:
  /// The problem must be solvable.
  PathValues(Problem problem, std::vector<Lookup> lookups);

  /// One for each look-up, valid until the next call.
  std::span<const std::uint8_t> after(const Path& path);

 private:
  Problem problem_;  ///< At the end of path_.
  Path path_;
  std::vector<Lookup> lookups_;
  std::vector<std::vector<std::uint8_t>> values_;  ///< After each move of path_, and before the first.
};

}  // namespace slidestar
