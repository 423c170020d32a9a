#include "parallel/ida/short_search.h"

#include <gtest/gtest.h>

#include "core/random_board.h"
#include "core/threads/threads.h"
#include "parallel/ida/frontier_search.h"
#include "support/effort.h"
#include "support/tables.h"

namespace slidestar {
namespace {

struct Course {
  std::vector<std::uint64_t> tree_sizes;  // by bound
  Path path;
  std::uint64_t generated = 0;
  bool began_short = false;
  bool ended_short = false;
};

Course course_of(const Problem& problem, const Kernel& kernel) {
  const OperatorTable operators({4, 4});
  MemoryBudget budget(std::size_t{1} << 28);
  const SearchContext context{operators, budget};
  Course course;
  Arenas(1).execute([&] {
    SearchOutcome outcome;
    FrontierSearch search(problem, kernel, context, outcome);
    course.began_short = search.is_short();
    while (!search.step()) {
      if (search.is_between_bounds()) course.tree_sizes.push_back(search.tree_size());
    }
    course.path = outcome.path.value();
    course.generated = outcome.nodes.generated;
    course.ended_short = search.is_short();
  });
  return course;
}

// The scalar kernel has no short search, and shares no code for moves or look-ups with one.
class ShortSearches : public testing::Test {
 protected:
  ShortSearches() {
    for (const std::string& kind : test::supported_kernels()) {
      collections_.push_back(test::load_with(kind, make_pdb_config(canonical_, "")));
    }
  }

  // Returns whether the search stayed short.
  bool expect_the_scalar_trees(const Problem& problem) {
    const auto course_with = [&](const auto& pdbs) {
      return course_of(problem, *pdbs->backward_kernel(problem.puzzle.blank_home));
    };
    const Course scalar = course_with(collections_.back());
    const Course fastest = course_with(collections_.front());
    EXPECT_FALSE(scalar.began_short);
    EXPECT_TRUE(fastest.began_short);
    EXPECT_EQ(fastest.tree_sizes, scalar.tree_sizes);
    EXPECT_EQ(fastest.path.size(), scalar.path.size());
    Problem reached = problem;
    for (const Move move : fastest.path) reached.apply(move);
    EXPECT_TRUE(reached.is_solved());
    for (std::size_t kind = 1; kind + 1 < collections_.size(); ++kind) {
      const Course narrower = course_with(collections_[kind]);
      EXPECT_TRUE(narrower.path == fastest.path);
      EXPECT_EQ(narrower.generated, fastest.generated);
    }
    return fastest.ended_short;
  }

  const Canonical canonical_{Goal::last().board({4, 4})};
  std::vector<std::unique_ptr<const PdbCollection>> collections_;
};

TEST_F(ShortSearches, HaveTheScalarTreesForEveryHomeOfTheBlankAndOneCourseAtAnyWidth) {
  CellSet homes_seen = 0;
  for (int board = 0; board < (test::kSanitized ? 0 : 150) || homes_seen != all_cells({4, 4}); ++board) {
    SCOPED_TRACE(board);
    const Problem problem = canonical_.problem(random_board(canonical_.goal(), 13, board)).backward();
    if (expect_the_scalar_trees(problem)) homes_seen |= cell_bit(problem.puzzle.blank_home);
  }
}

TEST_F(ShortSearches, LeaveATreeThatOutgrowsThemToTheLongSearch) {
  const Board board = Board::parse("7 2 14 13/8 10 15 9/11 12 1 6/4 0 3 5");
  EXPECT_FALSE(expect_the_scalar_trees(canonical_.problem(board)));
}

}  // namespace
}  // namespace slidestar
