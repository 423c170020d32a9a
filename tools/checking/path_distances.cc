#include "tools/checking/path_distances.h"

#include <cstdlib>
#include <span>
#include <utility>

#include "tools/io/notation.h"
#include "tools/io/outcome.h"

namespace slidestar {
namespace {

struct PathSurvey {
  const Solver& solver;
  const Options& options;
  std::span<const Board> path;
  std::vector<int> lost_moves;
  PathDistances found{};

  std::optional<int> distance_at(std::size_t step) {
    if (found.cause != Cause::kNone) return std::nullopt;
    const Result result = solve_or_give_up(solver, path[step], options);
    if (step == 0 && result.status != Status::kInvalid) found.first_bound = result.lower_bound;
    if (result.status == Status::kSolved) return result.length;
    found.cause = result.cause;
    found.limit = result.error;
    return std::nullopt;
  }

  /// A move changes the distance by at most 1, so a stretch whose ends differ by its length went one way throughout.
  /// Any other stretch is halved.
  void find_lost_moves(std::size_t from, int from_distance, std::size_t to, int to_distance) {
    const int rise = to_distance - from_distance;
    const std::size_t middle = (from + to) / 2;
    if (std::cmp_equal(std::abs(rise), to - from) || to - from == 1) {
      for (std::size_t move = from + 1; rise >= 0 && move <= to; ++move) lost_moves.push_back(static_cast<int>(move));
    } else if (const std::optional<int> distance = distance_at(middle)) {
      find_lost_moves(from, from_distance, middle, *distance);
      find_lost_moves(middle, *distance, to, to_distance);
    }
  }
};

}  // namespace

PathDistances measure_path(const Solver& solver, const Options& options, const Board& board, std::string_view moves) {
  std::vector<Board> path{board};
  for (const std::string_view move : split_moves(moves, options.metric))
    path.push_back(path.back().after(move).value());
  PathSurvey survey{solver, options, path, {}};
  PathDistances& distances = survey.found;
  distances.last = survey.distance_at(path.size() - 1);
  distances.first = survey.distance_at(0);
  if (distances.first && distances.last) survey.find_lost_moves(0, *distances.first, path.size() - 1, *distances.last);
  if (distances.cause == Cause::kNone) distances.lost_moves = std::move(survey.lost_moves);
  return std::move(distances);
}

}  // namespace slidestar
