#include "tools/comparing/methods.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <string_view>

#include "core/printable.h"
#include "parallel/strategy/method.h"
#include "tools/arguments/names.h"

namespace slidestar {
namespace {

bool takes_partition(Heuristic heuristic) {
  return heuristic == Heuristic::kPatternDatabase || heuristic == Heuristic::kAuto;
}

std::vector<Algorithm> compared_algorithms(const Settings& settings) {
  std::vector<Algorithm> algorithms = settings.algorithms;
  if (!settings.weights.empty()) algorithms.push_back(Algorithm::kAStar);
  if (!algorithms.empty()) return algorithms;
  if (!settings.heuristics.empty()) return {Algorithm::kAStar};
  if (settings.partitions.size() > 1) return {Algorithm::kIda};
  return {Algorithm::kUniformCost, Algorithm::kAStar};
}

std::vector<Heuristic> compared_heuristics(Algorithm algorithm, const Settings& settings) {
  if (!takes_heuristic(algorithm)) return {Heuristic::kZero};
  std::vector<Heuristic> heuristics = settings.heuristics;
  // With these three, a single partition only chooses the tables, and adds no method that scripts do not expect.
  const bool needs_two =
      algorithm == Algorithm::kAuto || algorithm == Algorithm::kIda || algorithm == Algorithm::kAStar;
  const bool asks_for_tables = settings.partitions.size() >= (needs_two ? 2 : 1);
  if (asks_for_tables && std::ranges::none_of(heuristics, takes_partition)) {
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

}  // namespace

Settings ComparedMethod::applied_to(Settings settings) const {
  settings.algorithm = algorithm;
  settings.heuristic = heuristic;
  settings.partition = partition;
  settings.weight = weight;
  return settings;
}

std::vector<ComparedMethod> methods_of(const Settings& settings) {
  std::vector<ComparedMethod> methods;
  for (const Algorithm algorithm : compared_algorithms(settings)) {
    for (const Heuristic heuristic : compared_heuristics(algorithm, settings)) {
      for (const std::string& partition : values_or(settings.partitions, takes_partition(heuristic), {})) {
        for (const double weight : values_or(settings.weights, algorithm == Algorithm::kAStar, 1.0)) {
          ComparedMethod method{algorithm, heuristic, partition, weight, {}};
          method.label = method_label(method, settings.partitions.size() > 1);
          if (std::ranges::count(methods, method) == 0) methods.push_back(method);
        }
      }
    }
  }
  return methods;
}

}  // namespace slidestar
