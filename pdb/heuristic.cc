#include "pdb/heuristic.h"

#include <algorithm>
#include <numeric>
#include <utility>

namespace slidestar {

PdbHeuristic::PdbHeuristic(const Puzzle& puzzle, std::vector<Partition> partitions, const Databases& databases)
    : puzzle_(puzzle), partitions_(std::move(partitions)) {
  for (const Partition& partition : partitions_) {
    auto& lookup_of_tile = lookup_of_.emplace_back();
    for (const CellSet group : partition) {
      for (const int tile : cells_of(group)) lookup_of_tile[tile] = lookups_.size();
      lookups_.emplace_back(puzzle, group, databases);
    }
    first_lookup_.push_back(lookups_.size());
  }
}

int PdbHeuristic::evaluate(const std::uint8_t* tiles, State& values) const {
  const std::span board(tiles, puzzle_.size.cells());
  const auto blank = std::ranges::find(board, puzzle_.blank_home) - board.begin();
  find_first_values(lookups_, board, static_cast<int>(blank), values);
  return greatest_sum(values);
}

PdbHeuristic::Pending PdbHeuristic::request(const std::uint8_t* tiles, Operator op) const {
  std::array<std::uint8_t, kMaxPdbCells> buffer;
  const std::span child(buffer.data(), puzzle_.size.cells());
  std::copy_n(tiles, child.size(), child.begin());
  std::swap(child[op.from], child[op.to]);
  Pending pending{tiles[op.to], {}};
  for (std::size_t partition = 0; partition < partitions_.size(); ++partition) {
    pending.positions[partition] = lookups_[lookup_of_[partition][pending.tile]].request(child, op.to);
  }
  return pending;
}

int PdbHeuristic::finish(const Pending& pending, State& values) const {
  for (std::size_t partition = 0; partition < partitions_.size(); ++partition) {
    const int lookup = lookup_of_[partition][pending.tile];
    values[lookup] = lookups_[lookup].database->next_value(values[lookup], pending.positions[partition]);
  }
  return greatest_sum(values);
}

int PdbHeuristic::partition_sum(int partition, const State& values) const {
  return std::accumulate(values.begin() + first_lookup_[partition], values.begin() + first_lookup_[partition + 1], 0);
}

int PdbHeuristic::greatest_sum(const State& values) const {
  int greatest = 0;
  for (int partition = 0; partition < std::ssize(partitions_); ++partition) {
    greatest = std::max(greatest, partition_sum(partition, values));
  }
  return greatest;
}

}  // namespace slidestar
