#include "parallel/monitor.h"

#include <fmt/format.h>

#include "parallel/options.h"
#include "pdb/pattern.h"

namespace slidestar {

std::optional<Ending> Monitor::poll(const SearchProgress& progress) {
  constexpr double kSecondsBetweenReports = 0.25;
  if (options_.cancel.stop_requested()) return Ending::kCancelled;
  if (progress.generated == 0 && options_.timeout_seconds == 0) return std::nullopt;  // An easy board spares the clock.
  const double now = seconds();
  if (progress.lower_bound != first_of_bound_.lower_bound || progress.fraction == 0 || first_of_bound_.fraction == 0) {
    first_of_bound_ = progress;
    first_of_bound_at_ = now;
  }
  if (now >= reported_at_ + kSecondsBetweenReports) {
    reported_at_ = now;
    if (now >= 1) warn_if_out_of_reach();
    const double done = progress.fraction - first_of_bound_.fraction;
    const double left = done > 0 ? (now - first_of_bound_at_) * (1 - progress.fraction) / done : 0;
    if (options_.on_progress) options_.on_progress({progress.lower_bound, progress.generated, now, left});
  }
  if (options_.timeout_seconds > 0 && now >= options_.timeout_seconds) return Ending::kTimeLimit;
  return std::nullopt;
}

void Monitor::warn_if_out_of_reach() const {
  constexpr int kCellsInReachWithoutPdbs = 10;
  const bool may_use_pdbs = requires_pdbs(options_) || may_choose_heuristic(options_);
  if (size_.cells() <= (may_use_pdbs ? kCellsInReachOfPdbs : kCellsInReachWithoutPdbs)) return;
  const char* remedy = "Options::within = 1.5 gives a nearly shortest one in about a second";
  if (size_.cells() <= kCellsInReachOfPdbs) remedy = "The default algorithm and heuristic are far faster";
  if (size_.cells() > kMaxPdbCells) remedy = "Options::within = 2.5 usually gives a short one in seconds";
  if (options_.within > 1) remedy = "A larger factor for Options::within is faster";
  warn_(fmt::format(
      "A {} board may be out of reach: {} can take hours or far longer. {}; Options::timeout_seconds limits the wait.",
      size_.to_string(), options_.within > 1 ? "a solution so near the shortest" : "a shortest solution", remedy));
}

}  // namespace slidestar
