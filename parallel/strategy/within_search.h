// A solution within a factor of the least length (--within). An exact search proves ever greater lower bounds, and a
// beam search finds ever shorter solutions. They take turns, with twice the effort in each round, until the two meet.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <utility>

#include "parallel/beam/beam_search.h"
#include "parallel/strategy/board_context.h"

namespace slidestar {

class WithinSchedule {
 public:
  /// A wider beam would take memory and time from the proof, and seldom find a shorter solution.
  static constexpr std::size_t kWidestBeam = std::size_t{1} << 21;

  [[nodiscard]] bool is_beams_turn() const { return is_beams_turn_; }
  [[nodiscard]] std::size_t beam_width() const { return 32 * effort_; }
  /// The node limit of the exact search.
  [[nodiscard]] std::uint64_t exact_search_nodes() const { return 10'000 * effort_; }

  /// Takes the ending of the search whose turn it was. When one of the two cannot grow, the other goes on alone. When
  /// neither can, this returns the limit that the exact search met.
  std::optional<Ending> advance(Ending ending) {
    if (is_beams_turn_) {
      can_widen_ = ending != Ending::kMemoryLimit && beam_width() < kWidestBeam;
    } else if (ending != Ending::kNodeLimit) {
      exact_search_limit_ = ending;
    }
    const bool ends_round = is_beams_turn_ || !can_widen_;
    if (ends_round) effort_ *= 2;
    is_beams_turn_ = !ends_round || exact_search_limit_;
    return can_widen_ ? std::nullopt : exact_search_limit_;
  }

 private:
  std::uint64_t effort_ = 1;
  bool is_beams_turn_ = false;
  bool can_widen_ = true;
  std::optional<Ending> exact_search_limit_;  ///< Set once it has met a limit other than its node limit.
};

class WithinSearch final : public CompositeSearch {
 public:
  WithinSearch(BoardContext& board, const SearchOutcome& known, MakeExactSearch make_exact)
      : CompositeSearch(board, known), make_exact_(std::move(make_exact)) {
    start_turn();
  }

 private:
  std::optional<Ending> go_on(Ending ending) override {
    if (has_answer()) return Ending::kSolved;
    if (is_interruption(ending)) return ending;
    if (board_.tables.is_next_stage_due()) return Ending::kNodeLimit;
    if (const std::optional<Ending> limit = schedule_.advance(ending)) return limit;
    start_turn();
    return std::nullopt;
  }

  void start_turn() {
    if (!schedule_.is_beams_turn()) {
      // With tables, nearly every small board is solved exactly in about the time of the first beam.
      constexpr std::uint64_t kNodesOfQuickBoard = 100'000;
      const bool is_quick =
          board_.tables.pdbs() != nullptr && board_.problem.puzzle.size.cells() <= kCellsOfQuickBoards;
      return start(make_exact_(board_, std::max(schedule_.exact_search_nodes(), is_quick ? kNodesOfQuickBoard : 0)));
    }
    start(with_memory_lease(board_, [this] {
      return std::make_unique<BeamSearch>(board_.problem, board_.setup.target(), board_.options.metric,
                                          BeamPlan{schedule_.beam_width()}, board_.search_context);
    }));
  }

  const MakeExactSearch make_exact_;
  WithinSchedule schedule_;
};

}  // namespace slidestar
