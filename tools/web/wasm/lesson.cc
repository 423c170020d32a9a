#include "tools/web/wasm/lesson.h"

#include <algorithm>
#include <cmath>
#include <stdexcept>

#include "parallel/strategy/method.h"

namespace slidestar {
namespace {

class Recorder {
 public:
  Recorder(const Solver& solver, const Options& options) : solver_(solver), method_(method_of(options)) {
    of_estimates_.goal = options.goal;
    of_estimates_.heuristic = method_.heuristic;
  }

  void expand(const Board& board, int g) {
    const std::size_t node = take(board, g);
    const std::optional<std::size_t> parent = lesson_.nodes[node].parent;
    for (const Move move : kMoves) {
      const std::optional<Board> child = board.after(letter_of(move));
      if (child && (!parent || *child != lesson_.nodes[*parent].board)) add_node(*child, node, g + 1);
    }
    end_step(node);
  }

  void reach(const Board& goal, int g) {
    end_step(take(goal, g));
    lesson_.is_solved = true;
  }

  [[nodiscard]] const Lesson& lesson() const { return lesson_; }

 private:
  void add_node(const Board& board, std::optional<std::size_t> parent, int g) {
    const double h = solver_.estimate(board, of_estimates_).value();
    lesson_.nodes.push_back({board, parent, g, h, method_.evaluation.f(g, h)});
  }

  // The next bound is the least f that the last one has cut off.
  void begin_tree(const Board& board) {
    const std::size_t last_root = std::exchange(root_, lesson_.nodes.size());
    add_node(board, std::nullopt, 0);
    if (method_.uses_queue) return;
    bound_ = root_ == 0 ? lesson_.nodes[0].f : INFINITY;
    for (std::size_t node = last_root; node < root_; ++node) {
      if (!lesson_.nodes[node].taken_at) bound_ = std::min(*bound_, lesson_.nodes[node].f);
    }
  }

  // Of several such nodes, a depth-first search takes the newest, and to the others they are all the same.
  std::size_t take(const Board& board, int g) {
    if (g == 0) begin_tree(board);
    for (std::size_t node = lesson_.nodes.size(); node-- > root_;) {
      LessonNode& waiting = lesson_.nodes[node];
      if (waiting.taken_at || waiting.g != g || waiting.board != board) continue;
      waiting.taken_at = lesson_.steps.size();
      return node;
    }
    throw std::logic_error("internal error: the search expands a board that it has not generated");
  }

  void end_step(std::size_t taken) {
    for (const LessonStep& step : lesson_.steps) mark_repeats_of(step.node, step_start());
    mark_repeats_of(taken, 0);
    lesson_.steps.push_back({taken, root_, lesson_.nodes.size(), bound_});
  }

  [[nodiscard]] std::size_t step_start() const { return lesson_.steps.empty() ? 0 : lesson_.steps.back().nodes; }

  void mark_repeats_of(std::size_t expanded, std::size_t first_node) {
    if (!method_.uses_queue) return;
    for (LessonNode& node : std::span(lesson_.nodes).subspan(first_node)) {
      if (node.taken_at || node.repeats_from || node.board != lesson_.nodes[expanded].board) continue;
      node.repeats_from = lesson_.steps.size();
    }
  }

  const Solver& solver_;
  Options of_estimates_;
  const Method method_;
  Lesson lesson_;
  std::size_t root_ = 0;
  std::optional<double> bound_;
};

}  // namespace

Lesson record_lesson(const Solver& solver, const Board& board, Options options, std::size_t most_steps) {
  Recorder recorder(solver, options);
  std::stop_source enough;
  const std::stop_callback on_cancel(options.cancel, [&] { enough.request_stop(); });
  options.cancel = enough.get_token();
  options.on_trace = [&](const TracedNode& node) {
    if (recorder.lesson().steps.size() < most_steps) return recorder.expand(node.board, node.g);
    enough.request_stop();
  };
  const Result result = solver.solve(board, options);
  if (result.status == Status::kInvalid) throw std::invalid_argument(result.error);
  if (result.status == Status::kUnsolvable) throw std::invalid_argument("the board cannot be solved");
  if (result.status == Status::kSolved && !enough.stop_requested()) {
    recorder.reach(options.goal.board(board.size()), result.length);
  }
  return recorder.lesson();
}

}  // namespace slidestar
