#include "tools/solving/progress.h"

#include <fmt/format.h>

#include <string>

#include "tools/io/text.h"
#include "tools/process/console.h"

namespace slidestar {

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
