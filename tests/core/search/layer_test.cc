#include "core/search/layer.h"

#include <gtest/gtest.h>

#include <cstring>
#include <set>

namespace slidestar {
namespace {

constexpr std::size_t kTestNodeBytes = 96;

std::multiset<int> numbers_in(const Layer& layer) {
  std::multiset<int> numbers;
  for (const NodeBlock& block : layer.blocks()) {
    for (std::size_t i = 0; i < block.count; ++i) {
      int number = 0;
      std::memcpy(&number, block.nodes + i * kTestNodeBytes, sizeof number);
      EXPECT_EQ(number % 5, block.depth);
      numbers.insert(number);
    }
  }
  return numbers;
}

TEST(Layer, LosesNoNodeWhenLayersAreJoined) {
  MemoryBudget budget(1 << 20);
  Layer joined(budget, kTestNodeBytes);
  std::multiset<int> added;
  for (int number = 0; number < 3000;) {
    Layer part(budget, kTestNodeBytes);
    for (const int end = number + 1000; number < end; ++number) {
      std::memcpy((number % 7 == 0 ? joined : part).try_add(number % 5), &number, sizeof number);
      added.insert(number);
    }
    joined.absorb(std::move(part));
  }
  EXPECT_EQ(numbers_in(joined), added);
  EXPECT_EQ(joined.size(), 3000);
  EXPECT_EQ(joined.blocks().front().depth, 4);
  joined.drop(0);
  EXPECT_EQ(joined.size(), 2400);
  EXPECT_EQ(joined.shallowest(), 1);
}

TEST(Layer, StopsAtItsBudgetAndGivesItBack) {
  MemoryBudget budget(2 * MemoryBudget::kBlockBytes);
  {
    Layer layer(budget, kTestNodeBytes);
    while (layer.try_add(3) != nullptr) ASSERT_LE(layer.size() * kTestNodeBytes, budget.limit());
    EXPECT_EQ(layer.size(), 2 * (MemoryBudget::kBlockBytes / kTestNodeBytes));
    EXPECT_FALSE(budget.try_reserve(1));
  }
  EXPECT_TRUE(budget.try_reserve(budget.limit()));
  EXPECT_EQ(budget.try_take_block(), nullptr);
}

}  // namespace
}  // namespace slidestar
