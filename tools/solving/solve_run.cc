#include "tools/solving/solve_run.h"

#include <fmt/format.h>

#include <algorithm>

#include "tools/io/destinations.h"
#include "tools/pages/player.h"
#include "tools/process/console.h"
#include "tools/process/exit_code.h"

namespace slidestar {
namespace {

/// How many results may wait behind a slow board. Idle threads then join its search.
constexpr std::size_t kResultWindow = std::size_t{1} << 16;
constexpr std::size_t kBytesPerWrite = std::size_t{64} << 10;

}  // namespace

SolveRun::SolveRun(const Settings& settings, std::stop_source stop)
    : settings_(settings),
      stop_(std::move(stop)),
      stop_on_interruption_(interruption(), [this] { stop_.request_stop(); }),
      inputs_(settings, stop_.get_token()),
      result_text_(settings, inputs_),
      output_(settings),
      earlier_(begin_or_resume(settings, result_text_.header(), inputs_, output_)),
      checkpoints_(settings, output_, earlier_.last_index),
      save_on_stop_(stop_.get_token(), [this] { checkpoints_.save_all(); }),
      progress_(settings, earlier_.count),
      writer_(kResultWindow, stop_, [this](std::span<const Prepared> results) { write(results); }) {}

std::optional<Task> SolveRun::next() {
  std::optional<Query> query = inputs_.next();
  const auto ticket = query ? writer_.reserve() : std::nullopt;
  if (!ticket) return std::nullopt;
  return Task{*ticket, std::move(*query)};
}

void SolveRun::deliver(const Task& task, const Result& result) {
  const Query& query = task.query;
  if (lacked_tables(result.error) && checkpoints_.holds(query.index)) {  // A result would end days of search for good.
    print_error(fmt::format("board {} keeps its checkpoint; resume where its tables are at hand", query.index));
    is_stranded_ = true;
    return void(stop_.request_stop());
  }
  const bool is_on_page = !settings_.html.empty() && task.ticket < kMaxPlayerEntries;
  Prepared prepared{query.index, result_text_.of(query, result), is_on_page ? player_entry(query, result) : "",
                    RunTotals::Item(query, result)};
  const std::size_t bytes = prepared.text.size() + prepared.page_entry.size();
  progress_.count_board();
  writer_.put(task.ticket, std::move(prepared), bytes);
}

void SolveRun::write(std::span<const Prepared> results) {
  std::string text;
  for (const Prepared& result : results) {
    text += result.text;
    if (text.size() >= kBytesPerWrite || &result == &results.back()) {
      output_.write(text);
      text.clear();
    }
    totals_.add(result.counts);
    if (!result.page_entry.empty()) page_entries_.push_back(result.page_entry);
  }
  checkpoints_.forget_up_to(results.back().index);
  written_ = totals_.boards();
  progress_.show();
}

int SolveRun::finish(double load_seconds) {
  writer_.close();
  progress_.stop();
  if (output_.is_stored()) output_.file().sync();
  const double search_seconds = std::max(seconds_since(start_) - load_seconds, 0.0);

  print_message(totals_.summary(load_seconds, search_seconds));
  if (const std::string hint = totals_.goal_hint(); !hint.empty()) print_message(hint);
  if (earlier_.failures > 0) {
    print_message("Earlier results that are invalid or at a limit: " + std::to_string(earlier_.failures) + '.');
  }
  if (!settings_.stats.empty()) write_report(settings_.stats, totals_.statistics(load_seconds, search_seconds));
  if (!settings_.html.empty()) {
    write_report(settings_.html, player_page(page_entries_, totals_.boards(), settings_.notation));
  }
  if (interrupted()) {
    print_message(output_.is_stored() ? "Interrupted. Add --resume to carry on." : "Interrupted.");
    return kExitInterrupted;
  }
  if (is_stranded_) return kExitError;
  Outcomes outcomes = totals_.outcomes();
  if (earlier_.count > 0) outcomes.add(earlier_.failures > 0 ? Outcome::kFailed : Outcome::kAnswered);
  return outcomes.exit_code();
}

}  // namespace slidestar
