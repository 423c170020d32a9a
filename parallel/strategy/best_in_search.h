// The shortest solution that can be found in a given time (--best-in). The exact search opens, which is all that an
// easy board needs. Then beams find ever shorter solutions, and between them the exact search raises the lower bound.
//
// The two schedules decide how the time is spent. They read no clock: they are told the seconds.
#pragma once

#include <absl/functional/function_ref.h>

#include <algorithm>
#include <climits>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>

#include "core/threads/threads.h"
#include "parallel/beam/beam_search.h"
#include "parallel/strategy/board_context.h"

namespace slidestar {

/// Narrow beams of growing width come first, each in both ways. They show how fast and how deep a beam goes, and
/// which way suits the board. Then one beam is paced to take all the time that is left, because one wide beam
/// finds shorter solutions than several narrow ones. If time is left even so, more of those follow. A very wide beam
/// seldom gains from more width, but the two ways miss different solutions, so then each gets half of the time.
class BeamSchedule {
 public:
  static constexpr double kLeastWidth = 16;

  BeamSchedule(double seconds, int threads) : seconds_(seconds), threads_(threads) {}

  /// `most_width` is what the memory allows.
  BeamPlan next_beam(double seconds_left, double most_width) {
    constexpr double kGrowth = 4;
    constexpr double kShareOfNarrowBeam = 1.0 / 40;
    constexpr double kVeryWide = 400'000;
    seconds_for_other_way_ = 0;
    const bool has_solution = expected_steps_ > 0;
    const bool is_other_way_due = has_solution && !is_other_way_;
    if (is_paced_ || (is_other_way_due && beam_seconds_ < 2.5 * kShareOfNarrowBeam * seconds_)) {
      is_other_way_ = is_other_way_due;
    } else if (!has_solution || kGrowth * beam_seconds_ < kShareOfNarrowBeam * seconds_) {
      is_other_way_ = false;
      width_ = std::max(kGrowth * width_, kLeastWidth);
    } else {
      is_other_way_ = other_ways_lead_ > 0;
      is_paced_ = true;
      steps_ = 0;
      if (paced_width(seconds_left) >= kVeryWide) seconds_for_other_way_ = seconds_left / 2;
    }
    steps_ = 0;
    beam_seconds_ = 0;
    if (is_paced_) width_ = likely_speed_up() * paced_width(seconds_left);
    // Beams that cannot be wider than the last differ in their scores instead.
    const std::uint64_t variation = width_ >= most_width ? variations_++ : 0;
    width_ = std::max(std::min(width_, most_width), kLeastWidth);
    return {static_cast<std::size_t>(width_), is_other_way_, variation};
  }

  /// At most that of the plan.
  [[nodiscard]] std::size_t width_of_step(double seconds_left) const {
    return static_cast<std::size_t>(is_paced_ ? std::clamp(paced_width(seconds_left), kLeastWidth, width_) : width_);
  }

  void note_step(double seconds, std::uint64_t boards) {
    constexpr double kDecay = 0.9;
    recent_seconds_ = kDecay * recent_seconds_ + seconds;
    recent_boards_ = kDecay * recent_boards_ + static_cast<double>(boards);
    beam_seconds_ += seconds;
    ++steps_;
  }

  void note_solution(int length) {
    constexpr double kDecay = 1.0 / 3;
    if (is_other_way_) other_ways_lead_ = kDecay * other_ways_lead_ + last_length_ - length;
    last_length_ = length;
    expected_steps_ = steps_;
  }

 private:
  // The last steps need little width, because the score is reliable near the goal. Each of them takes a fixed share of
  // the time left, so a beam that goes deeper than expected still ends in time. A fraction of a wide beam is enough
  // from further out: each doubling of the width is worth about two steps.
  [[nodiscard]] double paced_width(double seconds_left) const {
    const double narrow_steps = std::min(std::max(0.15 * expected_steps_, 2 * std::log2(width_) - 5), 40.0);
    const double steps_left = std::max({expected_steps_ - narrow_steps - steps_, expected_steps_ / 25.0, 3.0});
    return (seconds_left - seconds_for_other_way_) / steps_left * recent_boards_ / recent_seconds_;
  }

