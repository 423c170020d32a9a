#include "parallel/questions/enumeration.h"

#include <fmt/format.h>

#include <stdexcept>
#include <utility>

#include "core/problem.h"
#include "core/random_board.h"
#include "core/search/breadth_first.h"

namespace slidestar {
namespace {

// Changing a constant here changes the boards that a seed gives.
constexpr int kMaxListedCells = 10;
constexpr std::size_t kMaxListedLayerBytes = 2'000'000;
constexpr int kMaxListedLength = 30;  // on boards of more cells, the layers are too large before this

std::vector<Board> beyond_diameter(const ScrambleRequest& request, int most) {
  if (request.may_be_fewer) return {};
  throw std::invalid_argument(fmt::format("no {} board needs {} moves: none needs more than {}",
                                          request.size.to_string(), request.length, most));
}

/// Some sizes that are too large to list have a published diameter, for the blank in a corner (OEIS A090166, A089484).
std::optional<int> published_bound_on_length(const Puzzle& puzzle) {
  const int diameter = puzzle.size == Size{4, 4} ? 80 : puzzle.size == Size{3, 4} ? 53 : 0;
  return diameter > 0 ? std::optional(diameter + cell_distance(puzzle.size, 0, puzzle.blank_home)) : std::nullopt;
}

/// A uniform choice among all boards of the length, which breadth-first search lists; nothing if they are too many.
template <class Key>
std::optional<std::vector<Board>> choose_among_all(const Board& goal, const ScrambleRequest& request) {
  const Size size = request.size;
  const bool is_small = size.cells() <= kMaxListedCells || size.width == 1 || size.height == 1;
  if (!is_small && request.length > kMaxListedLength) return std::nullopt;
  BreadthFirstSearch<Key> search(size, goal.tiles().data(), goal.blank());
  for (int distance = 0; distance < request.length; ++distance) {
    if (!is_small && search.layer().size() * size.cells() > kMaxListedLayerBytes) return std::nullopt;
    search.advance();
    if (search.layer().empty()) return beyond_diameter(request, distance);
  }

  std::vector<Key> listed = search.layer();
  if (request.count > listed.size() && !request.may_be_fewer) {
    throw TooFewBoards(fmt::format("{} boards were asked for, but the number of {} boards of length {} is {}",
                                   request.count, size.to_string(), request.length, listed.size()));
  }
  Random random(request.seed, 0);
  std::vector<Board> boards;
  Tiles tiles(size.cells());
  for (std::size_t next = 0; next < std::min(request.count, listed.size()); ++next) {
    std::swap(listed[next], listed[next + random.below(listed.size() - next)]);
    listed[next].unpack(tiles.data(), size.cells());
    boards.emplace_back(size, std::vector<int>(tiles.begin(), tiles.end()));
  }
  return boards;
}

}  // namespace

std::optional<std::vector<Board>> scramble_by_enumeration(const Board& goal, const ScrambleRequest& request) {
  const std::optional<int> most = published_bound_on_length(Canonical(goal).puzzle());
  if (most && request.length > *most) return beyond_diameter(request, *most);
  return with_packing_for(request.size.cells(),
                          [&]<class Key>(const Key& /*empty*/) { return choose_among_all<Key>(goal, request); });
}

}  // namespace slidestar
