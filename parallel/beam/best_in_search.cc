#include "parallel/beam/best_in_search.h"

#include <tbb/task_arena.h>

#include <algorithm>
#include <climits>
#include <cmath>
#include <condition_variable>
#include <mutex>
#include <thread>
#include <utility>

#include "parallel/beam/beam_search.h"

namespace slidestar {
namespace {

/// Requests a stop after some seconds, unless it is destroyed first.
class Alarm {
 public:
  explicit Alarm(double seconds)
      : thread_([this, seconds](const std::stop_token& destroyed) {
          std::mutex mutex;
          std::unique_lock lock(mutex);
          std::condition_variable_any().wait_for(lock, destroyed, std::chrono::duration<double>(seconds),
                                                 [] { return false; });
          source_.request_stop();
        }) {}

  [[nodiscard]] std::stop_token token() const { return source_.get_token(); }

 private:
  std::stop_source source_;
  std::jthread thread_;
};

/// Chooses the width at each depth of a beam so that it ends just in time.
class Pace {
 public:
  /// Takes each step of each beam.
  void note_step(double seconds, std::uint64_t boards) {
    constexpr double kDecay = 0.9;
    seconds_ = kDecay * seconds_ + seconds;
    boards_ = kDecay * boards_ + static_cast<double>(boards);
    ++steps_;
  }
  void begin_beam() { steps_ = 0; }
  void note_solution() { expected_steps_ = steps_; }

  /// The last steps need little width, because the score is reliable near the goal. Each of them takes a fixed share of
  /// the time left, so a beam that goes deeper than expected still ends in time.
  [[nodiscard]] double width(double seconds_left) const {
    const double narrow_steps = std::min(0.15 * expected_steps_, 40.0);
    const double steps_left = std::max({expected_steps_ - narrow_steps - steps_, expected_steps_ / 25.0, 3.0});
    return seconds_left / steps_left * boards_ / seconds_;
  }

 private:
  double seconds_ = 0;
  double boards_ = 0;
  int steps_ = 0;
  int expected_steps_ = 0;
};

class BestInSearch final : public Search {
 public:
  BestInSearch(const Problem& problem, const Target& target, Metric metric, double seconds, Prove prove,
               const SearchContext& context)
      : problem_(problem),
        target_(target),
        metric_(metric),
        seconds_(seconds),
        prove_(std::move(prove)),
        poll_(context.poll),
        beams_context_{context.operators, context.budget} {}

  std::optional<Ending> step() override {
    if (const auto ending = poll_({outcome_.lower_bound, outcome_.nodes.generated})) return ending;
    if (beam_) return step_beam();
    if (outcome_.path && (length_ == outcome_.lower_bound || seconds_left() < seconds_ / 50)) return Ending::kSolved;
    start_beam();
    return std::nullopt;
  }

 private:
  static constexpr double kLeastWidth = 16;
  /// The limits are checked only once for each depth, so a wider beam would overrun them by seconds.
  static constexpr double kMostWidth = 1 << 23;
  static constexpr double kGrowth = 4;  ///< From one width of the narrow beams to the next.

  [[nodiscard]] double seconds_left() const { return seconds_ - seconds_since(start_); }

  // Each narrow width is tried forward and then backward. The wide beam goes the way that has done better.
  void choose_beam() {
    const bool is_backward_due = can_go_backward_ && !is_backward_ && outcome_.path;
    if (is_paced_ || (is_backward_due && beam_seconds_ < seconds_ / 16)) {
      is_backward_ = is_backward_due;
    } else if (!outcome_.path || kGrowth * beam_seconds_ < seconds_ / 40) {
      is_backward_ = false;
      width_ *= kGrowth;
    } else {
      is_backward_ = backward_lead_ > 0;
      is_paced_ = true;
    }
    if (!is_paced_) return;
    // The pace may rise, most of all if the last beam was too narrow for all the threads.
    const double idle = tbb::this_task_arena::max_concurrency() / std::max(1.0, width_ / 1000);
    width_ = 1.5 * std::max(idle, 1.0) * pace_.width(seconds_left());
  }

  void start_beam() {
    pace_.begin_beam();
    choose_beam();
    const std::size_t bytes = Beam::bytes_per_board(problem_.puzzle.size, metric_, outcome_.path ? length_ : 0);
    const double affordable = 0.9 * static_cast<double>(beams_context_.budget.limit()) / static_cast<double>(bytes);
    const double most = std::max(std::min(most_width_, affordable), kLeastWidth);
    const std::uint64_t variation = width_ >= most ? variations_++ : 0;
    width_ = std::clamp(width_, kLeastWidth, most);
    const Problem problem = is_backward_ ? problem_.backward() : problem_;
    beam_start_ = Clock::now();
    beam_.emplace(problem, is_backward_ ? whole_target(problem.puzzle) : target_, metric_,
                  static_cast<std::size_t>(width_), beams_context_, variation);
  }

