#include "pdb/storage/store.h"

#include <gtest/gtest.h>
#include <sys/prctl.h>

#include "core/random_board.h"
#include "support/tables.h"

namespace slidestar {
namespace {

class StoreTest : public testing::Test {
 protected:
  void SetUp() override {
    if (!has_huge_pages()) GTEST_SKIP() << "huge pages are switched off";
  }

  [[nodiscard]] std::vector<PdbHeuristic::State> values_of_random_boards(const PdbStore::Entry& entry) const {
    std::vector<PdbHeuristic::State> values(100);
    for (int board = 0; board < std::ssize(values); ++board) {
      const Problem problem = canonical_.problem(random_board(canonical_.goal(), 6, board));
      EXPECT_GT(entry.loaded()->forward_kernel().heuristic().evaluate(problem.tiles.data(), values[board]), 0);
    }
    return values;
  }

  const Canonical canonical_{Goal::last().board({4, 3})};
  const PartitionChoice choice_ = choose_partitions(canonical_, "1-8");  // Several huge pages long.
};

TEST_F(StoreTest, CopiesIntoHugePagesOnceAndLeavesEveryValueAsItWas) {
  PdbStore store({}, false);
  PdbStore::Entry& entry = store.entry(choice_);
  EXPECT_EQ(&store.entry(choice_), &entry);
  EXPECT_EQ(entry.loaded(), nullptr);
  store.load(entry);
  const auto before = values_of_random_boards(entry);
  const double seconds_to_load = store.load_seconds();
  EXPECT_FALSE(entry.is_ready());
  for (int time = 0; time < 2; ++time) {
    store.copy_to_huge_pages(entry);
    EXPECT_TRUE(entry.is_ready());
    EXPECT_EQ(store.copied_bytes(), entry.bytes());
  }
  EXPECT_GT(store.load_seconds(), seconds_to_load);
  EXPECT_EQ(values_of_random_boards(entry), before);
}

TEST_F(StoreTest, ConfigurationsShareOneCopyOfADatabaseUnderOneCap) {
  const auto use = [&](PdbStore& store, const char* partition) -> const PatternDatabase& {
    PdbStore::Entry& entry = store.entry(choose_partitions(canonical_, partition));
    store.load(entry);
    store.copy_to_huge_pages(entry);
    const auto bytes = [](const auto& database) { return database->payload().size(); };
    return **std::ranges::max_element(entry.loaded()->databases(), {}, bytes);
  };
  PdbStore ample({}, false);
  const PatternDatabase& large = use(ample, "1-8");
  EXPECT_EQ(&use(ample, "1-8/9-11"), &large);
  const std::size_t bytes = large.payload().size();
  EXPECT_NEAR(ample.copied_bytes(), bytes, bytes / 10.0);
  use(ample, "2,3-9");
  EXPECT_NEAR(ample.copied_bytes(), 2 * bytes, bytes / 10.0);

  PdbStore tight({.path = {}, .available_memory = 3 * bytes}, false);
  use(tight, "1-8");
  use(tight, "2,3-9");
  EXPECT_NEAR(tight.copied_bytes(), bytes, bytes / 10.0);
}

TEST_F(StoreTest, NeverCopiesSharedDatabases) {
  PdbStore store({}, true);
  PdbStore::Entry& entry = store.entry(choice_);
  store.load(entry);
  EXPECT_TRUE(entry.is_ready());
  store.copy_to_huge_pages(entry);
  EXPECT_EQ(store.copied_bytes(), 0U);
}

TEST_F(StoreTest, CopiesNothingWhereHugePagesAreSwitchedOff) {
  if (prctl(PR_SET_THP_DISABLE, 1L, 0L, 0L, 0L) != 0) GTEST_SKIP() << "an emulator may lack this switch";
  PdbStore store({}, false);
  prctl(PR_SET_THP_DISABLE, 0L, 0L, 0L, 0L);
  PdbStore::Entry& entry = store.entry(choice_);
  store.load(entry);
  EXPECT_TRUE(entry.is_ready());
  store.copy_to_huge_pages(entry);
  EXPECT_EQ(store.copied_bytes(), 0U);
}

}  // namespace
}  // namespace slidestar
