// A configuration of the pattern database heuristic: which partitions it takes the maximum of, and which it might.
#pragma once

#include <vector>

#include "pdb/database/pattern.h"

namespace slidestar {

struct PdbConfig {
  Puzzle puzzle;
  /// The default partitions, which every search starts with.
  std::vector<Partition> partitions{};
  /// Further partitions, from which a long search selects those that suit its board (see planner.h).
  std::vector<Partition> candidates{};
  /// By the blank's cell: the configuration for the backward problem of a board whose blank is there. It may have no
  /// partitions, and the list may be empty.
  std::vector<PdbConfig> backward{};

  /// Of the partitions and the candidates, each once.
  [[nodiscard]] std::vector<CellSet> groups() const;
  /// The databases that it and its backward configurations need, each once.
  [[nodiscard]] std::vector<Pattern> patterns() const;

  friend bool operator==(const PdbConfig&, const PdbConfig&) = default;
};

/// Adds the partition and its reflection, which needs no further database, unless they are in the list. Each tile that
/// is in no group becomes a group by itself, whose value is its Manhattan distance.
void add_with_reflection(const Puzzle& puzzle, Partition partition, std::vector<Partition>& list);

/// Adds the patterns that serve `groups`, unless they are in the list.
void add_patterns(const Puzzle& puzzle, const std::vector<CellSet>& groups, std::vector<Pattern>& list);

}  // namespace slidestar
