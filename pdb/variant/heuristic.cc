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

VariantLadder::VariantLadder(const Variant& variant, const PdbFolder& folder, Open open)
    : variant_(variant),
      graph_(variant.size, variant.metric),
      folder_(folder),
      open_(std::move(open)),
      rungs_(1 + most_pattern_tiles(variant)) {}

VariantLadder::Rung& VariantLadder::planned(std::size_t rung) {
  Rung& wanted = rungs_[rung];
  std::call_once(wanted.planning, [&] {
    wanted.groups = variant_groups(variant_, static_cast<int>(rung));
    wanted.cost = folder_.cost_of_missing(wanted.groups);
  });
  return wanted;
}

void VariantLadder::climb_to(std::size_t rung, const std::stop_token& stop) {
  Rung& wanted = planned(rung);
  wanted.loading.run_once(stop, [&] {
    if (wanted.has_failed) return;
    VariantPdbs databases;
    try {
      databases = open_(wanted.groups);
    } catch (const TablesUnavailable&) {
      wanted.has_failed = true;
      throw;
    }
    for (std::size_t group = 0; group < databases.size(); ++group) {
      wanted.lookups.emplace_back(variant_, graph_, wanted.groups[group], databases[group]);
    }
    for (std::size_t highest = reached_; highest < rung && !reached_.compare_exchange_weak(highest, rung);) {
    }
  });
}

}  // namespace slidestar
