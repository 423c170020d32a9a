// Clean pictures of odd shapes. tests/web has the screenshots with noise, gaps and frames.
#include "tools/web/wasm/pieces.h"

#include <gmock/gmock.h>

#include <string>

namespace slidestar::test {
namespace {

constexpr int kBlack = -1;

/// Each cell shows the piece of that number, which is a slope of colours of its own.
Picture picture_of(Size size, const std::vector<int>& pieces) {
  constexpr int kSide = Picture::kCellPixels;
  std::string rgba;
  for (int y = 0; y < size.height * kSide; ++y) {
    for (int x = 0; x < size.width * kSide; ++x) {
      const int piece = pieces[y / kSide * size.width + x / kSide];
      for (const int level : {40 * piece + x % kSide, 200 - 30 * piece + y % kSide, 90 * (piece % 3), 255}) {
        rgba += static_cast<char>(piece == kBlack ? 0 : level);
      }
    }
  }
  return {size, rgba};
}

TEST(Pieces, AreMatchedWithTheirHomesAndTheirTwins) {
  for (const Size size : {Size{3, 2}, Size{1, 6}}) {
    const Pieces pieces =
        matched_pieces(picture_of(size, {4, 1, kBlack, 0, 2, 1}), picture_of(size, {0, 1, 2, 1, 4, 5}));
    const auto twin = testing::AnyOf(1, 3);
    EXPECT_THAT(pieces.homes, testing::ElementsAre(4, twin, 5, 0, 2, twin));
    EXPECT_THAT(pieces.looks_like, testing::ElementsAre(0, 1, 2, 1, 4, 5));
    EXPECT_EQ(pieces.blank, 2);
    EXPECT_THAT(pieces.doubtful, testing::IsEmpty());
  }
}

TEST(Pieces, WithoutAFinishedPictureThePlainestIsTheBlank) {
  EXPECT_EQ(unmatched_pieces(picture_of({2, 2}, {2, kBlack, 0, 1})).blank, 1);
  EXPECT_THROW(Picture({2, 2}, "rgba"), std::invalid_argument);
}

}  // namespace
}  // namespace slidestar::test
