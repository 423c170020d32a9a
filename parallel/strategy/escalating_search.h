// Takes a board from a probe to the default partitions, and on to planned ones. Each stage costs more to set up and
// less for a hard board than the one before, and begins a search of its own. The TablePolicy says when each pays.
#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <utility>

#include "parallel/strategy/board_context.h"

namespace slidestar {

class EscalatingSearch final : public CompositeSearch {
 public:
  /// Makes the search of the board's present stage, which must end once the next stage is due. `known` is what earlier
  /// stages have found.
  using MakeStage = std::function<std::unique_ptr<Search>(BoardContext& board, const SearchOutcome& known)>;

  /// The board must have entered its first stage.
  EscalatingSearch(BoardContext& board, MakeStage make_search)
      : CompositeSearch(board), make_search_(std::move(make_search)) {
    start(make_search_(board, outcome_));
  }

 private:
  std::optional<Ending> go_on(Ending ending) override {
    if (ending == Ending::kSolved || is_interruption(ending)) return ending;
    TablePolicy& tables = board_.tables;
    // A probe that has run out of memory moves on too, because tables need far fewer nodes.
    const bool is_probe = tables.stage() == Stage::kProbe;
    if (!is_probe && !tables.is_next_stage_due()) return ending;
    if (!tables.try_enter(is_probe ? Stage::kDefaultPartitions : Stage::kPlanned)) return Ending::kCancelled;
    start(make_search_(board_, outcome_));
    return std::nullopt;
  }

  const MakeStage make_search_;
};

}  // namespace slidestar
