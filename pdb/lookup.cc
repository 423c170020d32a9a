#include "pdb/lookup.h"

#include <algorithm>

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

}  // namespace slidestar
