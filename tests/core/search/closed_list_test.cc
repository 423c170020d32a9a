#include "core/search/closed_list.h"

#include <absl/container/flat_hash_set.h>
#include <gtest/gtest.h>

#include <vector>

namespace slidestar {
namespace {

TEST(FixedAllocator, ASetThatOutgrowsItsPieceIsNoticedAndWritesNothingBeyondIt) {
  std::vector<std::byte> bytes(8192, std::byte{7});
  FixedMemory piece{std::span(bytes).first(1024)};
  absl::flat_hash_set<int, absl::Hash<int>, std::equal_to<>, FixedAllocator<int>> set(std::size_t{127},
                                                                                      FixedAllocator<int>(&piece));
  set.insert(0);
  EXPECT_TRUE(piece.is_in_use && !piece.fell_short);
  for (int number = 0; number < 500; ++number) set.insert(number);
  EXPECT_TRUE(piece.fell_short);
  EXPECT_EQ(set.size(), 500);
  EXPECT_EQ(std::count(bytes.begin() + 1024, bytes.end(), std::byte{7}), 8192 - 1024);
}

}  // namespace
}  // namespace slidestar
