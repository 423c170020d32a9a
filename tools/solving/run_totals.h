// The totals of a run of `solve`, and what is said about them at its end.
#pragma once

#include <array>
#include <bitset>
#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <utility>

#include "core/search/search.h"
#include "slidestar/solver.h"
#include "tools/io/outcome.h"
#include "tools/io/query.h"

namespace slidestar {

class RunTotals {
 public:
  static constexpr std::size_t kUsualGoals = std::tuple_size_v<decltype(usual_goals())>;

  /// What counts of one result. Made by the solving threads, so that the one writer has little to do.
  struct Item {
    Item() = default;
    Item(const Query& query, const Result& result);

    Status status = Status::kInvalid;
    Outcome outcome = Outcome::kFailed;
    int length = 0;
    NodeCounts nodes;
    Size size;
    Goal goal;
    std::bitset<kUsualGoals> would_fit;  ///< For an unsolvable board.
  };

  void add(const Item& item);

  [[nodiscard]] std::uint64_t boards() const { return boards_; }
  [[nodiscard]] const Outcomes& outcomes() const { return outcomes_; }

  [[nodiscard]] std::string summary(double load_seconds, double search_seconds) const;
  /// Which --goal the user may have meant, or an empty string.
  [[nodiscard]] std::string goal_hint() const;
  /// The object of --stats.
  [[nodiscard]] std::string statistics(double load_seconds, double search_seconds) const;

 private:
  struct OfOneSize {
    std::uint64_t solvable = 0;
    std::array<std::uint64_t, kUsualGoals> would_fit{};
  };

  [[nodiscard]] std::uint64_t count(Status status) const { return by_status_[static_cast<std::size_t>(status)]; }

  std::uint64_t boards_ = 0;
  std::array<std::uint64_t, 4> by_status_{};
  Outcomes outcomes_;
  std::uint64_t moves_ = 0;
  NodeCounts nodes_;
  std::optional<Goal> goal_;
  bool goals_differ_ = false;
  std::map<std::pair<int, int>, OfOneSize> by_size_;
};

}  // namespace slidestar