  std::optional<Ending> step_beam() {
    if (outcome_.path && seconds_left() <= 0) return end_beam(Ending::kTimeLimit);
    const double width = is_paced_ ? std::clamp(pace_.width(seconds_left()), kLeastWidth, width_) : width_;
    beam_->set_width(static_cast<std::size_t>(width));
    const Clock::time_point start = Clock::now();
    const NodeCounts before = beam_->outcome().nodes;
    const std::optional<Ending> ending = beam_->step();
    const NodeCounts after = beam_->outcome().nodes;
    outcome_.nodes += {after.expanded - before.expanded, after.generated - before.generated};
    pace_.note_step(seconds_since(start), after.expanded - before.expanded);
    return ending ? end_beam(*ending) : std::nullopt;
  }

  std::optional<Ending> end_beam(Ending ending) {
    SearchOutcome found = beam_->outcome();
    if (found.path) {
      pace_.note_solution();
      const int length = length_in(metric_, *found.path);
      if (is_backward_) found.path = reversed(*found.path);
      if (is_backward_) backward_lead_ = backward_lead_ / 3 + last_length_ - length;
      last_length_ = length;
    }
    take(found);
    beam_.reset();
    beam_seconds_ = seconds_since(beam_start_);
    if (ending == Ending::kMemoryLimit) most_width_ = width_ / 2;
    if (most_width_ < kLeastWidth) return outcome_.path ? Ending::kSolved : ending;
    if (outcome_.path) take_turn_at_proof();
    return std::nullopt;
  }

  // Each turn starts afresh. One more move in the bound is taken to double the time, which is optimistic.
  void take_turn_at_proof() {
    const double so_far = seconds_since(start_);
    const double long_turn = std::min(16 * so_far, seconds_left() / 2);
    const bool is_first = proof_seconds_ == 0;
    const bool is_in_reach = !is_first && std::ldexp(proof_seconds_, length_ - outcome_.lower_bound) < 2 * long_turn;
    const double seconds = is_in_reach ? long_turn : std::min(so_far / 4, seconds_ / 50);
    const bool can_gain = length_ > outcome_.lower_bound && seconds >= 2 * proof_seconds_ && seconds < seconds_left();
    if (!is_first && !can_gain) return;
    proof_seconds_ = seconds;
    const SearchOutcome proof = prove_(length_, Alarm(seconds).token());
    outcome_.nodes += proof.nodes;
    take(proof);
  }

  void take(const SearchOutcome& latest) {
    outcome_.lower_bound = std::max(outcome_.lower_bound, latest.lower_bound);
    outcome_.max_queue = std::max(outcome_.max_queue, latest.max_queue);
    if (!latest.path || length_in(metric_, *latest.path) >= length_) return;
    outcome_.path = latest.path;
    length_ = length_in(metric_, *latest.path);
  }

  const Problem& problem_;
  const Target& target_;
  const Metric metric_;
  const double seconds_;
  const Prove prove_;
  const Poll& poll_;
  const SearchContext beams_context_;
  const Clock::time_point start_ = Clock::now();
  int length_ = INT_MAX;      ///< Of the best solution.
  double proof_seconds_ = 0;  ///< Of the last turn.

  double most_width_ = kMostWidth;
  std::uint64_t variations_ = 0;  ///< Beams that cannot be wider than the last differ in their scores instead.
  const bool can_go_backward_ = target_.tiles == whole_target(problem_.puzzle).tiles;
  bool is_backward_ = false;
  int last_length_ = 0;
  double backward_lead_ = 0;  ///< By how much the backward beams were shorter, mostly the last.
  Pace pace_;
  bool is_paced_ = false;
  double width_ = kLeastWidth / kGrowth;
  Clock::time_point beam_start_;
  double beam_seconds_ = 0;
  std::optional<BeamSearch> beam_;
};

}  // namespace

std::unique_ptr<Search> make_best_in_search(const Problem& problem, const Target& target, Metric metric, double seconds,
                                            Prove prove, const SearchContext& context) {
  return std::make_unique<BestInSearch>(problem, target, metric, seconds, std::move(prove), context);
}

}  // namespace slidestar
