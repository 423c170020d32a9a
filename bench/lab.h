// slidestar-lab: measurements that need the inside of the library.
#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <vector>

#include "core/random_board.h"
#include "pdb/collection.h"
#include "slidestar/solver.h"

namespace slidestar {

/// What every measurement starts from: a puzzle with the blank first, its pattern databases and seeded random boards.
struct LabSetting {
  Canonical canonical;
  std::unique_ptr<const PdbCollection> pdbs;
  std::uint64_t seed = 0;

  [[nodiscard]] Problem problem(int index) const {
    return canonical.problem(random_board(canonical.goal(), seed, index));
  }
};

struct RankingPlan {
  int boards = 150;
  int group_size = 6;
  int additions = 3;
  std::vector<std::string> candidates;  ///< Empty: all compact partitions.
};

struct FittingPlan {
  std::vector<std::string> sizes = {"5x5", "6x6", "7x7"};
  int cells = 50'000;  ///< Of all boards of one size together.
  std::size_t width = 4000;
  int epochs = 16;
};

/// Prints the definition for parallel/beam/weights.h.
void fit_score(const FittingPlan& plan, std::uint64_t seed);
void rank_partitions(const LabSetting& setting, const RankingPlan& plan);
/// Simulates the bounds of the first board until they add up to `nodes`.
void simulate_cores(const LabSetting& setting, const std::vector<int>& core_counts, std::uint64_t nodes);
/// Runs A* on the first boards and prints what the largest search stored.
void weigh_a_star(const LabSetting& setting, int boards);
/// Reads boards from standard input, and prints the seconds for each: singly, and then unless hinted in a batch.
void time_calls(const Options& options, bool asks_for_hints);

}  // namespace slidestar
