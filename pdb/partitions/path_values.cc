#include "pdb/partitions/path_values.h"

#include <algorithm>
#include <utility>

#include "pdb/first_values.h"

namespace slidestar {

PathValues::PathValues(Problem problem, std::vector<Lookup> lookups)
    : problem_(std::move(problem)),
      lookups_(std::move(lookups)),
      values_(1, std::vector<std::uint8_t>(lookups_.size())) {
  find_first_values(lookups_, {problem_.tiles.data(), problem_.tiles.size()}, problem_.blank, values_[0]);
}

std::span<const std::uint8_t> PathValues::after(const Path& path) {
  const std::size_t shared = std::ranges::mismatch(path_, path).in1 - path_.begin();
  for (; path_.size() > shared; path_.pop_back()) problem_.apply(opposite(path_.back()));
  values_.resize(shared + 1);

  // A move's entries are all prefetched before any is read.
  std::vector<std::pair<std::size_t, std::uint64_t>> positions;
  for (const Move move : std::span(path.data(), path.size()).subspan(shared)) {
    const int tile_cell = problem_.blank;
    problem_.apply(path_.emplace_back(move));
    positions.clear();
    for (std::size_t lookup = 0; lookup < lookups_.size(); ++lookup) {
      if ((lookups_[lookup].group & cell_bit(problem_.tiles[tile_cell])) == 0) continue;
      positions.emplace_back(lookup,
                             lookups_[lookup].request({problem_.tiles.data(), problem_.tiles.size()}, problem_.blank));
    }
    std::vector<std::uint8_t> values = values_.back();
    for (const auto& [lookup, position] : positions)
      values[lookup] = lookups_[lookup].database->next_value(values[lookup], position);
    values_.push_back(std::move(values));
  }
  return values_.back();
}

}  // namespace slidestar
