// The search is depth-first over batches: it expands some nodes of the deepest layer together, so that their reads of
// the databases overlap, and their children are the next layer. A node's ancestors thus stay in place while it lives.
#include "parallel/variant/variant_search.h"

#include <algorithm>
#include <array>
#include <cstring>
#include <utility>
#include <vector>

namespace slidestar {
namespace {

/// What can be said of a vertex without a database. `places` has those of the named tiles.
class TargetTests {
 public:
  TargetTests(const Variant& variant, const MoveGraph& graph)
      : variant_(variant), graph_(graph), homes_(cells_of(variant.target.tiles)) {}

  [[nodiscard]] const std::vector<int>& homes() const { return homes_; }

  /// The blank's cell on a board of the vertex that meets the target, if there is such a board.
  [[nodiscard]] std::optional<int> final_blank(const std::uint8_t* places, int site) const {
    for (const int edge : graph_.edges_from(site)) {
      const Reading reading = graph_.edges()[edge].from;
      const auto is_home = [&](int home, int place) { return reading.cell_at(variant_.size, place) == home; };
      if (variant_.target.blank_cells[reading.blank] && std::equal(homes_.begin(), homes_.end(), places, is_home)) {
        return reading.blank;
      }
    }
    return std::nullopt;
  }

  /// The Manhattan distance. In the multi-tile metric, a move takes at most a line's tiles one cell along, and moves
  /// along the reading take turns with moves across it; the vertex's own move, the first, is not counted.
  [[nodiscard]] int distance_bound(const std::uint8_t* places, Reading reading) const {
    const Size size = variant_.size;
    std::array<int, 2> sums{};  // Along the rows, and along the columns.
    std::array<int, 2> greatest{};
    for (const int home : homes_) {
      const int cell = reading.cell_at(size, *places++);
      const std::array apart = {std::abs(cell % size.width - home % size.width),
                                std::abs(cell / size.width - home / size.width)};
      for (const int axis : {0, 1}) {
        sums[axis] += apart[axis];
        greatest[axis] = std::max(greatest[axis], apart[axis]);
      }
    }
    if (variant_.metric == Metric::kSingle) return sums[0] + sums[1];
    const auto moves = [&](bool by_columns) {
      const int most_tiles = std::max((by_columns ? size.height : size.width) - 1, 1);
      return std::max((sums[by_columns ? 1 : 0] + most_tiles - 1) / most_tiles, greatest[by_columns ? 1 : 0]);
    };
    return std::max({2 * moves(reading.by_columns) - 2, 2 * moves(!reading.by_columns) - 1, 0});
  }

 private:
  const Variant& variant_;
  const MoveGraph& graph_;
  const std::vector<int> homes_;
};

class VariantSearch final : public Search {
 public:
  VariantSearch(const Problem& problem, VariantLadder& ladder, std::function<void()> climb_if_due,
                const SearchContext& context)
      : problem_(problem), ladder_(ladder), climb_if_due_(std::move(climb_if_due)), poll_(context.poll) {
    const auto has_other_parity = [&](int cell) {
      return cell_distance(graph_.size(), problem.puzzle.blank_home, cell) % 2 == 1;
    };
    const bool is_parity_fixed =
        !is_multi_ && std::ranges::none_of(cells_of(ladder.variant().target.blank_cells), has_other_parity);
    bound_step_ = is_parity_fixed ? 2 : 1;
    outcome_.lower_bound = is_parity_fixed ? round_up_to_parity(problem, 1) : 1;
  }

  std::optional<Ending> step() override {
    climb_if_due_();
    if (lookups_ != &ladder_.lookups()) begin_bound();
    if (const auto ending = poll_({outcome_.lower_bound, outcome_.nodes.generated})) return ending;
    const std::uint64_t before = outcome_.nodes.generated;
    while (!outcome_.path && outcome_.nodes.generated < before + kNodesPerStep) advance();
    ladder_.count(outcome_.nodes.generated - before);
    return outcome_.path ? std::optional(Ending::kSolved) : std::nullopt;
  }

