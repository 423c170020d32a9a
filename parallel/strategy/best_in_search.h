// The shortest solution that can be found in a given time (--best-in). Beams find ever shorter solutions, and between
// them an exact search raises the lower bound.
//
// The two schedules decide how the time is spent. They read no clock: they are told the seconds.
#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <stop_token>
#include <utility>

#include "core/threads/threads.h"
#include "parallel/beam/beam_search.h"
#include "parallel/strategy/board_context.h"

namespace slidestar {

/// Narrow beams of growing width come first, each in both ways. They show how fast and how deep a beam goes, and
/// which way suits the board. Then one beam is paced to take all the time that is left, because one wide beam
/// finds shorter solutions than several narrow ones. If time is left even so, more of those follow.
class BeamSchedule {
 public:
  static constexpr double kLeastWidth = 16;

  BeamSchedule(double seconds, int threads) : seconds_(seconds), threads_(threads) {}

  /// `most_width` is what the memory allows.
  BeamPlan next_beam(double seconds_left, double most_width) {
    constexpr double kGrowth = 4;
    constexpr double kShareOfNarrowBeam = 1.0 / 40;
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
  // the time left, so a beam that goes deeper than expected still ends in time.
  [[nodiscard]] double paced_width(double seconds_left) const {
    const double narrow_steps = std::min(0.15 * expected_steps_, 40.0);
    const double steps_left = std::max({expected_steps_ - narrow_steps - steps_, expected_steps_ / 25.0, 3.0});
    return seconds_left / steps_left * recent_boards_ / recent_seconds_;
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

  /// Its seconds. `gap` is what the best solution has over the lower bound.
  std::optional<double> next_turn(double seconds_so_far, int gap) {
    const double seconds_left = seconds_ - seconds_so_far;
    const double brief_turn = std::min(seconds_so_far / 4, seconds_ / 50);
    if (last_turn_ == 0) return last_turn_ = brief_turn;  // There must be some lower bound.
    const double long_turn = std::min(16 * seconds_so_far, seconds_left / 2);
    const bool is_in_reach = std::ldexp(last_turn_, gap - 1) < long_turn;  // At best, each move doubles the time.
    const double turn = is_in_reach ? long_turn : brief_turn;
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
  /// Makes all of a board's search. Each turn of the proof poses the board afresh, as a plain question with a timeout.
  using MakeSearch = std::function<std::unique_ptr<Search>(BoardContext& board)>;

  BestInSearch(BoardContext& board, MakeSearch make_search)
      : CompositeSearch(board), make_search_(std::move(make_search)) {
    start_beam();
  }

  std::optional<Ending> step() override {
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

  std::optional<Ending> go_on(Ending ending) override {
    if (ending == Ending::kCancelled) return ending;
    if (ending == Ending::kMemoryLimit) most_width_ = static_cast<double>(plan_.width) / 2;
    if (most_width_ < BeamSchedule::kLeastWidth) return outcome_.path ? Ending::kSolved : ending;
    if (outcome_.path) {
      const auto turn = proofs_.next_turn(seconds_since(start_), length() - outcome_.lower_bound);
      if (turn) add(prove(*turn));
      if (board_.options.cancel.stop_requested()) return Ending::kCancelled;
      const bool is_time_up = seconds_left() < seconds_ / 50;  // Too little for another beam.
      if (length() == outcome_.lower_bound || is_time_up) return Ending::kSolved;
    }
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

  // Runs the exact search for so many seconds, or until it has proved the best solution least. It loads only tables
  // that are expected to take a quarter of the time left, and the alarm ends the wait in case they take longer.
  SearchOutcome prove(double seconds) {
    std::stop_source stop;
    const auto request_stop = [&] { stop.request_stop(); };
    const Alarm alarm(std::max(seconds, seconds_left() / 2));
    const std::stop_callback on_alarm(alarm.token(), request_stop);
    const std::stop_callback on_cancel(board_.options.cancel, request_stop);
    const int wanted_bound = length();
    Options options = board_.options;
    options.best_in_seconds = 0;
    options.timeout_seconds = seconds;
    options.cancel = stop.get_token();
    options.on_progress = [&](const Progress& progress) {
      (void)board_.poll({progress.lower_bound, progress.generated});
      if (progress.lower_bound >= wanted_bound) request_stop();
    };
    BoardContext proof(board_.problem, options, method_of(options), board_.setup, board_.solver, board_.result, nullptr,
                       seconds_left() / 4);
    std::unique_ptr<Search> search;
    try {
      search = make_search_(proof);
      while (!search->step()) {
        if (search->outcome().lower_bound >= wanted_bound) request_stop();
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
  BeamSearch* beam_ = nullptr;  ///< The part that is running.
};

}  // namespace slidestar
