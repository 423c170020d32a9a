// Finds where the pieces of a picture puzzle belong, by matching a screenshot of it with one of the finished picture.
#pragma once

#include <array>
#include <string_view>
#include <vector>

#include "slidestar/board.h"

namespace slidestar {

/// A framed grid, scaled so that each cell is a square of kCellPixels.
class Picture {
 public:
  static constexpr int kCellPixels = 48;
  using Colour [[gnu::vector_size(16)]] = float;  ///< Red, green, blue and 0.

  /// Takes four bytes for each pixel, as a canvas has them. Throws std::invalid_argument if they do not suit the size.
  Picture(Size size, std::string_view rgba);

  [[nodiscard]] Size size() const { return size_; }
  /// The place is in cells from the top left. The colour is blurred over a few pixels, which hides noise and the small
  /// errors of a frame.
  [[nodiscard]] Colour at(float x, float y) const;

 private:
  Size size_;
  int width_;
  int height_;
  std::vector<Colour> pixels_;
};

struct Pieces {
  /// By the puzzle's cell: the cell of the finished picture. That of the blank is the one whose piece is missing.
  std::vector<int> homes;
  /// By the cell of the finished picture: the first that looks the same.
  std::vector<int> looks_like;
  int blank = 0;
  std::vector<int> doubtful;  ///< The puzzle's cells that fit their homes badly, or others nearly as well.
};

/// The frames may be off by a tenth of a cell, and either picture may have gaps between its pieces.
Pieces matched_pieces(const Picture& puzzle, const Picture& finished);
/// Without a finished picture, each piece stays where it is, and the plainest cell passes for the blank.
Pieces unmatched_pieces(const Picture& puzzle);

}  // namespace slidestar
