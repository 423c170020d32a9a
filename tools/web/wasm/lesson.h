// The first steps of a search, with its tree, for a page that steps through them. The solver's trace says which board
// each step expands. This adds the children, and links each expanded board to the child that it was.
#pragma once

#include <cstddef>
#include <optional>
#include <vector>

#include "slidestar/solver.h"

namespace slidestar {

struct LessonNode {
  Board board;
  std::optional<std::size_t> parent;
  int g = 0;
  double h = 0;
  double f = 0;
  std::optional<std::size_t> taken_at{};  ///< The step that expands it, or finds it to be the goal.
  /// The step at which another node with its board is expanded, after which a search with a closed list ignores it.
  std::optional<std::size_t> repeats_from{};
};

struct LessonStep {
  std::size_t node;
  /// After this step the tree has the nodes from `root` to below `nodes`. IDA* begins a new tree for each bound.
  std::size_t root;
  std::size_t nodes;
  std::optional<double> bound;
};

struct Lesson {
  std::vector<LessonNode> nodes;
  std::vector<LessonStep> steps;
  bool is_solved = false;  ///< The last step takes the goal.
};

/// The options name the algorithm, and its heuristic if it takes one. Throws std::invalid_argument if they do not suit
/// the board, or it is unsolvable.
Lesson record_lesson(const Solver& solver, const Board& board, Options options, std::size_t most_steps);

}  // namespace slidestar
