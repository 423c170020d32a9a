#include "tools/solving/solve_run.h"

#include <fmt/format.h>

#include <algorithm>

#include "tools/io/goal_advice.h"
#include "tools/pages/player.h"
#include "tools/process/console.h"
#include "tools/process/exit_code.h"
#include "tools/results/destinations.h"

namespace slidestar {

SolveRun::SolveRun(const Settings& settings, int threads, std::stop_source stop)
    : settings_(settings),
      stop_(std::move(stop)),
      stop_on_interruption_(interruption(), [this] { stop_.request_stop(); }),
      inputs_(settings, stop_.get_token()),
      results_(settings, inputs_),
      checkpoints_(settings, results_),
      save_on_stop_(stop_.get_token(), [this] { checkpoints_.save_all(); }),
      progress_(settings, results_.earlier().count),
      stream_(settings, threads, stop_, inputs_, progress_, [this](const SolveResults& results) { write(results); }) {}

std::optional<NodeCounts> SolveRun::conclude(std::uint64_t index, int searcher, bool lacks_tables) {
  if (!lacks_tables || !checkpoints_.holds(index)) return checkpoints_.conclude(index, searcher);
  // A result would end days of search for good.
  print_error(fmt::format("board {} keeps its checkpoint; resume where its tables are at hand", index));
  is_stranded_ = true;
  stop_.request_stop();
  return std::nullopt;
}

void SolveRun::write(const SolveResults& results) {
  results_.write(results.text);
  totals_.add(results.totals);
  page_entries_.insert(page_entries_.end(), results.page_entries.begin(), results.page_entries.end());
  checkpoints_.forget_up_to(results.last_index);
  written_ = totals_.boards();
}

void SolveRun::advise_next_run() const {
  const char* const instead = settings_.overwrite ? " in place of --overwrite" : "";
  if (interrupted()) {
    print_message(fmt::format("To carry on after the last result, give --resume{}.", instead));
    if (settings_.best_in_seconds > 0) print_message("That board may have had less than its time.");
  } else if (totals_.count(Status::kLimit) > 0) {
    print_message(fmt::format(
        "To search the boards at a limit again, give --resume --retry{}, and more time or memory.", instead));
  }
}

int SolveRun::finish(double load_seconds) {
  stream_.close();
  progress_.stop();
  results_.close(inputs_, /*is_complete=*/!stop_.stop_requested());
  const EarlierResults& earlier = results_.earlier();
  const double search_seconds = std::max(seconds_since(start_) - load_seconds, 0.0);

  print_message(totals_.summary(load_seconds, search_seconds, settings_.shows_queue()));
  if (totals_.count(Status::kUnsolvable) > 0 && !has_hinted_at_goal_) {
    print_message(fmt::format("Hint: in an unsolvable board, {}.", kSwappedTiles));
  }
  if (earlier.failures > 0) {
    print_message("Earlier results that are invalid or at a limit: " + std::to_string(earlier.failures) + '.');
  }
  if (!settings_.stats.empty())
    write_report(Report::kStatistics, settings_, totals_.statistics(load_seconds, search_seconds));
  if (!settings_.html.empty()) {
    write_report(Report::kPage, settings_, player_page(page_entries_, totals_.boards(), settings_));
  }
  if (interrupted()) print_message("Interrupted.");
  if (results_.is_stored() && !settings_.show) advise_next_run();
  if (interrupted() || is_stranded_) return kExitError;
  Outcomes outcomes = totals_.outcomes();
  if (earlier.count > 0) outcomes.add(earlier.failures > 0 ? Outcome::kFailed : Outcome::kAnswered);
  return outcomes.exit_code();
}

}  // namespace slidestar
