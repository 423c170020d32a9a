#include "tools/checking/path_distances.h"

#include <cstdlib>
#include <utility>

#include "tools/io/outcome.h"

namespace slidestar {
namespace {

struct PathSurvey {
  const Solver& solver;
  const Options& options;
  std::span<const Board> path;
  std::vector<int> moves_away;
  std::string limit;

  std::optional<int> distance_at(std::size_t step) {
    if (!limit.empty()) return std::nullopt;
    const Result result = solve_or_give_up(solver, path[step], options);
    if (result.status == Status::kSolved) return result.length;
    limit = result.error;
    return std::nullopt;
  }

  /// A move changes the distance by exactly 1, so a stretch whose ends differ by its length went one way throughout.
  /// Any other stretch is halved.
  void find_moves_away(std::size_t from, int from_distance, std::size_t to, int to_distance) {
    const int rise = to_distance - from_distance;
    const std::size_t middle = (from + to) / 2;
    if (std::cmp_equal(std::abs(rise), to - from)) {
      for (std::size_t move = from + 1; rise > 0 && move <= to; ++move) moves_away.push_back(static_cast<int>(move));
    } else if (const std::optional<int> distance = distance_at(middle)) {
      find_moves_away(from, from_distance, middle, *distance);
      find_moves_away(middle, *distance, to, to_distance);
    }
  }
};

}  // namespace

PathDistances measure_path(const Solver& solver, const Options& options, std::span<const Board> path) {
  PathSurvey survey{solver, options, path, {}, {}};
  PathDistances distances;
  distances.last = survey.distance_at(path.size() - 1);
  distances.first = survey.distance_at(0);
  if (distances.first && distances.last) survey.find_moves_away(0, *distances.first, path.size() - 1, *distances.last);
  if (survey.limit.empty()) distances.moves_away = std::move(survey.moves_away);
  distances.limit = std::move(survey.limit);
  return distances;
}

}  // namespace slidestar