  // Over the last beam, which may have been too narrow for all the threads.
  [[nodiscard]] double likely_speed_up() const {
    constexpr double kWidthPerThread = 1000;
    return 1.5 * std::clamp(threads_ * kWidthPerThread / width_, 1.0, threads_);
  }

  const double seconds_;
  const double threads_;

  // The current beam, or between two the last.
  double width_ = 0;
  bool is_other_way_ = false;
  bool is_paced_ = false;
  double seconds_for_other_way_ = 0;
  int steps_ = 0;
  double beam_seconds_ = 0;

  // What the beams have shown.
  double recent_seconds_ = 0;
  double recent_boards_ = 0;
  int expected_steps_ = 0;
  int last_length_ = 0;
  double other_ways_lead_ = 0;  ///< By how much its solutions were shorter, the last most of all.
  std::uint64_t variations_ = 0;
};

/// After a beam, the exact search may get a turn: a brief one, unless it looks able to prove the best solution least.
class ProofSchedule {
 public:
  explicit ProofSchedule(double seconds) : seconds_(seconds) {}

  /// The seconds of the turn before the first beam. It is short in any case, since until then there is no solution.
  [[nodiscard]] double opening(bool is_likely) const {
    constexpr double kLongest = 0.1;
    return std::min(seconds_, 2 * kLongest) / (is_likely ? 2 : 100);
  }
  void note_opening(double seconds) { last_turn_ = seconds; }

  /// Its seconds. `gap` is what the best solution has over the lower bound. `is_likely` says that boards of this size
  /// are usually solved. That is worth half of the time, which costs a beam only a hundredth of its length.
  std::optional<double> next_turn(double seconds_so_far, int gap, bool is_likely) {
    const double seconds_left = seconds_ - seconds_so_far;
    const double brief_turn = std::min(seconds_so_far / 4, seconds_ / 50);
    const double long_turn = std::min(16 * seconds_so_far, seconds_left / 2);
    const bool is_in_reach = std::ldexp(last_turn_, gap - 1) < long_turn;  // At best, each move doubles the time.
    const double turn = is_likely ? seconds_ / 2 - seconds_so_far : is_in_reach ? long_turn : brief_turn;
    // Each turn starts afresh, so it must be longer than the last to prove more.
    if (gap == 0 || turn < 2 * last_turn_ || turn > seconds_left) return std::nullopt;
    return last_turn_ = turn;
  }

 private:
  const double seconds_;
  double last_turn_ = 0;
};

/// Ends with kSolved when the time is up or the solution is proved least, but never before it has a first solution.
class BestInSearch final : public CompositeSearch {
 public:
  BestInSearch(BoardContext& board, MakeSearch make_search) : CompositeSearch(board), make_search_(make_search) {
    if (!board.options.improve.empty()) outcome_.path = board.setup.canonical().path(board.options.improve);
  }

  std::optional<Ending> step() override {
    if (beam_ == nullptr) return open();
    if (outcome_.path && seconds_left() <= 0) return end_part(Ending::kTimeLimit);
    beam_->set_width(beams_.width_of_step(seconds_left()));
    const Clock::time_point start_of_step = Clock::now();
    const std::uint64_t before = outcome_.nodes.expanded;
    const std::optional<Ending> ending = step_part();
    beams_.note_step(seconds_since(start_of_step), outcome_.nodes.expanded - before);
    if (ending == Ending::kSolved) beams_.note_solution(length_in(board_.options.metric, *beam_->outcome().path));
    return ending ? end_part(*ending) : std::nullopt;
  }

 private:
  [[nodiscard]] double seconds_left() const { return seconds_ - seconds_since(start_); }

  [[nodiscard]] bool is_proof_likely() const {
    constexpr int kCellsInReachWithoutTables = 12;
    const bool has_tables = board_.result.heuristic == Heuristic::kPatternDatabase;
    return board_.problem.puzzle.size.cells() <= (has_tables ? kCellsInReachOfPdbs : kCellsInReachWithoutTables);
  }

