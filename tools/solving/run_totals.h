// The totals of a run of `solve`, and what is said about them at its end.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "core/search/search.h"
#include "slidestar/solver.h"
#include "tools/io/outcome.h"
#include "tools/io/query.h"

namespace slidestar {

class RunTotals {
 public:
  void add(const Query& query, const Result& result);
  void add(const RunTotals& others);

  void serialize(std::string& bytes) const;
  static RunTotals deserialize(std::string_view& bytes);

  [[nodiscard]] std::uint64_t boards() const { return boards_; }
  [[nodiscard]] std::uint64_t count(Status status) const { return by_status_[static_cast<std::size_t>(status)]; }
  [[nodiscard]] const Outcomes& outcomes() const { return outcomes_; }

  [[nodiscard]] std::string summary(double load_seconds, double search_seconds, bool shows_queue) const;
  /// The object of --stats.
  [[nodiscard]] std::string statistics(double load_seconds, double search_seconds) const;

 private:
  void add_goal(const Goal& goal);

  std::uint64_t boards_ = 0;
  std::array<std::uint64_t, 4> by_status_{};
  Outcomes outcomes_;
  std::uint64_t moves_ = 0;
  NodeCounts nodes_;
  std::uint64_t max_queue_ = 0;
  std::optional<Goal> goal_;
  bool goals_differ_ = false;
};

}  // namespace slidestar
