#include "tools/comparing/comparison.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <string_view>

#include "core/text/printable.h"
#include "parallel/names.h"
#include "parallel/strategy/method.h"
#include "tools/input/named_boards.h"

namespace slidestar {
namespace {

bool takes_partition(Heuristic heuristic) {
  return heuristic == Heuristic::kPatternDatabase || heuristic == Heuristic::kAuto;
}

std::vector<Algorithm> compared_algorithms(const MethodLists& lists) {
  std::vector<Algorithm> algorithms = lists.algorithms;
  if (!lists.weights.empty()) algorithms.push_back(Algorithm::kAStar);
  if (!algorithms.empty()) return algorithms;
  if (!lists.heuristics.empty()) return {Algorithm::kAStar};
  if (!lists.partitions.empty()) return {Algorithm::kIda};
  return {Algorithm::kUniformCost, Algorithm::kAStar};
}

std::vector<Heuristic> compared_heuristics(Algorithm algorithm, const MethodLists& lists) {
  if (!takes_heuristic(algorithm)) return {Heuristic::kZero};
  std::vector<Heuristic> heuristics = lists.heuristics;
  if (!lists.partitions.empty() && std::ranges::none_of(heuristics, takes_partition)) {
    heuristics.push_back(Heuristic::kPatternDatabase);
  }
  if (!heuristics.empty()) return heuristics;
  if (algorithm == Algorithm::kAuto) return {Heuristic::kAuto};
  return {Heuristic::kMisplaced, Heuristic::kManhattan};
}

std::string method_label(const ComparedMethod& method, bool names_partition) {
  constexpr std::array<std::string_view, 8> kAlgorithms = {"auto",       "IDA*",          "A*",          "uniform cost",
                                                           "plain IDA*", "breadth-first", "depth-first", "greedy"};
  constexpr std::array<std::string_view, 7> kHeuristics = {
      "", " zero", " misplaced", " Manhattan", " linear conflict", " tables", " Euclidean"};
  static_assert(kAlgorithms.size() == names_of(Algorithm{}).size() &&
                kHeuristics.size() == names_of(Heuristic{}).size());
  std::string text(kAlgorithms[static_cast<std::size_t>(method.algorithm)]);
  if (takes_heuristic(method.algorithm)) text += kHeuristics[static_cast<std::size_t>(method.heuristic)];
  if (names_partition && !method.partition.empty()) text += ' ' + printable(method.partition);
  if (method.weight != 1) text += fmt::format(" W={}", method.weight);
  return text;
}

/// The values of a flag where it was given and applies, and otherwise the one that stands for none.
template <class Value>
std::vector<Value> values_or(const std::vector<Value>& values, bool applies, const Value& none) {
  return applies && !values.empty() ? values : std::vector{none};
}

/// The b for which generated = b + b^2 + ... + b^depth, as Russell and Norvig define it. `depth` is at least 1.
double effective_branching_factor(double generated, int depth) {
  double low = 0;
  double high = std::pow(generated, 1.0 / depth);  // The last term alone is enough.
  for (int halving = 0; halving < 48; ++halving) {
    const double middle = (low + high) / 2;
    double nodes = 0;
    for (int level = 0; level < depth; ++level) nodes = (nodes + 1) * middle;
    (nodes < generated ? low : high) = middle;
  }
  return high;
}

void add_run(Means& means, const MethodRun& run, std::optional<int> depth) {
  const Result& result = run.result;
  const bool is_cut_short = result.status == Status::kLimit;
  const auto generated = static_cast<double>(result.generated);
  means.length.add(is_cut_short ? result.lower_bound : result.length, is_cut_short);
  if (run.initial_h) means.initial_h.add(*run.initial_h, /*is_cut_short=*/false);
  means.expanded.add(static_cast<double>(result.expanded), is_cut_short);
  means.generated.add(generated, is_cut_short);
  means.max_queue.add(static_cast<double>(result.max_queue), is_cut_short);
  means.milliseconds.add(result.seconds * 1000, is_cut_short);
  if (depth > 0) means.branching_factor.add(effective_branching_factor(generated, *depth), is_cut_short);
  means.at_limit += is_cut_short;
  means.not_proved_optimal += !is_cut_short && !result.optimal;
}

}  // namespace

Options ComparedMethod::applied_to(Options options) const {
  options.algorithm = algorithm;
  options.heuristic = heuristic;
  options.partition = partition;
  options.weight = weight;
  return options;
}

std::vector<ComparedMethod> MethodLists::combined() const {
  std::vector<ComparedMethod> methods;
  for (const Algorithm algorithm : compared_algorithms(*this)) {
    for (const Heuristic heuristic : compared_heuristics(algorithm, *this)) {
      for (const std::string& partition : values_or(partitions, takes_partition(heuristic), {})) {
        for (const double weight : values_or(weights, algorithm == Algorithm::kAStar, 1.0)) {
          ComparedMethod method{algorithm, heuristic, partition, weight, {}};
          method.label = method_label(method, partitions.size() > 1);
          if (std::ranges::count(methods, method) == 0) methods.push_back(method);
        }
      }
    }
  }
  return methods;
}

void Mean::add(double term, bool is_cut_short) {
  sum += term;
  ++count;
  is_lower_bound |= is_cut_short;
}

void BoardGroup::add(const ComparedBoard& board) {
  ++boards;
  methods.resize(board.runs.size());
  for (std::size_t method = 0; method < methods.size(); ++method) {
    if (is_searched(board.runs[method].result.status)) add_run(methods[method], board.runs[method], board.depth);
  }
}

void Comparison::add(const ComparedBoard& board) {
  ++boards;
  if (!std::ranges::all_of(board.runs, [](const MethodRun& run) { return is_searched(run.result.status); })) return;
  searched.add(board);
  (board.depth ? by_depth[*board.depth] : of_unknown_depth).add(board);
}

bool Comparison::has_many_boards() const {
  const bool repeats_depth = searched.boards > by_depth.size() + of_unknown_depth.boards;
  return repeats_depth || (boards > kPresets.size() && !by_depth.empty());
}

}  // namespace slidestar