  std::optional<Ending> open() {
    constexpr std::uint64_t kNodesWorthTables = 20'000;  // Enough to see that stored ones are worth loading.
    const bool may_have_tables = board_.problem.puzzle.size.cells() <= kCellsInReachOfPdbs;
    const std::uint64_t least_nodes = may_have_tables ? kNodesWorthTables : 1;
    add(prove([&](const SearchProgress& progress, double seconds) {
      return progress.generated >= least_nodes && seconds >= proofs_.opening(is_proof_likely());
    }));
    proofs_.note_opening(board_.clock.seconds());
    return end_or_start_beam();
  }

  std::optional<Ending> go_on(Ending ending) override {
    if (ending == Ending::kCancelled) return ending;
    if (ending == Ending::kMemoryLimit) most_width_ = static_cast<double>(plan_.width) / 2;
    if (most_width_ < BeamSchedule::kLeastWidth) return outcome_.path ? Ending::kSolved : ending;
    if (outcome_.path) {
      const auto turn = proofs_.next_turn(seconds_since(start_), length() - outcome_.lower_bound, is_proof_likely());
      if (turn) add(prove([&](const SearchProgress& /*progress*/, double seconds) { return seconds >= *turn; }));
    }
    return end_or_start_beam();
  }

  std::optional<Ending> end_or_start_beam() {
    if (outcome_.path && length() == outcome_.lower_bound) return Ending::kSolved;
    if (board_.options.cancel.stop_requested()) return Ending::kCancelled;
    const bool is_time_up = seconds_left() < seconds_ / 50;  // Too little for another beam.
    if (outcome_.path && is_time_up) return Ending::kSolved;
    start_beam();
    return std::nullopt;
  }

  void start_beam() {
    const Metric metric = board_.options.metric;
    const std::size_t bytes = Beam::bytes_per_board(board_.problem.puzzle.size, metric, outcome_.path ? length() : 0);
    const double affordable = 0.9 * static_cast<double>(board_.solver.budget.limit()) / static_cast<double>(bytes);
    plan_ = beams_.next_beam(seconds_left(), std::min(most_width_, affordable));
    auto beam =
        std::make_unique<BeamSearch>(board_.problem, board_.setup.target(), metric, plan_, board_.search_context);
    beam_ = beam.get();
    start(std::move(beam));
  }

  // The stored tables of a small board are worth a moment whatever its time, because they end its search and those of
  // all later boards at once.
  [[nodiscard]] double seconds_for_tables() const {
    constexpr double kMoment = 0.25;
    return std::max(seconds_left() / 4, board_.problem.puzzle.size.cells() <= kCellsOfQuickBoards ? kMoment : 0);
  }

  // Runs the exact search afresh, until `is_over` after so many seconds or it has proved the best solution least.
  SearchOutcome prove(absl::FunctionRef<bool(const SearchProgress& progress, double seconds)> is_over) {
    const int wanted_bound = outcome_.path ? length() : INT_MAX;
    const double started_at = board_.clock.seconds();
    const auto poll = [&](const SearchProgress& progress) -> std::optional<Ending> {
      if (const auto ending = board_.poll(progress)) return ending;
      const bool must_end =
          progress.lower_bound >= wanted_bound || is_over(progress, board_.clock.seconds() - started_at);
      return must_end ? std::optional(Ending::kTimeLimit) : std::nullopt;
    };
    BoardContext proof(board_, board_.problem, board_.method.for_shortest(), board_.setup, poll, seconds_for_tables());
    std::unique_ptr<Search> search;
    try {
      search = make_search_(proof);
      while (search->outcome().lower_bound < wanted_bound && !search->step()) {
      }
    } catch (const TablesUnavailable& failure) {
      proof.tables.tell_of_failure("without tables", failure);
    }
    SearchOutcome outcome = search ? drop(search) : SearchOutcome{};
    proof.tables.count_nodes(outcome.nodes.generated);
    return outcome;
  }

  const MakeSearch make_search_;
  const double seconds_ = board_.options.best_in_seconds;
  const Clock::time_point start_ = Clock::now();
  /// The limits are checked only once for each depth, so a wider beam would overrun them by seconds.
  double most_width_ = 1 << 23;
  BeamSchedule beams_{seconds_, threads_in_arena()};
  ProofSchedule proofs_{seconds_};
  BeamPlan plan_;
  BeamSearch* beam_ = nullptr;  ///< The part that is running. Null before the opening.
};

}  // namespace slidestar
