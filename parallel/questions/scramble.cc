#include "parallel/questions/scramble.h"

#include <absl/container/flat_hash_set.h>
#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <mutex>
#include <stdexcept>
#include <string>
#include <utility>

#include "core/problem.h"
#include "core/random_board.h"
#include "core/search/breadth_first.h"
#include "core/search/heuristics.h"
#include "parallel/batch/turns.h"
#include "parallel/questions/draw.h"

namespace slidestar {
namespace {

// Changing a constant here changes the boards that a seed gives.
constexpr int kMaxSampledCells = 16;
constexpr std::size_t kPilotBoards = 256;
constexpr int kPilotHits = 4;

constexpr int kMaxScrambleLength = 1000;
constexpr int kMaxRepeatsInARow = 100;

// ---- Without a search for each, where all boards of the length can be listed or there are none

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

/// The boards around one goal by their distance, as far as they have been asked for.
template <class Key>
class ListedBoards {
 public:
  explicit ListedBoards(Board goal)
      : goal_(std::move(goal)), search_(goal_.size(), goal_.tiles().data(), goal_.blank()) {}

  [[nodiscard]] const Board& goal() const { return goal_; }

  /// A uniform choice among all boards of the length; nothing if they are too many.
  std::optional<std::vector<Board>> choose(const ScrambleRequest& request) {
    const Size size = request.size;
    const bool is_small = size.cells() <= kMaxListedCells || size.width == 1 || size.height == 1;
    if (!is_small && request.length > kMaxListedLength) return std::nullopt;
    while (std::ssize(layers_) <= request.length) {
      if (!is_small && layers_.back().size() * size.cells() > kMaxListedLayerBytes) return std::nullopt;
      search_.advance();
      if (search_.layer().empty()) return beyond_diameter(request, static_cast<int>(layers_.size()) - 1);
      layers_.push_back(search_.layer());
    }
    return choose_from(layers_[request.length], request);
  }

 private:
  static std::vector<Board> choose_from(std::vector<Key> listed, const ScrambleRequest& request) {
    const Size size = request.size;
    if (request.count > listed.size() && !request.may_be_fewer) {
      throw TooFewBoards(fmt::format("{} boards were asked for, but the number of {} boards of length {} is {}",
                                     request.count, size.to_string(), request.length, listed.size()));
    }
    Random random(request.seed, 0);
    std::vector<Board> boards;
    Tiles tiles(size.cells());
    for (std::size_t next = 0; next < std::min<std::uint64_t>(request.count, listed.size()); ++next) {
      std::swap(listed[next], listed[next + random.below(listed.size() - next)]);
      listed[next].unpack(tiles.data(), size.cells());
      boards.emplace_back(size, std::vector<int>(tiles.begin(), tiles.end()));
    }
    return boards;
  }

  const Board goal_;
  BreadthFirstSearch<Key> search_;
  std::vector<std::vector<Key>> layers_ = {search_.layer()};
};

// The last goal's list is kept, because making it takes as long as hundreds of boards do by any method.
template <class Key>
std::optional<std::vector<Board>> choose_among_all(const Board& goal, const ScrambleRequest& request) {
  static std::mutex mutex;
  static std::optional<ListedBoards<Key>> listed;
  const std::lock_guard lock(mutex);
  if (!listed || listed->goal() != goal) listed.emplace(goal);
  return listed->choose(request);
}

/// A uniform choice among all boards of the length; nothing if they are too many to list. Throws std::invalid_argument
/// if there are known to be fewer than were asked for.
std::optional<std::vector<Board>> scramble_by_enumeration(const Board& goal, const ScrambleRequest& request) {
  const std::optional<int> most = published_bound_on_length(Canonical(goal).puzzle());
  if (most && request.length > *most) return beyond_diameter(request, *most);
  return with_packing_for(request.size.cells(),
                          [&]<class Key>(const Key& /*empty*/) { return choose_among_all<Key>(goal, request); });
}

// ---- With searches

/// Finds boards with the solver's help, many side by side. Only their lengths steer it, and those are the same
/// whatever the threads and tables.
class ScrambleSearch {
 public:
  ScrambleSearch(const Solver& solver, const ScrambleRequest& request, Options options)
      : solver_(solver), request_(request), options_(std::move(options)), goal_(options_.goal.board(request.size)) {
    options_.within = 1;
    options_.best_in_seconds = 0;
    options_.all_solutions = false;
  }

