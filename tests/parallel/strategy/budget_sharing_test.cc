#include "parallel/strategy/budget_sharing.h"

#include <gtest/gtest.h>

#include <thread>

namespace slidestar {
namespace {

TEST(BudgetSharing, TellsBothTheEarlierAndTheLaterSearchThatTheyShared) {
  BudgetSharing sharing;
  EXPECT_FALSE(BudgetSharing::Lease(sharing, BudgetSharing::kShared).was_shared());
  {
    const BudgetSharing::Lease earlier(sharing, BudgetSharing::kShared);
    std::jthread([&] { EXPECT_TRUE(BudgetSharing::Lease(sharing, BudgetSharing::kShared).was_shared()); }).join();
    EXPECT_TRUE(earlier.was_shared());
  }
  EXPECT_FALSE(BudgetSharing::Lease(sharing, BudgetSharing::kExclusive).was_shared());
}

}  // namespace
}  // namespace slidestar
