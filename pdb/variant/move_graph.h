// The state space of either metric as one kind of graph, for the variants of the puzzle: the multi-tile metric, and
// partial goals.
//
// A vertex is a site of the blank and the order of the tiles. A tile's place is its number in that order, which leaves
// out the blank. In the single-tile metric a site is a cell, the board is read by rows, and an edge is a move.
//
// In the multi-tile metric a site is a whole row or column, and the board is read along it. A move within the site
// keeps the order, so a vertex stands for all the boards that one move can turn into each other. An edge is the board
// that the vertex of a row shares with that of a column. A solution makes one move in each vertex on its path. There
// are half as many vertices as boards on 4x4, and the distance of a vertex is in effect a look-ahead of one move.
#pragma once

#include <cstdint>
#include <ranges>
#include <vector>

#include "core/geometry.h"

namespace slidestar {

/// What turns cells into places and back.
struct Reading {
  int blank = 0;
  bool by_columns = false;

  [[nodiscard]] int place_of(Size size, int cell) const;
  [[nodiscard]] int cell_at(Size size, int place) const;
};

class MoveGraph {
 public:
  struct Edge {
    Reading from;
    Reading to;
    int site = 0;  ///< The one that it leads to.
    int back = 0;  ///< The edge in the other direction.
  };

  MoveGraph(Size size, Metric metric);

  [[nodiscard]] Size size() const { return size_; }
  [[nodiscard]] Metric metric() const { return metric_; }
  [[nodiscard]] static int site_count(Size size, Metric metric) {
    return metric == Metric::kSingle ? size.cells() : size.width + size.height;
  }
  [[nodiscard]] const std::vector<Edge>& edges() const { return edges_; }
  /// The numbers of the edges that leave a site.
  [[nodiscard]] auto edges_from(int site) const { return std::views::iota(first_edges_[site], first_edges_[site + 1]); }
  /// An edge into each vertex of a board with this blank: one in the single-tile metric, and two in the other. The
  /// board must have two cells or more.
  [[nodiscard]] std::vector<int> entrances(int blank) const;

 private:
  Size size_;
  Metric metric_;
  std::vector<Edge> edges_;
  std::vector<int> first_edges_;
};

/// Where each edge takes the tiles, as seen on a rotated or reflected board.
class EdgeImages {
 public:
  EdgeImages(const MoveGraph& graph, Symmetry symmetry);

  /// The place in the image after the edge, by the place on the board itself before it. Any byte may index it.
  [[nodiscard]] const std::uint8_t* places(int edge) const { return &places_[edge * stride_]; }
  /// The site in the image after the edge.
  [[nodiscard]] int site(int edge) const { return sites_[edge]; }

 private:
  std::size_t stride_;
  std::vector<std::uint8_t> places_;
  std::vector<int> sites_;
};

}  // namespace slidestar
