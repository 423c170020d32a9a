// Beam search finds a short solution for a board of any size, in either metric and for any goal, and proves nothing.
//
// One beam for the whole board gives the shortest solutions, but over many cells it stalls with misplaced tiles
// scattered far from the blank. The search then finishes one outer row or column, as people do, and tries again on the
// rest.
#pragma once

#include <cstddef>
#include <optional>

#include "core/search/search.h"
#include "parallel/beam/beam.h"

namespace slidestar {

struct BeamPlan {
  std::size_t width = 0;
  /// There are two ways, and either may suit a board better. A whole goal can be searched backward. For a partial goal,
  /// the score can count all tiles or only the named ones.
  bool is_other_way = false;
  std::uint64_t variation = 0;  ///< Of the BeamScore.
};

/// A step is one depth of a beam. Ends with kNodeLimit if it gives up, which is rare, and with kMemoryLimit if the beam
/// is too wide for the budget.
class BeamSearch final : public Search {
 public:
  /// The problem's own goal must meet the target.
  BeamSearch(const Problem& problem, const Target& target, Metric metric, const BeamPlan& plan,
             const SearchContext& context);

  std::optional<Ending> step() override;
  /// For the next steps. It must not be above that of the plan.
  void set_width(std::size_t width) { width_ = width; }

 private:
  /// Rows or columns, from `first` to `last`.
  struct Extent {
    int first;
    int last;

    [[nodiscard]] int length() const { return last - first + 1; }
    void drop_end_far_from(int kept) { kept - first > last - kept ? ++first : --last; }
  };

  [[nodiscard]] CellBits unfinished_cells() const;
  void aim_at_rest();
  void aim_at_line();
  void give_open_cells_to_nearest(const CellBits& line, const CellBits& unfinished);
  void start_beam();
  std::optional<Ending> end_beam();

  const bool is_backward_;
  Problem reached_;
  const Target target_;
  const Target aim_;  ///< The target, or the whole goal.
  const Metric metric_;
  const std::size_t most_width_;
  const SearchContext& context_;
  std::size_t width_ = most_width_;
  Path path_;    ///< To reached_.
  Extent rows_;  ///< Those that are unfinished.
  Extent columns_;
  BeamScore score_;
  Subgoal subgoal_;
  std::size_t least_width_ = 0;  ///< Above 0 if the subgoal must be reached: if it is not, a wider beam goes on.
  std::optional<Beam> beam_;
};

}  // namespace slidestar
