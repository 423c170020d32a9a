#include "parallel/strategy/options.h"

#include <cmath>
#include <stdexcept>

namespace slidestar {
namespace {

void refuse_if(bool is_wrong, const char* cause) {
  if (is_wrong) throw std::invalid_argument(cause);
}

void check_ranges(const Options& options) {
  refuse_if(!std::isfinite(options.within) || options.within < 1, "the factor for within must be a number from 1 up");
  refuse_if(std::isnan(options.weight) || options.weight < 0 || options.weight > 1e9,
            "the weight must be a number from 0 to 1000000000");
  refuse_if(std::isnan(options.timeout_seconds) || options.timeout_seconds < 0, "the timeout must not be negative");
  refuse_if(!std::isfinite(options.best_in_seconds) || options.best_in_seconds < 0,
            "the time for the best solution must be a number from 0 up");
}

/// What they ask for that only some searches can give, or null.
const char* demand_on_search(const Options& options) {
  if (options.weight != 1) return "a weight";
  if (options.algorithm != Algorithm::kAuto) return "a named algorithm";
  if (options.heuristic != Heuristic::kAuto) return "a named heuristic";
  if (!options.partition.empty()) return "a partition";
  if (options.all_solutions) return "listing all solutions";
  if (is_traced(options)) return "a trace";
  if (options.best_in_seconds > 0 && options.timeout_seconds > 0) return "a timeout";
  return options.within > 1 ? "a solution within a factor" : nullptr;
}

}  // namespace

void check_options(const Options& options) {
  check_ranges(options);
  if (options.metric != Metric::kSingle || options.best_in_seconds > 0) check_free_choice(options);
  refuse_if(options.weight != 1 && named_algorithm(options) != Algorithm::kAStar, "a weight needs the algorithm astar");
  refuse_if(options.within > 1 && options.all_solutions, "all optimal solutions cannot be listed within a factor");
  refuse_if(options.within > 1 && is_traced(options), "a search within a factor cannot be traced");
  refuse_if(options.within > 1 && is_textbook(options),
            "a solution within a factor cannot be combined with plain-ida, bfs, dfs, greedy or a weight");
  refuse_if(options.all_solutions && is_suboptimal(options),
            "dfs, greedy and a weight above 1 cannot list the optimal solutions");

  const bool names_heuristic = options.heuristic != Heuristic::kAuto;
  const bool names_partition = !options.partition.empty();
  if (names_partition || (names_heuristic && options.heuristic != Heuristic::kZero)) {
    refuse_if(options.algorithm == Algorithm::kUniformCost,
              "uniform-cost search uses no heuristic; choose astar for one");
    refuse_if(!takes_heuristic(options.algorithm), "bfs and dfs use no heuristic; choose astar or greedy for one");
  }
  refuse_if(names_partition && names_heuristic && options.heuristic != Heuristic::kPatternDatabase,
            "a partition needs the heuristic pdb");
}

void check_free_choice(const Options& options) {
  if (!is_variant(options) && options.best_in_seconds == 0) return;
  const char* const demand = demand_on_search(options);
  if (demand == nullptr) return;
  const char* const subject = options.best_in_seconds > 0        ? "the best solution in a given time"
                              : options.metric == Metric::kMulti ? "the multi-tile metric"
                                                                 : "a goal with ?";
  throw std::invalid_argument(std::string(subject) + " cannot be combined with " + demand);
}

}  // namespace slidestar
