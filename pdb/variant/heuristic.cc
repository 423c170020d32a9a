#include "pdb/variant/heuristic.h"

#include <algorithm>
#include <utility>

namespace slidestar {

VariantLookup::VariantLookup(const Variant& variant, const MoveGraph& graph, const VariantGroup& group,
                             std::shared_ptr<const VariantPdb> database)
    : database_(std::move(database)), images_(graph, group.symmetry) {
  const std::vector<int> homes = cells_of(variant.target.tiles);
  const Variant& pattern = group.pattern.variant();
  for (std::size_t tile = 0; const int image : cells_of(pattern.target.tiles)) {
    const auto home = std::ranges::find(homes, group.symmetry.inverse().image(pattern.size, image));
    tiles_[tile++] = home - homes.begin();
  }
}

// A rung is due once the searches have taken a share of the time that it costs. That share is small, because the next
// boards, and the next runs, gain from it too: most of all with a whole goal, of which a size has only a few kinds.
VariantLadder::VariantLadder(const Variant& variant, const PdbFolder& folder, int threads, Open open)
    : variant_(variant), graph_(variant.size, variant.metric), threads_(threads), open_(std::move(open)), rungs_(1) {
  constexpr double kNodesPerSecond = 20e6;
  constexpr std::uint64_t kLeastNodes = 2000;  // A board that is a few moves from its goal gets no database.
  const double share = std::cmp_less(variant.target.tiles.count(), variant.size.cells() - 1) ? 1.0 / 8 : 1.0 / 50;
  for (int tiles = 1; tiles <= most_pattern_tiles(variant); ++tiles) {
    Rung& rung = rungs_.emplace_back();
    rung.groups = variant_groups(variant, tiles);
    rung.cost = folder.cost_of_missing(rung.groups);
    const double seconds = rung.cost.seconds(threads);
    rung.due_at_nodes = std::max(kLeastNodes, static_cast<std::uint64_t>(share * seconds * kNodesPerSecond));
  }
}

std::size_t VariantLadder::due_rung(double most_seconds) const {
  std::size_t rung = rungs_.size() - 1;
  while (rung > 0 && (rungs_[rung].due_at_nodes > nodes_ || !rungs_[rung].cost.is_within(most_seconds, threads_)))
    --rung;
  return rung;
}

void VariantLadder::climb(double most_seconds, const std::stop_token& stop) {
  const std::size_t due = due_rung(most_seconds);
  if (due <= reached_) return;
  Rung& rung = rungs_[due];
  rung.loading.run_once(stop, [&] {
    if (rung.due_at_nodes == UINT64_MAX) return;
    VariantPdbs databases;
    try {
      databases = open_(rung.groups);
    } catch (const TablesUnavailable&) {
      rung.due_at_nodes = UINT64_MAX;
      throw;
    }
    for (std::size_t group = 0; group < databases.size(); ++group) {
      rung.lookups.emplace_back(variant_, graph_, rung.groups[group], databases[group]);
    }
    for (std::size_t reached = reached_; reached < due && !reached_.compare_exchange_weak(reached, due);) {
    }
  });
}

}  // namespace slidestar
