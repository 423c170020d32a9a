// The methods that `compare` runs, and how its lists of flags combine into them.
#pragma once

#include <string>
#include <vector>

#include "tools/arguments/settings.h"

namespace slidestar {

struct ComparedMethod {
  Algorithm algorithm = Algorithm::kAuto;
  Heuristic heuristic = Heuristic::kAuto;
  std::string partition;  ///< Empty: the default, or no tables.
  double weight = 1;
  std::string label;  ///< "A* Manhattan", "IDA* tables 6-6-3". Safe for a terminal.

  /// The settings with which `solve` would run this method.
  [[nodiscard]] Settings applied_to(Settings settings) const;
  friend bool operator==(const ComparedMethod&, const ComparedMethod&) = default;
};

/// Each algorithm with each heuristic, partition and weight that it can take, in the order of the flags.
std::vector<ComparedMethod> methods_of(const Settings& settings);

}  // namespace slidestar
