#include "parallel/beam/best_in_search.h"

#include <algorithm>
#include <climits>
#include <utility>

#include "core/threads/threads.h"
#include "parallel/beam/beam_search.h"
#include "parallel/beam/best_in_schedule.h"

namespace slidestar {
namespace {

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
    const bool is_time_up = seconds_left() < seconds_ / 50;  // Too little for another beam.
    if (outcome_.path && (length_ == outcome_.lower_bound || is_time_up)) return Ending::kSolved;
    start_beam();
    return std::nullopt;
  }

 private:
  [[nodiscard]] double seconds_left() const { return seconds_ - seconds_since(start_); }

  void start_beam() {
    const std::size_t bytes = Beam::bytes_per_board(problem_.puzzle.size, metric_, outcome_.path ? length_ : 0);
    const double affordable = 0.9 * static_cast<double>(beams_context_.budget.limit()) / static_cast<double>(bytes);
    plan_ = beams_.next_beam(seconds_left(), std::min(most_width_, affordable));
    beam_.emplace(problem_, target_, metric_, plan_, beams_context_);
  }

  std::optional<Ending> step_beam() {
    if (outcome_.path && seconds_left() <= 0) return end_beam(Ending::kTimeLimit);
    beam_->set_width(beams_.width_of_step(seconds_left()));
    const Clock::time_point start = Clock::now();
    const NodeCounts before = beam_->outcome().nodes;
    const std::optional<Ending> ending = beam_->step();
    const NodeCounts after = beam_->outcome().nodes;
    outcome_.nodes += {after.expanded - before.expanded, after.generated - before.generated};
    beams_.note_step(seconds_since(start), after.expanded - before.expanded);
    return ending ? end_beam(*ending) : std::nullopt;
  }

  std::optional<Ending> end_beam(Ending ending) {
    if (ending == Ending::kSolved) beams_.note_solution(length_in(metric_, beam_->outcome().path.value()));
    take(beam_->outcome());
    beam_.reset();
    if (ending == Ending::kMemoryLimit) most_width_ = static_cast<double>(plan_.width) / 2;
    if (most_width_ < BeamSchedule::kLeastWidth) return outcome_.path ? Ending::kSolved : ending;
    if (outcome_.path) offer_turn_to_proof();
    return std::nullopt;
  }

  void offer_turn_to_proof() {
    const std::optional<double> seconds = proofs_.next_turn(seconds_since(start_), length_ - outcome_.lower_bound);
    if (!seconds) return;
    const Alarm alarm(std::max(*seconds, seconds_left() / 2));
    const SearchOutcome proof = prove_({length_, *seconds, seconds_left() / 4, alarm.token()});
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
  int length_ = INT_MAX;  ///< Of the best solution.
  /// The limits are checked only once for each depth, so a wider beam would overrun them by seconds.
  double most_width_ = 1 << 23;
  BeamSchedule beams_{seconds_, threads_in_arena()};
  ProofSchedule proofs_{seconds_};
  BeamPlan plan_;
  std::optional<BeamSearch> beam_;
};

}  // namespace

std::unique_ptr<Search> make_best_in_search(const Problem& problem, const Target& target, Metric metric, double seconds,
                                            Prove prove, const SearchContext& context) {
  return std::make_unique<BestInSearch>(problem, target, metric, seconds, std::move(prove), context);
}

}  // namespace slidestar
