// The schedule of a bounded-suboptimal search (--within). An optimal search proves ever greater lower bounds, and a
// beam search finds ever shorter solutions. They take turns, with twice the effort in each round, until the two meet.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>

#include "core/search/search.h"

namespace slidestar {

class WithinSchedule {
 public:
  /// A wider beam would take memory and time from the proof, and seldom find a shorter solution.
  static constexpr std::size_t kWidestBeam = std::size_t{1} << 21;

  [[nodiscard]] bool is_beams_turn() const { return is_beams_turn_; }
  [[nodiscard]] std::size_t beam_width() const { return 32 * effort_; }
  /// The node limit of the optimal search.
  [[nodiscard]] std::uint64_t optimal_search_nodes() const { return 10'000 * effort_; }

  /// Takes the ending of the search whose turn it was. When one of the two cannot grow, the other goes on alone. When
  /// neither can, this returns the limit that the optimal search met.
  std::optional<Ending> advance(Ending ending) {
    if (is_beams_turn_) {
      can_widen_ = ending != Ending::kMemoryLimit && beam_width() < kWidestBeam;
    } else if (ending != Ending::kNodeLimit) {
      optimal_search_limit_ = ending;
    }
    const bool ends_round = is_beams_turn_ || !can_widen_;
    if (ends_round) effort_ *= 2;
    is_beams_turn_ = !ends_round || optimal_search_limit_;
    return can_widen_ ? std::nullopt : optimal_search_limit_;
  }

 private:
  std::uint64_t effort_ = 1;
  bool is_beams_turn_ = false;
  bool can_widen_ = true;
  std::optional<Ending> optimal_search_limit_;  ///< Set once it has met a limit other than its node limit.
};

}  // namespace slidestar
