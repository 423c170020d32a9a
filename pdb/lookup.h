// A look-up reads one group's value for a board: it maps the board through the symmetry that turns the group
// into its database's pattern, and finds the entry there. Groups that are rotations or reflections of each
// other share a database.
#pragma once

#include <algorithm>
#include <array>
#include <boost/container/small_vector.hpp>
#include <cstdint>
#include <ranges>
#include <span>
#include <utility>

#include "pdb/database/database.h"

namespace slidestar {

struct Lookup {
  static constexpr std::uint8_t kOutside = kMaxPatternTiles;

  /// The pattern's tiles on a board, in the database's cells and numbers.
  struct Location {
    CellSet occupied = 0;
    std::int32_t rank = 0;
  };

  /// One of `databases` must serve the group, and must outlive the look-up.
  Lookup(const Puzzle& puzzle, CellSet homes, const Databases& databases);

  [[nodiscard]] Location locate(std::span<const std::uint8_t> tiles) const;
  /// Returns the position of the board's entry in the database, and prefetches it.
  [[nodiscard]] std::uint64_t request(std::span<const std::uint8_t> tiles, int blank) const;

  const PatternDatabase* database;
  CellSet group;
  Symmetry symmetry;
  std::array<std::uint8_t, kMaxPdbCells> pdb_cell{};    ///< By the board's cell.
  std::array<std::uint8_t, kMaxPdbCells> board_cell{};  ///< By the database's cell.
  std::array<std::uint8_t, kMaxPdbCells> number{};      ///< By tile: its number in the pattern, or kOutside.
};

// A board that has no parent to update its values from, such as the root, needs first values. An entry's one bit only
// tells whether it is above or below a neighbour. So the code below follows a stored path from the entry to the goal's
// cohort, where whole values are kept, and counts the steps up and down on the way: about ten reads.

/// The path from one entry to the goal's cohort, in the database's cells.
class PathToGoalCohort {
 public:
  PathToGoalCohort(const Lookup& lookup, std::span<const std::uint8_t> tiles, int blank)
      : database_(*lookup.database), at_(lookup.locate(tiles)), blank_(lookup.pdb_cell[blank]) {
    for (std::size_t cell = 0; cell < tiles.size(); ++cell) {
      numbers_[cell] = lookup.number[tiles[lookup.board_cell[cell]]];
    }
  }

  void find_cohort(const auto& set_of) { cohort_ = set_of(database_.cohorts(), at_.occupied)->cohort(blank_); }
  void find_slide() { slide_ = database_.slide_towards_goal(cohort_); }
  [[nodiscard]] bool has_arrived() const { return cohort_ == database_.goal_cohort(); }

  void slide() {
    positions_.push_back(database_.position(cohort_, at_.rank));
    const auto [from, move] = slide_;
    const Size size = database_.header().pattern.size;
    const int to = from + offset_of(size, move);
    // Along a row this passes no tile, but a loop of constant length is faster than an unpredictable one.
    std::int32_t gain = 0;
    for (int cell = 1; cell < size.width; ++cell) {
      gain += kRankGains[numbers_[from]][numbers_[std::min(from, to) + cell]];
    }
    at_.rank += std::array{-1, 0, 0, 1}[index_of(move)] * gain;
    at_.occupied ^= cell_bit(from) | cell_bit(to);
    std::swap(numbers_[from], numbers_[to]);
    blank_ = from;
  }

  [[gnu::always_inline]] void prefetch() const {  // Else g++ drops the call, as having no effect.
    __builtin_prefetch(&database_.goal_cohort_value(at_.rank));
    for (const std::uint64_t position : positions_) database_.prefetch(position);
  }

  /// Of the entry where the path began. It must have arrived.
  [[nodiscard]] std::uint8_t value() const {
    std::uint8_t value = database_.goal_cohort_value(at_.rank);
    for (const std::uint64_t position : std::views::reverse(positions_)) value = database_.next_value(value, position);
    return value;
  }

 private:
  static constexpr auto kRankGains = [] {
    std::array<std::array<std::int32_t, Lookup::kOutside + 1>, kMaxPatternTiles> gains{};
    for (int tile = 0; tile < kMaxPatternTiles; ++tile) {
      for (int passed = 0; passed < kMaxPatternTiles; ++passed) gains[tile][passed] = rank_gain(tile, passed);
    }
    return gains;
  }();

  const PatternDatabase& database_;
  Lookup::Location at_;
  int blank_;
  std::uint32_t cohort_ = 0;
  Slide slide_;
  std::array<std::uint8_t, 2 * kMaxPdbCells> numbers_{};
  boost::container::small_vector<std::uint64_t, 32> positions_;
};

/// Writes each look-up's value for a solvable board. set_of(cohorts, occupied) points to Cohorts::set() or its like in
/// another index, which the search may keep cached. The paths advance in turn, so that their cache misses overlap.
void find_first_values(std::span<const Lookup> lookups, std::span<const std::uint8_t> tiles, int blank,
                       std::span<std::uint8_t> values, const auto& set_of) {
  boost::container::small_vector<PathToGoalCohort, 8> paths;
  paths.reserve(lookups.size());
  for (const Lookup& lookup : lookups) paths.emplace_back(lookup, tiles, blank);
  for (bool any_moved = true; std::exchange(any_moved, false);) {
    for (PathToGoalCohort& path : paths) path.find_cohort(set_of);
    for (PathToGoalCohort& path : paths) path.find_slide();
    for (PathToGoalCohort& path : paths) {
      if (path.has_arrived()) continue;
      path.slide();
      any_moved = true;
    }
  }
  for (const PathToGoalCohort& path : paths) path.prefetch();
  std::ranges::transform(paths, values.begin(), &PathToGoalCohort::value);
}

/// The same with the databases' own cohort index.
inline void find_first_values(std::span<const Lookup> lookups, std::span<const std::uint8_t> tiles, int blank,
                              std::span<std::uint8_t> values) {
  find_first_values(lookups, tiles, blank, values,
                    [](const Cohorts& cohorts, CellSet occupied) { return &cohorts.set(occupied); });
}

}  // namespace slidestar
