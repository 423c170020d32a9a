#include "tools/solving/solving_loop.h"

#include <optional>
#include <utility>

#include "parallel/batch/turns.h"
#include "tools/io/outcome.h"
#include "tools/pages/player.h"
#include "tools/solving/progress.h"

namespace slidestar {
namespace {

/// All that a board needs while it is searched. It serves one board after another, so that little is set up for each.
class BoardInHand final : public BoardSlot {
 public:
  BoardInHand(const SolvingContext& context, SolveSource& source)
      : context_(context), source_(source), scheduler_(context.make_scheduler()), options_(context.options) {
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
      if (query_.board) {
        options_.goal = query_.goal;
        progress_ = BoardProgress(query_.index);
        scheduler_->begin(*task_, options_);
        return true;
      }
      deliver(invalid_result(query_));
    }
    return false;
  }

  [[nodiscard]] const Board& board() const override { return *query_.board; }
  [[nodiscard]] const Options& options() const override { return options_; }

  void finish(Result result) override {
    const std::optional<NodeCounts> others = scheduler_->conclude(lacked_tables(result.error));
    if (!others) return source_.drop(*task_);
    result.expanded += others->expanded;
    result.generated += others->generated;
    if (!result.error.empty()) result.error = query_.located(with_flag_names(result.error, Command::kSolve));
    deliver(result);
  }

  void give_up(const TablesUnavailable& cause) override { finish(result_without_tables(board(), options_, cause)); }

 private:
  void deliver(const Result& result) {
    const bool is_on_page = !context_.settings.html.empty() && task_->ticket() < kMaxPlayerEntries;
    source_.deliver(*task_, [&](SolveResults& results) {
      context_.result_text.append(query_, result, results.text);
      if (is_on_page) results.page_entries.push_back(player_entry(query_, result));
      results.totals.add(query_, result);
      results.last_index = query_.index;
    });
  }

  const SolvingContext& context_;
  SolveSource& source_;
  const std::unique_ptr<BoardScheduler> scheduler_;
  Options options_;
  std::optional<SolveTask> task_;
  Query query_;
  BoardProgress progress_{0};
};

}  // namespace

void solve_boards(const SolvingContext& context, SolveSource& source) {
  solve_in_turns(context.solver, [&] { return std::make_unique<BoardInHand>(context, source); });
}

}  // namespace slidestar
