#include "pdb/store.h"

#include <gtest/gtest.h>

#include "core/random_board.h"
#include "support/tables.h"

namespace slidestar {
namespace {

class StoreTest : public testing::Test {
 protected:
  [[nodiscard]] std::vector<PdbHeuristic::State> values_of_random_boards(const PdbStore::Entry& entry) const {
    std::vector<PdbHeuristic::State> values(100);
    for (int board = 0; board < std::ssize(values); ++board) {
      const Problem problem = canonical_.problem(random_board(canonical_.goal(), 6, board));
      EXPECT_GT(entry.loaded()->forward_kernel().heuristic().evaluate(problem.tiles.data(), values[board]), 0);
    }
    return values;
  }

  const Canonical canonical_{Goal::last().board({4, 3})};
  const PdbConfig config_ = make_pdb_config(canonical_, "1-8");  // Several huge pages long.
};

TEST_F(StoreTest, CopiesIntoHugePagesOnceAndLeavesEveryValueAsItWas) {
  PdbStore store({}, false);
  PdbStore::Entry& entry = store.entry(config_);
  EXPECT_EQ(&store.entry(config_), &entry);
  EXPECT_EQ(entry.loaded(), nullptr);
  store.load(entry);
  const auto before = values_of_random_boards(entry);
  const double seconds_to_load = store.load_seconds();
  EXPECT_EQ(store.note_use(entry, 1), 0);
  EXPECT_GT(store.note_use(entry, 1'000'000), 0);
  EXPECT_EQ(store.note_use(entry, 1'000'000), 0);
  EXPECT_GT(store.load_seconds(), seconds_to_load);
  EXPECT_EQ(values_of_random_boards(entry), before);
}

TEST_F(StoreTest, NeverCopiesSharedDatabases) {
  PdbStore store({}, true);
  PdbStore::Entry& entry = store.entry(config_);
  store.load(entry);
  EXPECT_EQ(store.note_use(entry, 1'000'000'000), 0);
}

}  // namespace
}  // namespace slidestar
