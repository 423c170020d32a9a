#include "core/problem.h"

#include <algorithm>
#include <numeric>
#include <utility>
#include <vector>

namespace slidestar {
namespace {

Symmetry canonical_symmetry(const Board& goal) {
  const Size size = goal.size();
  const int blank = goal.blank();
  return *std::ranges::min_element(kSymmetries, {}, [&](Symmetry symmetry) {
    return std::pair(symmetry.image(size).width, symmetry.image(size, blank));
  });
}

bool is_odd_permutation(Tiles tiles) {
  bool odd = false;
  for (std::size_t cell = 0; cell < tiles.size(); ++cell) {
    while (tiles[cell] != cell) {
      std::swap(tiles[cell], tiles[tiles[cell]]);
      odd = !odd;
    }
  }
  return odd;
}

}  // namespace

Problem Problem::solved(const Puzzle& puzzle) {
  Problem problem{puzzle, Tiles(puzzle.size.cells()), puzzle.blank_home};
  std::iota(problem.tiles.begin(), problem.tiles.end(), 0);
  return problem;
}

void Problem::apply(Move move) {
  const int next = neighbour(puzzle.size, blank, move);
  std::swap(tiles[blank], tiles[next]);
  blank = next;
}

std::optional<Problem> Problem::after(const Path& path) const {
  Problem reached = *this;
  for (const Move move : path) {
    if (neighbour(puzzle.size, reached.blank, move) == kNoCell) return std::nullopt;
    reached.apply(move);
  }
  return reached;
}

bool Problem::is_solved() const { return std::is_sorted(tiles.begin(), tiles.end()); }

bool Problem::meets(const Target& target) const {
  for (std::size_t cell = 0; cell < tiles.size(); ++cell) {
    if (target.tiles[cell] && tiles[cell] != cell) return false;
  }
  return target.blank_cells[blank];
}

Problem Problem::backward() const {
  Problem back{{puzzle.size, blank}, Tiles(tiles.size()), puzzle.blank_home};
  back.wanted_length = wanted_length;
  for (std::size_t cell = 0; cell < tiles.size(); ++cell) back.tiles[tiles[cell]] = cell;
  return back;
}

Path reversed(const Path& path) {
  Path back(path.size());
  std::transform(path.rbegin(), path.rend(), back.begin(), opposite);
  return back;
}

bool is_solvable(const Problem& problem) {
  const auto [size, blank_home] = problem.puzzle;
  if (size.width == 1 || size.height == 1) {  // Tiles in a single file cannot pass each other.
    Tiles others = problem.tiles;
    others.erase(others.begin() + problem.blank);
    return std::is_sorted(others.begin(), others.end());
  }
  // Each move is one swap and takes the blank one step, so the two parities change together.
  return is_odd_permutation(problem.tiles) == (cell_distance(size, problem.blank, blank_home) % 2 == 1);
}

std::vector<int> cells_of(const CellBits& set) {
  std::vector<int> cells;
  for (int cell = 0; cell < kMaxCells; ++cell) {
    if (set[cell]) cells.push_back(cell);
  }
  return cells;
}

Canonical::Canonical(Board goal)
    : goal_(std::move(goal)),
      symmetry_(canonical_symmetry(goal_)),
      image_of_(goal_.size().cells()),
      home_of_(goal_.size().cells()) {
  const Size size = goal_.size();
  for (int cell = 0; cell < size.cells(); ++cell) {
    home_of_[goal_.tiles()[cell]] = image_of_[cell] = symmetry_.image(size, cell);
  }
  puzzle_ = {symmetry_.image(size), home_of_[0]};
}

Problem Canonical::problem(const Board& board) const {
  Problem problem{puzzle_, Tiles(image_of_.size()), image_of_[board.blank()]};
  for (std::size_t cell = 0; cell < image_of_.size(); ++cell) {
    problem.tiles[image_of_[cell]] = home_of_[board.tiles()[cell]];
  }
  return problem;
}

Board Canonical::board(std::span<const std::uint8_t> tiles) const {
  const Symmetry back = symmetry_.inverse();
  std::vector<int> users;
  for (const int cell : image_of_) users.push_back(goal_.tiles()[back.image(puzzle_.size, tiles[cell])]);
  return {goal_.size(), users};
}

Target Canonical::target(const Goal& goal) const {
  const std::vector<int> wanted = goal.tiles(goal_.size());
  const int blanks_mark = std::ranges::count(wanted, 0) > 0 ? 0 : Goal::kAny;
  Target target;
  for (std::size_t cell = 0; cell < wanted.size(); ++cell) {
    target.tiles[image_of_[cell]] = wanted[cell] > 0;
    target.blank_cells[image_of_[cell]] = wanted[cell] == blanks_mark;
  }
  return target;
}

std::string Canonical::moves(const Path& path) const {
  const Symmetry back = symmetry_.inverse();
  std::string letters(path.size(), ' ');
  std::transform(path.begin(), path.end(), letters.begin(), [&](Move move) { return letter_of(back.image(move)); });
  return letters;
}

Path Canonical::path(std::string_view moves) const {
  Path path;
  for (const char letter : moves) path.push_back(image(move_named(letter).value()));
  return path;
}

}  // namespace slidestar
