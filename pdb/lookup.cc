#include "pdb/lookup.h"

#include <algorithm>
#include <boost/container/small_vector.hpp>
#include <ranges>
#include <utility>

namespace slidestar {

Lookup::Lookup(const Puzzle& puzzle, CellSet homes, const Databases& databases) : group(homes) {
  const CanonicalPattern canonical = canonical_pattern(puzzle, homes);
  symmetry = canonical.symmetry;
  database = std::ranges::find(databases, canonical.pattern, [](auto& each) { return each->header().pattern; })->get();
  for (int cell = 0; cell < puzzle.size.cells(); ++cell) {
    const int image = symmetry.image(puzzle.size, cell);
    pdb_cell[cell] = image;
    board_cell[image] = cell;
    number[cell] = (group & cell_bit(cell)) != 0 ? std::popcount(canonical.pattern.homes % cell_bit(image)) : kOutside;
  }
}

Lookup::Location Lookup::locate(std::span<const std::uint8_t> tiles) const {
  Location location;
  std::array<std::uint8_t, kMaxPatternTiles + 1> arrangement{};
  std::size_t count = 0;
  for (std::size_t cell = 0; cell < tiles.size(); ++cell) {  // Without a branch, which no processor could predict.
    arrangement[count] = number[tiles[board_cell[cell]]];
    const CellSet inside = arrangement[count] != kOutside ? 1 : 0;
    location.occupied |= inside << cell;
    count += inside;
  }
  location.rank = rank_of(std::span(arrangement).first(count));
  return location;
}

std::uint64_t Lookup::request(std::span<const std::uint8_t> tiles, int blank) const {
  const auto [occupied, rank] = locate(tiles);
  const std::uint64_t position = database->position(database->cohorts().index(occupied, pdb_cell[blank]), rank);
  database->prefetch(position);
  return position;
}

namespace {

constexpr auto kRankGains = [] {
  std::array<std::array<std::int32_t, Lookup::kOutside + 1>, kMaxPatternTiles> gains{};
  for (int tile = 0; tile < kMaxPatternTiles; ++tile) {
    for (int passed = 0; passed < kMaxPatternTiles; ++passed) gains[tile][passed] = rank_gain(tile, passed);
  }
  return gains;
}();

// The path from one entry to the goal's cohort, in the database's cells.
class PathToGoalCohort {
 public:
  PathToGoalCohort(const Lookup& lookup, std::span<const std::uint8_t> tiles, int blank)
      : database_(*lookup.database),
        at_(lookup.locate(tiles)),
        cohort_(database_.cohorts().index(at_.occupied, lookup.pdb_cell[blank])) {
    for (std::size_t cell = 0; cell < tiles.size(); ++cell)
      numbers_[cell] = lookup.number[tiles[lookup.board_cell[cell]]];
  }

  [[nodiscard]] bool has_arrived() const { return cohort_ == database_.goal_cohort(); }

  void step() {
    positions_.push_back(database_.position(cohort_, at_.rank));
    database_.prefetch(positions_.back());
    const auto [from, move] = database_.slide_towards_goal(cohort_);
    const Size size = database_.header().pattern.size;
    const int to = from + offset_of(size, move);
    // Along a row this passes no tile, but a loop of constant length is faster than an unpredictable one.
    std::int32_t gain = 0;
    for (int cell = 1; cell < size.width; ++cell)
      gain += kRankGains[numbers_[from]][numbers_[std::min(from, to) + cell]];
    at_.rank += std::array{-1, 0, 0, 1}[index_of(move)] * gain;
    at_.occupied ^= cell_bit(from) | cell_bit(to);
    std::swap(numbers_[from], numbers_[to]);
    cohort_ = database_.cohorts().index(at_.occupied, from);
  }

  // Of the entry where the path began. It must have ended.
  [[nodiscard]] std::uint8_t value() const {
    std::uint8_t value = database_.goal_cohort_value(at_.rank);
    for (const std::uint64_t position : std::views::reverse(positions_)) value = database_.next_value(value, position);
    return value;
  }

 private:
  const PatternDatabase& database_;
  Lookup::Location at_;
  std::uint32_t cohort_;
  std::array<std::uint8_t, 2 * kMaxPdbCells> numbers_{};
  boost::container::small_vector<std::uint64_t, 32> positions_;
};

}  // namespace

// The paths advance in turn, so that their cache misses overlap.
void evaluate_lookups(std::span<const Lookup> lookups, std::span<const std::uint8_t> tiles, int blank,
                      std::span<std::uint8_t> values) {
  boost::container::small_vector<PathToGoalCohort, 8> paths;
  paths.reserve(lookups.size());
  for (const Lookup& lookup : lookups) paths.emplace_back(lookup, tiles, blank);
  while (!std::ranges::all_of(paths, &PathToGoalCohort::has_arrived)) {
    for (PathToGoalCohort& path : paths) {
      if (!path.has_arrived()) path.step();
    }
  }
  std::ranges::transform(paths, values.begin(), &PathToGoalCohort::value);
}

}  // namespace slidestar