  [[nodiscard]] std::vector<Board> run() const {
    if (request_.length > kMaxScrambleLength) give_up("no search could prove it");
    const DrawMethod method = is_common_length() ? DrawMethod::kSample : DrawMethod::kClimb;
    std::vector<Board> boards;
    absl::flat_hash_set<std::string> seen;
    std::uint64_t stream = 0;
    int repeats = 0;
    while (boards.size() < request_.count) {
      // Groups start small, so that a hopeless request fails after one board's time.
      const auto group = std::min<std::uint64_t>({request_.count - boards.size(), boards.size() + 1, 4096});
      std::vector<ScrambleDraw> draws;
      while (draws.size() < group) draws.emplace_back(method, goal_, request_.length, Random(request_.seed, stream++));
      finish(draws);
      for (const ScrambleDraw& draw : draws) {
        repeats = seen.insert(draw.candidate().to_string()).second ? 0 : repeats + 1;
        if (repeats == 0) boards.push_back(draw.candidate());
        if (repeats < kMaxRepeatsInARow) continue;
        if (request_.may_be_fewer) return boards;
        give_up(fmt::format("only {} distinct boards were found", boards.size()));
      }
    }
    return boards;
  }

 private:
  /// Whether uniform boards have the length often enough to wait for them. A pilot sample, the same for every seed,
  /// decides. It takes as long as dozens of boards, so its verdicts are kept.
  [[nodiscard]] bool is_common_length() const {
    if (request_.size.cells() > kMaxSampledCells) return false;
    static std::mutex mutex;
    static std::map<std::pair<std::string, int>, bool> verdicts;
    const std::pair question(goal_.to_string(), request_.length);
    if (const std::lock_guard lock(mutex); verdicts.contains(question)) return verdicts.at(question);
    const bool is_common = is_common_in_pilot();
    const std::lock_guard lock(mutex);
    return verdicts[question] = is_common;
  }

  [[nodiscard]] bool is_common_in_pilot() const {
    const Canonical canonical(goal_);
    std::vector<Board> pilot;
    for (std::uint64_t index = 0, drawn = 0; drawn < kPilotBoards; ++index) {
      Board board = random_board(goal_, 0, index);
      const int slack = request_.length - manhattan_distance(canonical.problem(board));
      if (slack % 2 != 0) continue;
      ++drawn;
      if (slack >= 0) pilot.push_back(std::move(board));
    }
    if (pilot.size() < kPilotBoards / 2) return false;  // spares short lengths the wait for tables
    int hits = 0;
    for (std::size_t next = 0; next < pilot.size() && hits < kPilotHits; ++next) {
      hits += static_cast<int>(solve({pilot[next]})[0].lower_bound == request_.length);
    }
    return hits == kPilotHits;
  }

  void finish(std::vector<ScrambleDraw>& draws) const {
    std::vector<ScrambleDraw*> open;
    open.reserve(draws.size());
    for (ScrambleDraw& draw : draws) open.push_back(&draw);
    while (!open.empty()) {
      std::vector<Board> candidates;
      candidates.reserve(open.size());
      for (ScrambleDraw* draw : open) candidates.push_back(draw->propose());
      const std::vector<Result> results = solve(candidates);
      for (std::size_t i = 0; i < open.size(); ++i) open[i]->learn(results[i].lower_bound, results[i].seconds);
      std::erase_if(open, [](const ScrambleDraw* draw) { return draw->is_done(); });
      for (const ScrambleDraw* draw : open) {
        if (!draw->is_hopeless(options_.timeout_seconds)) continue;
        give_up(fmt::format("the search for one board got no further than {} moves", draw->longest()));
      }
    }
  }

