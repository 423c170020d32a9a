#include "tools/batch/progress.h"

#include <fmt/format.h>

#include <condition_variable>
#include <mutex>
#include <string>

#include "core/text/printable.h"
#include "tools/input/inputs.h"
#include "tools/process/console.h"

namespace slidestar {
namespace {

/// Exact for a short input, and else scaled up from its start. 0 if unknown.
std::uint64_t expected_boards(const InputSettings& settings, const std::stop_token& stop) try {
  constexpr std::uint64_t kMostCounted = 200'000;
  if (!settings.can_be_previewed()) return 0;
  Inputs preview(settings, stop, /*is_preview=*/true);
  std::uint64_t count = 0;
  while (const std::optional<Query> query = preview.next()) {
    ++count;
    if (query->index > kMostCounted) return std::llround(static_cast<double>(count) / preview.share_read());
  }
  return count;
} catch (const std::exception&) {
  return 0;  // An input may have been removed since the run opened it.
}

}  // namespace

BatchProgress::BatchProgress(const InputSettings& settings, double log_seconds, std::uint64_t earlier)
    : settings_(settings), log_seconds_(log_seconds), earlier_(earlier) {
  if (!shows_progress() && log_seconds == 0) return;
  watcher_ = std::jthread([this](const std::stop_token& stop) { watch(stop); });
}

void BatchProgress::count_boards(std::uint64_t count) {
  if (done_.fetch_add(count, std::memory_order_relaxed) == 0) first_done_at_ = seconds_since(start_);
}

void BatchProgress::show() const {
  show_progress([this] { return describe(); });
}

void BatchProgress::watch(const std::stop_token& stop) {
  std::mutex mutex;
  std::unique_lock lock(mutex);
  std::condition_variable_any alarm;
  const auto goes_on_after = [&](double seconds) {
    return !alarm.wait_for(lock, stop, std::chrono::duration<double>(seconds), [&] { return stop.stop_requested(); });
  };
  if (!goes_on_after(shows_progress() ? 1 : log_seconds_)) return;  // A quick run counts nothing.
  expected_ = expected_boards(settings_, stop);
  if (shows_progress() || stop.stop_requested()) return;
  do {
    print_message(describe());
  } while (goes_on_after(log_seconds_));
}

std::string BatchProgress::describe() const {
  const std::uint64_t done = done_;
  const std::uint64_t all = earlier_ + done;
  const std::uint64_t expected = expected_;
  const double seconds = seconds_since(start_);
  std::string text = counted(all, "board") + " done";
  if (expected > all) text += fmt::format(" ({}%)", 100 * all / expected);
  if (done == 0) return fmt::format("{} after {}", text, rounded_duration(seconds));

  // Counting from the first result on leaves out the wait for tables. Many threads may end their first boards at
  // once, though, so until the run has gone on for a while it is all counted.
  const double since_first = seconds - first_done_at_;
  const bool skips_first = done > 1 && since_first > std::min(seconds / 2, 10.0);
  const double rate = skips_first ? static_cast<double>(done - 1) / since_first : static_cast<double>(done) / seconds;
  text += ", " + (rate >= 1 ? rounded_count(rate) + " a second" : rounded_duration(1 / rate) + " each");
  if (expected > all)
    text += fmt::format(", about {} left", rounded_duration(static_cast<double>(expected - all) / rate));
  return text;
}

void BoardProgress::report(const Progress& progress, bool is_next_to_write) {
  constexpr double kSecondsBeforeLogging = 10;
  const auto describe = [&] {
    const auto nodes = static_cast<double>(progress.generated);
    std::string text = fmt::format("Board {}: bound {}, {} nodes, {} a second", index_, progress.lower_bound,
                                   rounded_count(nodes), rounded_count(nodes / progress.seconds));
    if (progress.seconds_left_for_bound > 0) {
      text += fmt::format(", about {} left for this bound", rounded_duration(progress.seconds_left_for_bound));
    }
    return text;
  };
  // The one line of a bound waits for its estimate, if the search is of a kind that makes them.
  const bool has_estimate = progress.seconds_left_for_bound > 0;
  has_estimates_ = has_estimates_ || has_estimate;
  if (shows_progress()) {
    if (is_next_to_write) show_progress(describe);
  } else if (progress.seconds >= kSecondsBeforeLogging && progress.lower_bound > logged_bound_ &&
             has_estimate == has_estimates_) {
    logged_bound_ = progress.lower_bound;
    print_message(describe());
  }
}

}  // namespace slidestar