 private:
  static constexpr std::uint64_t kNodesPerStep = 2000;
  static constexpr std::size_t kMostLookups = 4;

  struct Node {
    std::uint16_t parent;
    std::uint16_t edge;                         ///< The one that led here.
    std::array<std::uint16_t, kMostLookups> h;  ///< By look-up.
  };

  /// The nodes at one depth that have the same batch for their parents.
  struct Layer {
    std::vector<Node> nodes;
    std::vector<std::uint8_t> places;  ///< By node, then by named tile.
    std::size_t expanded = 0;
  };

  /// In the multi-tile metric, a solution has one move more than its path has edges.
  [[nodiscard]] int last_depth() const { return outcome_.lower_bound - (is_multi_ ? 1 : 0); }
  /// Of a layer. Places are moved eight at a time.
  [[nodiscard]] std::size_t places_bytes() const { return EntryBatch::kMost * tile_count_ + sizeof(std::uint64_t); }
  [[nodiscard]] const MoveGraph::Edge& edge_of(const Node& node) const { return graph_.edges()[node.edge]; }

  // Makes the roots, and raises the bound to the least of their values.
  void begin_bound() {
    lookups_ = &ladder_.lookups();
    needs_distance_bound_ = lookups_->empty() || (!is_multi_ && tile_count_ > kMostVariantPatternTiles);
    layers_.assign(1, {});
    depth_ = 0;
    Layer& roots = layers_[0];
    roots.places.resize(places_bytes());
    std::uint8_t* places = roots.places.data();
    int least = INT32_MAX;
    for (const int edge : graph_.entrances(problem_.blank)) {
      Node& root = roots.nodes.emplace_back(Node{0, static_cast<std::uint16_t>(edge), {}});
      const MoveGraph::Edge& entrance = edge_of(root);
      std::vector<std::uint8_t> before;  // Look-ups take the places before an edge.
      for (const int home : tests_.homes()) {
        const int cell = static_cast<int>(std::ranges::find(problem_.tiles, home) - problem_.tiles.begin());
        *places = entrance.to.place_of(graph_.size(), cell);
        before.push_back(images_.places(entrance.back)[*places++]);
      }
      for (std::size_t i = 0; const VariantLookup& lookup : *lookups_) {
        entries_.count = 1;
        lookup.put(before.data(), edge, entries_, 0);
        lookup.database().header().pattern.rank(entries_);
        root.h.at(i++) = lookup.database().value(entries_.numbers[0]);
      }
      const int bound = tests_.distance_bound(places - tile_count_, entrance.to);
      least = std::min(least, std::max<int>(bound, std::ranges::max(root.h)));
    }
    while (last_depth() < least) outcome_.lower_bound += bound_step_;
  }

  void advance() {
    Layer& layer = layers_[depth_];
    if (layer.expanded < layer.nodes.size()) {
      depth_ == last_depth() ? test_for_target() : expand_batch();
    } else if (depth_ > 0) {
      --depth_;
    } else {
      layer.expanded = 0;
      outcome_.lower_bound += bound_step_;
    }
  }

  void expand_batch() {
    if (std::ssize(layers_) == depth_ + 1) layers_.emplace_back();
    Layer& parents = layers_[depth_];
    Layer& children = layers_[++depth_];
    std::size_t count = list_children(parents);
    outcome_.nodes.generated += count;
    for (std::size_t lookup = 0; lookup < lookups_->size(); ++lookup) count = filter_by_lookup(lookup, parents, count);
    store_children(parents, count, children);
  }

  std::size_t list_children(Layer& parents) {
    std::size_t count = 0;
    for (; parents.expanded < parents.nodes.size() && count + kMaxSide <= EntryBatch::kMost; ++parents.expanded) {
      const Node& parent = parents.nodes[parents.expanded];
      const MoveGraph::Edge& arrival = edge_of(parent);
      const int back = depth_ > 1 || is_multi_ ? arrival.back : -1;  // The entrance of a cell is no move to undo.
      for (const int edge : graph_.edges_from(arrival.site)) {
        batch_[count] = {static_cast<std::uint16_t>(parents.expanded), static_cast<std::uint16_t>(edge), parent.h};
        count += static_cast<std::size_t>(edge != back);
      }
      ++outcome_.nodes.expanded;
    }
    return count;
  }

