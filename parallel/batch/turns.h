// Two boards take turns on one thread, so that one computes while the other waits for memory.
//
// Only short searches do that. A board whose search grows long lets the other finish its short search, and then has the
// thread, and all idle ones, to itself. Each board's clock counts only its share of the thread.
#pragma once

#include <cstddef>
#include <functional>
#include <memory>
#include <optional>

#include "parallel/ida/work_scheduler.h"
#include "parallel/strategy/board_search.h"
#include "pdb/storage/folder.h"
#include "slidestar/solver.h"

namespace slidestar {

/// Holds one board of a batch after another, with what is asked about it.
class BoardSlot {
 public:
  virtual ~BoardSlot() = default;

  /// Takes the next board, if one is ready. It must not wait.
  virtual bool try_take() = 0;
  /// Both stay as they are until finish() or give_up(). The options must be consistent.
  [[nodiscard]] virtual const Board& board() const = 0;
  [[nodiscard]] virtual const Options& options() const = 0;
  [[nodiscard]] virtual std::optional<Cutoff> cutoff() const { return std::nullopt; }
  /// For checkpoints and clusters: what hands out the work, if the search turns out long.
  [[nodiscard]] virtual WorkScheduler* scheduler() const { return nullptr; }
  virtual void finish(Result result) = 0;
  /// In place of finish(), for a board that cannot get its tables.
  virtual void give_up(const TablesUnavailable& cause) { throw cause; }
};

using MakeSlot = std::function<std::unique_ptr<BoardSlot>()>;

/// Solves boards on this thread, which must be among the solver's, until the slots can take no more.
void solve_in_turns(const Solver& solver, const MakeSlot& make_slot);

/// Solves board_at(0) to board_at(count - 1) on all the solver's threads. After an exception no more boards start, and
/// the first is rethrown.
void solve_each(const Solver& solver, std::size_t count, const Options& options,
                const std::function<Board(std::size_t index)>& board_at,
                const std::function<void(std::size_t index, Result result)>& finish,
                const std::function<Cutoff(std::size_t index)>& cutoff_of = nullptr);

}  // namespace slidestar
