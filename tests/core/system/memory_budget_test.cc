#include "core/system/memory_budget.h"

#include <gtest/gtest.h>

#include <thread>

#include "core/system/pages.h"
#include "support/mappings.h"

namespace slidestar {
namespace {

TEST(MemoryBudget, KeepsAHugePageForReuseUntilItsRoomIsNeeded) {
  MemoryBudget budget(kHugePageBytes);
  BudgetedMemory::try_take(budget, kHugePageBytes).value().bytes().back() = std::byte{7};
  {
    const std::optional<BudgetedMemory> again = BudgetedMemory::try_take(budget, kHugePageBytes);
    EXPECT_EQ(again.value().bytes().back(), std::byte{7});
    EXPECT_EQ(budget.try_take_block(), nullptr);
  }
  std::byte* const block = budget.try_take_block();
  ASSERT_NE(block, nullptr);
  EXPECT_FALSE(BudgetedMemory::try_take(budget, kHugePageBytes));
  budget.return_block(block);
}

TEST(MemoryBudget, HandsOutGibibytesOfBlocksFromFewMappings) {
  constexpr std::size_t kBytes = std::size_t{4} << 30;  // The blocks are never touched, so they take no memory.
  const std::ptrdiff_t mappings_before = test::count_mappings();
  MemoryBudget budget(kBytes);
  std::size_t blocks = 0;
  while (budget.try_take_block() != nullptr) ++blocks;
  EXPECT_EQ(blocks * MemoryBudget::kBlockBytes, kBytes);
  EXPECT_FALSE(budget.was_refused());
  EXPECT_LT(test::count_mappings() - mappings_before, 200);
}

TEST(MemoryBudget, AThreadReusesWhatAnEndedOneKept) {
  MemoryBudget budget(100 * kHugePageBytes);
  for (int call = 0; call < 10; ++call) {
    std::thread([&] { EXPECT_TRUE(BudgetedMemory::try_take(budget, kHugePageBytes)); }).join();
  }
  EXPECT_EQ(budget.peak(), kHugePageBytes);
}

}  // namespace
}  // namespace slidestar
