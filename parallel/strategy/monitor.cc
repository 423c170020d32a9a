#include "parallel/strategy/monitor.h"

#include <fmt/format.h>

#include <algorithm>

#include "parallel/strategy/options.h"
#include "pdb/pattern.h"

namespace slidestar {
namespace {

bool is_in_reach(Size size, const Options& options) {
  constexpr int kCellsInReachWithoutPdbs = 10;
  constexpr int kCellsInReachOfMulti = 16;
  constexpr int kTilesInReachOfPartialGoal = 5;  // On up to kMaxPdbCells.
  if (options.goal.is_partial() && size.cells() <= kMaxPdbCells) {
    const auto is_named = [](int tile) { return tile > 0; };
    if (std::ranges::count_if(options.goal.tiles(size), is_named) <= kTilesInReachOfPartialGoal) return true;
  }
  if (is_variant(options)) return size.cells() <= kCellsInReachOfMulti;
  return size.cells() <=
         (requires_pdbs(options) || may_choose_heuristic(options) ? kCellsInReachOfPdbs : kCellsInReachWithoutPdbs);
}

}  // namespace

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
  if (warn_ == nullptr || options_.best_in_seconds > 0 || is_in_reach(size_, options_)) return;
  const char* const task = is_textbook(options_) ? "this search"
                           : options_.within > 1 ? "a solution so near the shortest"
                                                 : "a shortest solution";
  const std::string warning =
      fmt::format("A {} board may be out of reach: {} can take hours or far longer.", size_.to_string(), task);
  if (is_variant(options_) || size_.cells() > kCellsInReachOfPdbs)
    return (*warn_)({Notice::Kind::kOutOfReach, warning});
  (*warn_)({Notice::Kind::kSlowMethod, warning + " The default algorithm and heuristic are far faster."});
}

}  // namespace slidestar