  /// Each result's lower bound is its board's length, or else is above the length that is wanted.
  [[nodiscard]] std::vector<Result> solve(const std::vector<Board>& boards) const {
    std::vector<Result> results(boards.size());
    solve_each(
        solver_, boards.size(), options_, [&](std::size_t index) { return boards[index]; },
        [&](std::size_t index, Result result) { results[index] = std::move(result); },
        [&](std::size_t /*index*/) { return Cutoff{request_.length + 1}; });
    if (options_.cancel.stop_requested()) throw std::runtime_error("the scramble was cancelled");
    for (const Result& result : results) {
      if (result.status != Status::kSolved && result.lower_bound <= request_.length) {
        give_up("a board could not be solved: " + result.error);
      }
    }
    return results;
  }

  [[noreturn]] void give_up(const std::string& cause) const {
    throw std::runtime_error(
        fmt::format("{} boards of length {} are out of reach: {}", request_.size.to_string(), request_.length, cause));
  }

  const Solver& solver_;
  ScrambleRequest request_;
  Options options_;
  Board goal_;
};

std::map<int, std::vector<Board>> scramble_by_length(const Solver& solver, const ScrambleRequest& request,
                                                     std::optional<int> longest, const Options& options) {
  if (!longest) return {{request.length, scramble_exactly(solver, request, options)}};
  // A range that starts beyond the longest solution is an error. One that only ends there is cut.
  const Board goal = options.goal.board(request.size);
  static_cast<void>(scramble_by_enumeration(goal, {request.size, request.length, 0}));
  std::map<int, std::vector<Board>> boards;
  std::vector<int> open;  // The lengths that may have more boards than they have given.
  for (int length = request.length; length <= std::min(*longest, kMaxScrambleLength); ++length) open.push_back(length);
  if (open.empty()) throw std::runtime_error("boards of that length are out of reach: no search could prove it");

  std::size_t left = request.count;  // For the open lengths.
  for (std::size_t next = 0; next < open.size();) {
    const int length = open[next];
    const auto share_before = [&](std::size_t place) {
      return place * (left / open.size()) + (place * (left % open.size()) + open.size() / 2) / open.size();
    };
    const std::size_t share = share_before(next + 1) - share_before(next);
    std::vector<Board>& own = boards[length];
    // Each length has a seed of its own, or its walks would begin as those of the others do.
    const std::uint64_t seed = Random(request.seed, length).next();
    if (own.size() != share) own = scramble_exactly(solver, {request.size, length, share, seed, true}, options);
    if (own.size() == share) {
      ++next;
      continue;
    }
    left -= own.size();
    const auto place = open.begin() + static_cast<std::ptrdiff_t>(std::exchange(next, 0));
    open.erase(place, own.empty() ? open.end() : place + 1);  // Beyond a length without boards there are none.
  }
  return boards;
}

}  // namespace

std::vector<Board> scramble_exactly(const Solver& solver, const ScrambleRequest& request, const Options& options) {
  if (request.length < 0) throw std::invalid_argument("a length cannot be negative");
  if (auto boards = scramble_by_enumeration(options.goal.board(request.size), request)) return *std::move(boards);
  return ScrambleSearch(solver, request, options).run();
}

std::uint64_t scramble(const Solver& solver, const Scrambles& wanted, const Options& options,
                       const std::function<void(const Board&, std::optional<int> length)>& take) {
  if (options.goal.is_partial()) throw std::invalid_argument("a scramble needs a whole goal, without ?");
  if (wanted.length && !options.goal.is_whole()) {
    throw std::invalid_argument("a scramble of a given length needs a goal without identical tiles");
  }
  const Board goal = options.goal.board(wanted.size);
  std::uint64_t count = 0;
  if (!wanted.length) {
    while (count < wanted.count && !options.cancel.stop_requested())
      take(random_board(goal, wanted.seed, count++), std::nullopt);
    return count;
  }
  const ScrambleRequest request{wanted.size, *wanted.length, wanted.count, wanted.seed};
  for (const auto& [length, boards] : scramble_by_length(solver, request, wanted.longest, options)) {
    for (const Board& board : boards) take(board, length);
    count += boards.size();
  }
  return count;
}

}  // namespace slidestar
