#include "pdb/database/pattern.h"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

namespace slidestar {

std::vector<int> cells_of(CellSet set) {
  std::vector<int> cells;
  for (; set != 0; set &= set - 1) cells.push_back(std::countr_zero(set));
  return cells;
}

CellSet image_of(CellSet set, Size size, Symmetry symmetry) {
  CellSet image = 0;
  for (const int cell : cells_of(set)) image |= cell_bit(symmetry.image(size, cell));
  return image;
}

CellShifter::CellShifter(Size size) : width_(size.width), all_(all_cells(size)) {
  for (int row = 0; row < size.height; ++row) {
    constexpr CellSet kEveryOther = 0x5555'5555;
    first_column_ |= cell_bit(row * size.width);
    dark_cells_ |= (kEveryOther >> (row % 2)) % cell_bit(size.width) << (row * size.width);
  }
}

CanonicalPattern canonical_pattern(const Puzzle& puzzle, CellSet group) {
  const Size size = puzzle.size;
  std::vector<CanonicalPattern> choices;
  for (const Symmetry symmetry : kSymmetries) {
    if (symmetry.image(size) != size) continue;
    const CellSet homes = image_of(group, size, symmetry);
    const CellSet region = CellShifter(size).region(homes, symmetry.image(size, puzzle.blank_home));
    choices.push_back({{size, homes, std::countr_zero(region)}, symmetry});
  }
  return *std::ranges::min_element(
      choices, {}, [](const auto& choice) { return std::pair(choice.pattern.homes, choice.pattern.blank_home); });
}

std::optional<Symmetry> reflection_of(const Puzzle& puzzle) {
  // The diagonals come first: each move then runs along a row in the partition or in its reflection, which is cheaper.
  for (const int index : {4, 7, 1, 2}) {
    const Symmetry symmetry = kSymmetries[index];
    if (symmetry.image(puzzle.size) == puzzle.size &&
        symmetry.image(puzzle.size, puzzle.blank_home) == puzzle.blank_home) {
      return symmetry;
    }
  }
  return std::nullopt;
}

std::string Pattern::name() const { return fmt::format("{}-t{:07x}-b{}", size.to_string(), homes, blank_home); }

}  // namespace slidestar
