#include "core/matching.h"

#include <gtest/gtest.h>

#include <algorithm>
#include <climits>
#include <numeric>
#include <random>

namespace slidestar::test {
namespace {

TEST(CheapestMatching, CostsAsLittleAsTheBestOfAllPermutations) {
  std::mt19937 random(1);
  for (int draw = 0; draw < 300; ++draw) {
    const int count = draw % 7;
    std::vector<int> costs(static_cast<std::size_t>(count) * count);
    for (int& cost : costs) cost = static_cast<int>(random() % (draw % 2 == 0 ? 4 : 1000));
    const auto cost = [&](int row, int column) { return costs[row * count + column]; };
    const auto total = [&](const std::vector<int>& owners) {
      int sum = 0;
      for (int column = 0; column < count; ++column) sum += cost(owners[column], column);
      return sum;
    };
    std::vector<int> owners(count);
    std::iota(owners.begin(), owners.end(), 0);
    int least = INT_MAX;
    do {
      least = std::min(least, total(owners));
    } while (std::ranges::next_permutation(owners).found);

    const std::vector<int> found = cheapest_matching(count, cost);
    ASSERT_TRUE(std::ranges::is_permutation(found, owners));
    ASSERT_EQ(total(found), least);
  }
}

}  // namespace
}  // namespace slidestar::test
