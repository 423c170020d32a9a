#include "tools/solving/solving_loop.h"

#include <optional>
#include <utility>

#include "parallel/batch/turns.h"
#include "parallel/questions/give_up.h"
#include "tools/batch/answers.h"
#include "tools/batch/progress.h"
#include "tools/pages/player.h"
#include "tools/process/ending.h"

namespace slidestar {
namespace {

/// --best-in asks for the shortest solution so far, and an interruption only makes its time shorter.
Result as_solved(Result cancelled) {
  cancelled.status = Status::kSolved;
  cancelled.cause = Cause::kNone;
  cancelled.error.clear();
  return cancelled;
}

/// All that a board needs while it is searched. It serves one board after another, so that little is set up for each.
class BoardInHand final : public BoardSlot {
 public:
  BoardInHand(const SolvingContext& context, BoardPool::Source& source)
      : context_(context), source_(source), scheduler_(context.make_scheduler()), options_(context.settings.options) {
    options_.on_progress = [this](const Progress& progress) {
      if (!task_->chunk().is_joined) progress_.report(progress, scheduler_->is_next_to_write());
    };
  }
  BoardInHand(const BoardInHand&) = delete;
  BoardInHand& operator=(const BoardInHand&) = delete;

  /// Takes the next board that needs a search, and answers the invalid ones before it. False if none is ready.
  bool try_take() override {
    while ((task_ = source_.try_take())) {
      query_ = task_->chunk().queries.query(task_->offset());
      context_.settings.pose(query_, options_);
      if (query_.board) {
        progress_ = BoardProgress(query_.index);
        scheduler_->begin(*task_, options_);
        return true;
      }
      deliver(query_.invalid_result());
    }
    return false;
  }

  [[nodiscard]] const Board& board() const override { return *query_.board; }
  [[nodiscard]] const Options& options() const override { return options_; }

  [[nodiscard]] WorkScheduler* scheduler() const override {
    return scheduler_->splits_searches() ? scheduler_.get() : nullptr;
  }

  void finish(Result result) override {
    const bool has_best_so_far = options_.best_in_seconds > 0 && result.length >= 0;
    if (result.cause == Cause::kCancelled && has_best_so_far) return deliver(as_solved(std::move(result)));
    const std::optional<NodeCounts> others = scheduler_->conclude(result.cause == Cause::kTables);
    if (!others) {
      report_lack_of_tables(result.cause, result.error);
      return source_.drop(*task_);
    }
    result.expanded += others->expanded;
    result.generated += others->generated;
    if (result.status == Status::kLimit && result.cause != Cause::kTables && options_.within > 1) {
      result.error += "; --best-in gives the shortest solution that is found in a given time";
    }
    locate_error(query_, result);
    deliver(result);
  }

  void give_up(const TablesUnavailable& cause) override { finish(result_without_tables(board(), options_, cause)); }

 private:
  void deliver(const Result& result) {
    const bool is_on_page = !context_.settings.output.html.empty() && task_->ticket() < kMaxPlayerEntries;
    source_.deliver(*task_, [&](Answers& results) {
      context_.writer.append(query_, result, results.text);
      if (is_on_page) results.page_entries.push_back(player_entry(query_, result, context_.settings.style));
      results.totals.add(query_, result);
      results.outcomes.add(outcome_of(result.cause));
      results.last_index = query_.index;
    });
  }

  const SolvingContext& context_;
  BoardPool::Source& source_;
  const std::unique_ptr<BoardScheduler> scheduler_;
  Options options_;
  std::optional<BoardPool::Task> task_;
  Query query_;
  BoardProgress progress_{0};
};

}  // namespace

void solve_boards(const SolvingContext& context, BoardPool::Source& source) {
  // A wide beam takes seconds for one depth, and only then hands over its best solution.
  if (context.settings.options.best_in_seconds > 0) set_grace(std::chrono::seconds(30));
  solve_in_turns(context.solver, [&] { return std::make_unique<BoardInHand>(context, source); });
}

}  // namespace slidestar
