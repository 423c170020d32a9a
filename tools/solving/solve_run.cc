#include "tools/solving/solve_run.h"

#include <fmt/format.h>

#include <algorithm>

#include "parallel/strategy/method.h"
#include "tools/pages/player.h"
#include "tools/process/console.h"
#include "tools/process/ending.h"
#include "tools/results/output.h"

namespace slidestar {

SolveRun::SolveRun(const SolveSettings& settings, int threads, std::stop_source stop)
    : settings_(settings),
      stop_(std::move(stop)),
      stop_on_interruption_(interruption(), [this] { stop_.request_stop(); }),
      inputs_(settings.input, stop_.get_token()),
      results_(settings, inputs_),
      checkpoints_(settings, results_),
      save_on_stop_(stop_.get_token(), [this] { checkpoints_.save_all(); }),
      batch_(
          settings, threads, stop_, inputs_, [this](const Answers& results) { write(results); },
          results_.earlier().count) {}

bool SolveRun::takes_boards_singly() {
  const Query* const first = inputs_.peek();
  const Size size = first != nullptr && first->board ? first->board->size() : kLargestSize;
  return slidestar::takes_boards_singly(settings_.options, size);
}

std::optional<NodeCounts> SolveRun::conclude(std::uint64_t index, int searcher, bool lacks_tables) {
  if (!lacks_tables || !checkpoints_.holds(index)) return checkpoints_.conclude(index, searcher);
  // A result would end days of search for good.
  print_error(fmt::format("board {} keeps its checkpoint; resume where its tables are at hand", index));
  is_stranded_ = true;
  stop_.request_stop();
  return std::nullopt;
}

void SolveRun::write(const Answers& results) {
  results_.write(results.text);
  totals_.add(results.totals);
  outcomes_.add(results.outcomes);
  page_entries_.insert(page_entries_.end(), results.page_entries.begin(), results.page_entries.end());
  checkpoints_.forget_up_to(results.last_index);
  written_ = totals_.boards();
}

void SolveRun::advise_next_run() const {
  const char* const instead = settings_.output.overwrite ? " in place of --overwrite" : "";
  if (interrupted()) {
    print_message(fmt::format("To carry on after the last result, give --resume{}.", instead));
    if (settings_.options.best_in_seconds > 0) print_message("That board may have had less than its time.");
  } else if (totals_.count(Status::kLimit) > 0) {
    print_message(fmt::format(
        "To search the boards at a limit again, give --resume --retry{}, and more time or memory.", instead));
  }
}

int SolveRun::finish(double load_seconds) {
  batch_.close();
  results_.close(inputs_, /*is_complete=*/!stop_.stop_requested());
  const EarlierResults& earlier = results_.earlier();
  const double search_seconds = std::max(seconds_since(start_) - load_seconds, 0.0);

  print_message(totals_.summary(load_seconds, search_seconds, settings_.style.shows_queue));
  if (totals_.count(Status::kUnsolvable) > 0 && !has_hinted_at_goal_) {
    print_message(fmt::format("Hint: in an unsolvable board, {}.", kSwappedTiles));
  }
  if (earlier.failures > 0) {
    print_message("Earlier results that are invalid or at a limit: " + std::to_string(earlier.failures) + '.');
  }
  if (!settings_.output.stats.empty())
    write_report(Report::kStatistics, settings_.output, totals_.statistics(load_seconds, search_seconds));
  if (!settings_.output.html.empty()) {
    write_report(Report::kPage, settings_.output,
                 player_page(page_entries_, totals_.boards(), settings_.style.moves.notation));
  }
  if (interrupted()) print_message("Interrupted.");
  if (results_.is_stored() && !settings_.style.shows_boards) advise_next_run();
  if (interrupted() || is_stranded_) return kExitError;
  if (earlier.count > 0) outcomes_.add(earlier.failures > 0 ? Outcome::kFailed : Outcome::kAnswered);
  return outcomes_.exit_code();
}

void LocalScheduler::begin(const BoardPool::Task& task, Options& options) {
  ticket_ = task.ticket();
  index_ = task.chunk().queries.index(task.offset());
  was_used_ = false;
  if (options.cancel != stop_) options.cancel = stop_;  // A copy writes to a count that all threads share.
}

std::optional<NodeCounts> LocalScheduler::conclude(bool lacks_tables) {
  if (stop_.stop_requested()) return std::nullopt;
  return was_used_ || lacks_tables ? run_.conclude(index_, kSearcher, lacks_tables) : NodeCounts{};
}

std::optional<int> LocalScheduler::next_unit(const SplitIteration& iteration) {
  was_used_ = true;
  const UnitOffer offer = run_.checkpoints().offer(index_, iteration, kSearcher);
  return offer.kind == UnitOffer::Kind::kExhausted ? std::nullopt : std::optional(offer.unit);
}

void LocalScheduler::finish_unit(const SplitIteration& iteration, int unit, const NodeCounts& nodes) {
  run_.checkpoints().finish(index_, iteration, unit, nodes, kSearcher);
}

void LocalScheduler::save_promising(const SplitIteration& iteration, const std::vector<Path>& paths) {
  run_.checkpoints().save_promising(index_, iteration, serialize_paths(paths));
}

std::vector<Path> LocalScheduler::load_promising(const SplitIteration& iteration) {
  return deserialize_paths(run_.checkpoints().load_promising(index_, iteration));
}

}  // namespace slidestar
