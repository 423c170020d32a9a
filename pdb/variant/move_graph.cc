#include "pdb/variant/move_graph.h"

#include <algorithm>

namespace slidestar {
namespace {

int site_of(Size size, Metric metric, Reading reading) {
  if (metric == Metric::kSingle) return reading.blank;
  return reading.by_columns ? size.height + reading.blank % size.width : reading.blank / size.width;
}

}  // namespace

int Reading::place_of(Size size, int cell) const {
  const Symmetry order{.transpose = by_columns};
  return order.image(size, cell) - static_cast<int>(order.image(size, cell) > order.image(size, blank));
}

int Reading::cell_at(Size size, int place) const {
  const Symmetry order{.transpose = by_columns};
  return order.image(order.image(size), place + static_cast<int>(place >= order.image(size, blank)));
}

MoveGraph::MoveGraph(Size size, Metric metric) : size_(size), metric_(metric) {
  for (int blank = 0; blank < size.cells(); ++blank) {
    if (metric == Metric::kMulti) {
      for (const bool by_columns : {false, true}) edges_.push_back({{blank, by_columns}, {blank, !by_columns}});
    } else {
      for (const Move move : legal_moves(size, blank)) edges_.push_back({{blank}, {neighbour(size, blank, move)}});
    }
  }
  const auto source = [&](const Edge& edge) { return site_of(size, metric, edge.from); };
  std::ranges::stable_sort(edges_, {}, source);
  for (int site = 0; site <= site_count(size, metric); ++site) {
    first_edges_.push_back(static_cast<int>(std::ranges::lower_bound(edges_, site, {}, source) - edges_.begin()));
  }
  for (Edge& edge : edges_) {
    edge.site = site_of(size, metric, edge.to);
    for (const int other : edges_from(edge.site)) {
      if (edges_[other].to.blank == edge.from.blank) edge.back = other;
    }
  }
}

std::vector<int> MoveGraph::entrances(int blank) const {
  std::vector<int> found;
  for (int edge = 0; edge < std::ssize(edges_); ++edge) {
    if (edges_[edge].to.blank == blank && (found.empty() || metric_ == Metric::kMulti)) found.push_back(edge);
  }
  return found;
}

EdgeImages::EdgeImages(const MoveGraph& graph, Symmetry symmetry) : stride_(graph.size().cells() - 1) {
  const Size size = graph.size();
  for (const MoveGraph::Edge& edge : graph.edges()) {
    const bool by_columns = graph.metric() == Metric::kMulti && edge.to.by_columns != symmetry.transpose;
    const Reading seen{symmetry.image(size, edge.to.blank), by_columns};
    sites_.push_back(site_of(symmetry.image(size), graph.metric(), seen));
    for (int place = 0; place < size.cells() - 1; ++place) {
      const int cell = edge.from.cell_at(size, place);
      const int moved = cell == edge.to.blank ? edge.from.blank : cell;
      places_.push_back(seen.place_of(symmetry.image(size), symmetry.image(size, moved)));
    }
  }
  places_.resize(places_.size() + kMaxCells);
}

}  // namespace slidestar
