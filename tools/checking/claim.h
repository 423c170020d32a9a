// What a row of a result file says about its board.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

namespace slidestar {

/// Fields that the row lacks are empty.
struct Claim {
  enum Field : std::uint8_t {
    kStatusField,
    kMovesField,
    kLengthField,
    kOptimalField,
    kBoundField,
    kSolutionsField,
    kCountField,
    kSolutionField,
    kMetricField
  };

  /// The names of the input's fields that make a claim, in that order.
  static std::vector<std::string> fields();
  /// From the texts of those fields. Nothing unless the row has a status or moves.
  static std::optional<Claim> of(std::span<const std::optional<std::string>> texts);

  std::string status;
  std::optional<std::string> moves;
  std::optional<std::string> solution;  ///< Other programs write the moves here, and often their count under `moves`.
  std::optional<int> length;
  std::optional<bool> optimal;
  std::optional<int> lower_bound;
  std::vector<std::string> solutions;
  std::optional<std::uint64_t> solution_count;
  bool is_multi_tile = false;
};

}  // namespace slidestar
