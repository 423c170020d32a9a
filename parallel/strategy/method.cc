#include "parallel/strategy/method.h"

#include <algorithm>
#include <stdexcept>

namespace slidestar {
namespace {

void refuse_if(bool is_wrong, const char* cause) {
  if (is_wrong) throw std::invalid_argument(cause);
}

/// `demand` may be null.
void refuse_demand(const char* subject, const char* demand) {
  if (demand != nullptr) throw std::invalid_argument(std::string(subject) + " cannot be combined with " + demand);
}

/// What they ask for that only some searches can give, or null. The multi-tile metric, goal sets and
/// best_in_seconds choose their own searches, and so allow none of it.
const char* demand_on_search(const Options& options) {
  if (options.weight != 1) return "a weight";
  if (options.algorithm != Algorithm::kAuto) return "a named algorithm";
  if (options.heuristic != Heuristic::kAuto) return "a named heuristic";
  if (!options.partition.empty()) return "a partition";
  if (options.all_solutions) return "listing all solutions";
  if (options.on_trace) return "a trace";
  if (options.best_in_seconds > 0 && options.timeout_seconds > 0) return "a timeout";
  return options.within > 1 ? "a solution within a factor" : nullptr;
}

void check_ranges(const Options& options) {
  refuse_if(!std::isfinite(options.within) || options.within < 1, "the factor for within must be a number from 1 up");
  refuse_if(std::isnan(options.weight) || options.weight < 0 || options.weight > 1e9,
            "the weight must be a number from 0 to 1000000000");
  refuse_if(std::isnan(options.timeout_seconds) || options.timeout_seconds < 0, "the timeout must not be negative");
  refuse_if(!std::isfinite(options.best_in_seconds) || options.best_in_seconds < 0,
            "the time for the best solution must be a number from 0 up");
}

void resolve_variant(const Options& options, Method& method) {
  if (options.best_in_seconds > 0) refuse_demand("the best solution in a given time", demand_on_search(options));
  if (options.metric == Metric::kMulti) refuse_demand("the multi-tile metric", demand_on_search(options));
  method.is_multi_tile = options.metric == Metric::kMulti;
  method.has_goal_set = !options.goal.is_whole();
  if (method.has_goal_set) method.conflict_with_goal = demand_on_search(options);
}

void resolve_algorithm(const Options& options, Method& method) {
  using enum Algorithm;
  const bool is_weighted = options.weight != 1;
  const Algorithm implied = is_weighted ? kAStar : kIda;
  const Algorithm algorithm = options.algorithm == kAuto ? implied : options.algorithm;
  refuse_if(is_weighted && algorithm != kAStar, "a weight needs the algorithm astar");

  method.algorithm = algorithm;
  method.evaluation.h_weight = options.weight;
  method.factor = std::max(options.weight, 1.0);
  switch (algorithm) {
    case kAuto:
    case kIda:
      method.runs_on_kernel = !options.on_trace;
      break;
    case kPlainIda:
      method.is_textbook = true;
      break;
    case kAStar:
    case kUniformCost:
      method.uses_queue = true;
      method.is_textbook = is_weighted;
      break;
    case kBreadthFirst:
      method.uses_queue = method.is_textbook = true;
      break;
    case kDepthFirst:
    case kGreedy:
      method.uses_queue = method.is_textbook = true;
      method.evaluation.g_weight = algorithm == kGreedy ? 0 : -1;
      method.factor = INFINITY;
      break;
  }
}

void resolve_task(const Options& options, Method& method) {
  refuse_if(!options.improve.empty() && options.best_in_seconds == 0,
            "a known solution can be improved only by the search for the best in a given time");
  if (options.best_in_seconds > 0) {
    method.task = Method::Task::kBestInTime;
    method.factor = INFINITY;
  } else if (options.within > 1) {
    refuse_if(options.all_solutions, "all optimal solutions cannot be listed within a factor");
    refuse_if(options.on_trace != nullptr, "a search within a factor cannot be traced");
    refuse_if(method.is_textbook,
              "a solution within a factor cannot be combined with plain-ida, bfs, dfs, greedy or a weight");
    method.task = Method::Task::kWithinFactor;
    method.factor = options.within;
  } else if (options.all_solutions) {
    refuse_if(method.factor > 1, "dfs, greedy and a weight above 1 cannot list the optimal solutions");
    method.task = Method::Task::kListAll;
  }
}

void resolve_heuristic(const Options& options, Method& method) {
  using enum Heuristic;
  const bool names_partition = !options.partition.empty();
  const Heuristic named = names_partition ? kPatternDatabase : options.heuristic;
  if (!takes_heuristic(method.algorithm)) {
    refuse_if(named != kAuto && named != kZero, method.algorithm == Algorithm::kUniformCost
                                                    ? "uniform-cost search uses no heuristic; choose astar for one"
                                                    : "bfs and dfs use no heuristic; choose astar or greedy for one");
    method.heuristic = kZero;
  } else if (named != kAuto) {
    refuse_if(options.heuristic != kAuto && options.heuristic != named, "a partition needs the heuristic pdb");
    method.heuristic = named;
  } else if (!method.is_textbook && !options.on_trace) {  // A trace should show one search with one heuristic.
    method.may_choose_heuristic = true;
    method.may_use_exact_distances = options.algorithm == Algorithm::kAuto;
  }
}

}  // namespace

Method method_of(const Options& options) {
  check_ranges(options);
  Method method;
  resolve_variant(options, method);
  resolve_algorithm(options, method);
  resolve_task(options, method);
  resolve_heuristic(options, method);
  return method;
}

void Method::check_goal(const Goal& goal) const {
  refuse_demand(goal.is_partial() ? "a goal with ?" : "a goal with identical tiles", conflict_with_goal);
}

}  // namespace slidestar