  // Keeps the children whose value is within the bound, so a later look-up serves only those.
  std::size_t filter_by_lookup(std::size_t number, const Layer& parents, std::size_t count) {
    const VariantLookup& lookup = (*lookups_)[number];
    const VariantPdb& database = lookup.database();
    const unsigned most = last_depth() - depth_;
    const std::uint8_t* const places = parents.places.data();
    for (std::size_t i = 0; i < count; ++i)
      lookup.put(places + batch_[i].parent * tile_count_, batch_[i].edge, entries_, i);
    entries_.count = count;
    database.header().pattern.rank(entries_);
    for (std::size_t i = 0; i < count; ++i) database.prefetch(entries_.numbers[i]);
    std::size_t kept = 0;
    for (std::size_t i = 0; i < count; ++i) {
      const unsigned h = database.next_value(batch_[i].h[number], entries_.numbers[i]);
      batch_[kept] = batch_[i];
      batch_[kept].h[number] = h;
      kept += static_cast<std::size_t>(h <= most);
    }
    return kept;
  }

  void store_children(const Layer& parents, std::size_t count, Layer& children) const {
    children.expanded = 0;
    children.nodes.clear();
    children.places.resize(places_bytes());
    std::uint8_t* places = children.places.data();
    for (const Node& child : std::span(batch_).first(count)) {
      const std::uint8_t* const images = images_.places(child.edge);
      const std::uint8_t* const before = parents.places.data() + child.parent * tile_count_;
      for (std::size_t first = 0; first < tile_count_; first += sizeof(std::uint64_t)) {
        const std::uint64_t eight = arrangement_of([&](int tile) { return images[before[first + tile]]; });
        std::memcpy(places + first, &eight, sizeof eight);
      }
      if (needs_distance_bound_ && depth_ + tests_.distance_bound(places, edge_of(child).to) > last_depth()) continue;
      children.nodes.push_back(child);
      places += tile_count_;
    }
  }

  void test_for_target() {
    Layer& layer = layers_[depth_];
    std::size_t node = layer.expanded++;
    const auto last = tests_.final_blank(layer.places.data() + node * tile_count_, edge_of(layer.nodes[node]).site);
    if (!last) return;
    std::vector<int> stops = {*last};
    for (int depth = depth_; depth > 0; node = layers_[depth--].nodes[node].parent) {
      stops.push_back(edge_of(layers_[depth].nodes[node]).to.blank);
    }
    std::ranges::reverse(stops);
    outcome_.path = path_through(graph_.size(), problem_.blank, stops);
    outcome_.max_queue = 0;
    for (const Layer& each : layers_) outcome_.max_queue += each.nodes.size();
  }

  const Problem& problem_;
  VariantLadder& ladder_;
  const std::function<void()> climb_if_due_;
  const Poll& poll_;
  const MoveGraph& graph_ = ladder_.graph();
  const EdgeImages images_{graph_, {}};
  const TargetTests tests_{ladder_.variant(), graph_};
  const std::size_t tile_count_ = tests_.homes().size();
  const bool is_multi_ = graph_.metric() == Metric::kMulti;
  int bound_step_;  ///< 2 if all solutions have lengths of one parity.

  const VariantLadder::Lookups* lookups_ = nullptr;
  bool needs_distance_bound_ = true;  ///< False where the databases nearly always say more.
  std::vector<Layer> layers_;
  int depth_ = 0;
  std::array<Node, EntryBatch::kMost> batch_;
  EntryBatch entries_;
};

}  // namespace

std::unique_ptr<Search> make_variant_search(const Problem& problem, VariantLadder& ladder,
                                            std::function<void()> climb_if_due, const SearchContext& context) {
  return std::make_unique<VariantSearch>(problem, ladder, std::move(climb_if_due), context);
}

}  // namespace slidestar
