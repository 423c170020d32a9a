#include "parallel/scramble/enumeration.h"

#include <fmt/core.h>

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

[[noreturn]] void throw_beyond_diameter(const ScrambleRequest& request, int most) {
  throw std::invalid_argument(fmt::format("no {} board needs {} moves: none needs more than {}",
                                          request.size.to_string(), request.length, most));
}

/// Sizes too large to list whose diameter is published, for the blank in a corner (OEIS A090166 and A089484).
void check_published_diameter(const ScrambleRequest& request, const Puzzle& puzzle) {
  const int diameter = puzzle.size == Size{4, 4} ? 80 : puzzle.size == Size{3, 4} ? 53 : 0;
  const int most = diameter + cell_distance(puzzle.size, 0, puzzle.blank_home);
  if (diameter > 0 && request.length > most) throw_beyond_diameter(request, most);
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
    if (search.layer().empty()) throw_beyond_diameter(request, distance);
  }

  std::vector<Key> listed = search.layer();
  if (request.count > listed.size()) {
    throw std::invalid_argument(fmt::format("{} boards were asked for, but the number of {} boards of length {} is {}",
                                            request.count, size.to_string(), request.length, listed.size()));
  }
  Random random(request.seed, 0);
  std::vector<Board> boards;
  Tiles tiles(size.cells());
  for (std::size_t next = 0; next < request.count; ++next) {
    std::swap(listed[next], listed[next + random.below(listed.size() - next)]);
    listed[next].unpack(tiles.data(), size.cells());
    boards.emplace_back(size, std::vector<int>(tiles.begin(), tiles.end()));
  }
  return boards;
}

}  // namespace

std::optional<std::vector<Board>> scramble_by_enumeration(const Board& goal, const ScrambleRequest& request) {
  check_published_diameter(request, Canonical(goal).puzzle());
  return with_packing_for(request.size.cells(),
                          [&]<class Key>(const Key& /*empty*/) { return choose_among_all<Key>(goal, request); });
}

}  // namespace slidestar
