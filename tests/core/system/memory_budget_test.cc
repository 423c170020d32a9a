#include "core/system/memory_budget.h"

#include <gtest/gtest.h>

#include "core/system/pages.h"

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

}  // namespace
}  // namespace slidestar
