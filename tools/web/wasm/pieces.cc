// The seams between the shuffled pieces show where the puzzle's grid really is, and how wide its gaps are. A first
// matching compares the middles of the pieces, and lets each pair shift. Its pairs show where the grid of the finished
// picture is. The second matching compares all that the gaps leave, which tells pieces apart that differ by a sliver.
#include "tools/web/wasm/pieces.h"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <stdexcept>
#include <tuple>

#include "core/matching.h"

namespace slidestar {
namespace {

using Colour = Picture::Colour;
using Patch = std::vector<Colour>;  ///< Colours on a square lattice.
using Table = std::vector<std::vector<float>>;

/// Where the cells of a picture really are, in cells. The frame puts the sides at 0 and at the size.
struct Grid {
  float left = 0;  ///< By how much each side is off.
  float right = 0;
  float top = 0;
  float bottom = 0;
  float zoom = 1;  ///< Of a piece's content. A game that leaves gaps may shrink its pieces.
};

/// The part of each cell that is compared.
struct Window {
  float width;  ///< As a share of the cell's.
  int points;   ///< On each axis.
};

constexpr Window kMiddle{0.64F, 10};
constexpr int kSeamSteps = 2 * Picture::kCellPixels;

Patch patch_of(const Picture& picture, const Grid& grid, Window window, int cell) {
  const auto [width, height] = picture.size();
  const float cell_width = 1 + (grid.right - grid.left) / static_cast<float>(width);
  const float cell_height = 1 + (grid.bottom - grid.top) / static_cast<float>(height);
  const auto place = [&](int line, int point) {
    const float offset = (static_cast<float>(point) + 0.5F) / static_cast<float>(window.points) - 0.5F;
    return static_cast<float>(line) + 0.5F + offset * window.width * grid.zoom;
  };
  Patch patch;
  patch.reserve(static_cast<std::size_t>(window.points) * window.points);
  for (int row = 0; row < window.points; ++row) {
    const float y = grid.top + cell_height * place(cell / width, row);
    for (int column = 0; column < window.points; ++column) {
      patch.push_back(picture.at(grid.left + cell_width * place(cell % width, column), y));
    }
  }
  return patch;
}

std::vector<Patch> patches_of(const Picture& picture, const Grid& grid, Window window) {
  std::vector<Patch> patches(picture.size().cells());
  for (int cell = 0; cell < std::ssize(patches); ++cell) patches[cell] = patch_of(picture, grid, window, cell);
  return patches;
}

/// The root of the mean square, in levels of 0 to 255.
float difference(const Patch& one, const Patch& other) {
  Colour sum{};
  for (std::size_t point = 0; point < one.size(); ++point)
    sum += (one[point] - other[point]) * (one[point] - other[point]);
  return std::sqrt((sum[0] + sum[1] + sum[2]) / static_cast<float>(3 * one.size()));
}

/// How far it is from being of one colour.
float detail_of(const Patch& patch) {
  const Colour mean = std::accumulate(patch.begin(), patch.end(), Colour{}) / static_cast<float>(patch.size());
  return difference(patch, Patch(patch.size(), mean));
}

/// What counts is the ratio of two differences, as far as they are above the noise.
float cost_of(float difference) {
  constexpr float kNoise = 2;
  return std::log1p(difference / kNoise);
}

/// A matching of the puzzle's cells, as rows, with those of the finished picture. One further column takes the blank,
/// and one further row the piece that is missing.
class Assignment {
 public:
  Assignment(const Table& differences, const std::vector<Patch>& cells) : extra_(static_cast<int>(cells.size())) {
    constexpr float kNever = 100;
    constexpr float kOfFirstMissing = 0.4F;  // Most puzzles leave out their last piece, and most others their first.
    constexpr float kOfOtherMissing = 0.7F;
    for (int cell = 0; cell < extra_; ++cell) {
      std::vector<float>& row = costs_.emplace_back(extra_);
      std::ranges::transform(differences[cell], row.begin(), cost_of);
      row.push_back(cost_of(detail_of(cells[cell])));
    }
    std::vector<float>& missing = costs_.emplace_back(extra_, kOfOtherMissing);
    missing.front() = kOfFirstMissing;
    missing.back() = 0;
    missing.push_back(kNever);

    const std::vector<int> rows = cheapest_matching(
        extra_ + 1, [&](int row, int column) { return static_cast<int>(1000 * costs_[row][column]); });
    columns_.resize(rows.size());
    for (int column = 0; column <= extra_; ++column) columns_[rows[column]] = column;
    blank_ = rows[extra_];
  }

  [[nodiscard]] int blank() const { return blank_; }
  [[nodiscard]] int home_of(int cell) const { return columns_[cell == blank_ ? extra_ : cell]; }

  /// For each cell, how much more the cheapest matching costs in which it gets a piece that looks different. That is
  /// the cheapest cycle in which each row takes the next one's column, by Floyd and Warshall's method.
  [[nodiscard]] std::vector<float> margins(std::vector<int> looks_like) const {
    looks_like.push_back(extra_);
    const auto step = [&](int row, int next) { return costs_[row][columns_[next]] - costs_[row][columns_[row]]; };
    Table chains(extra_ + 1);
    for (int row = 0; row <= extra_; ++row) {
      for (int next = 0; next <= extra_; ++next) chains[row].push_back(step(row, next) + kRounding);
    }
    for (int via = 0; via <= extra_; ++via) {
      for (std::vector<float>& from : chains) {
        for (int to = 0; to <= extra_; ++to) from[to] = std::min(from[to], from[via] + chains[via][to]);
      }
    }
    std::vector<float> margins(extra_, INFINITY);
    for (int cell = 0; cell < extra_; ++cell) {
      for (int next = 0; next <= extra_; ++next) {
        if (looks_like[columns_[next]] == looks_like[columns_[cell]]) continue;
        margins[cell] = std::min(margins[cell], step(cell, next) + chains[next][cell]);
      }
    }
    return margins;
  }

 private:
  static constexpr float kRounding = 0.002F;  ///< That of the matching's costs must leave no cycle that gains.

  int extra_;
  Table costs_;
  std::vector<int> columns_;  ///< By row.
  int blank_ = 0;
};

/// The seams across one axis, in cells.
struct Seams {
  float first = 0;  ///< By how much the frame's two sides are off.
  float last = 0;
  float gap = 0;
};

/// How sharply the colour changes along a whole line, for lines at kSeamSteps to the cell.
std::vector<float> sharpness_along(const Picture& picture, bool is_across) {
  constexpr float kHalfPixel = 0.5F / Picture::kCellPixels;
  constexpr int kPointsPerCell = 12;
  const auto [width, height] = picture.size();
  const auto at = [&](float along, float aside) {
    return is_across ? picture.at(along, aside) : picture.at(aside, along);
  };
  std::vector<float> sharpness((is_across ? width : height) * kSeamSteps + 1);
  for (int line = 0; line < std::ssize(sharpness); ++line) {
    const float along = static_cast<float>(line) / kSeamSteps;
    for (int point = 0; point < (is_across ? height : width) * kPointsPerCell; ++point) {
      const float aside = (static_cast<float>(point) + 0.5F) / kPointsPerCell;
      const Colour step = at(along + kHalfPixel, aside) - at(along - kHalfPixel, aside);
      sharpness[line] += std::sqrt(step[0] * step[0] + step[1] * step[1] + step[2] * step[2]);
    }
  }
  return sharpness;
}

/// A gap has two edges, which both count. Without a gap there is one. Where the seams leave a choice, the frame is
/// believed.
Seams find_seams(const Picture& puzzle, bool is_across) {
  constexpr int kMostError = kSeamSteps / 6;
  constexpr int kLeastHalfGap = 3;  // Nearer edges blur into one.
  constexpr int kMostHalfGap = kSeamSteps / 10;
  const std::vector<float> sharpness = sharpness_along(puzzle, is_across);
  const int cells = static_cast<int>(sharpness.size()) / kSeamSteps;
  const auto in_cells = [](int steps) { return static_cast<float>(steps) / kSeamSteps; };
  Seams best;
  float most = 0;
  for (int first = -kMostError; first <= kMostError; ++first) {
    for (int last = -kMostError; last <= kMostError; ++last) {
      const float trust = 1 - 0.2F * in_cells(std::abs(first) + std::abs(last));
      for (int half_gap = 0; half_gap <= kMostHalfGap; ++half_gap) {
        float sum = 0;
        for (int seam = 1; seam < cells; ++seam) {
          const int middle = seam * kSeamSteps + first +
                             static_cast<int>(std::lround((last - first) * seam / static_cast<double>(cells)));
          sum += std::min(sharpness[middle - half_gap], sharpness[middle + half_gap]);
        }
        const float worth = trust * sum * (half_gap >= kLeastHalfGap ? 2 : 1);
        if (worth <= most) continue;
        most = worth;
        best = {in_cells(first), in_cells(last), in_cells(2 * half_gap)};
      }
    }
  }
  return best;
}

Assignment match_middles(const std::vector<Patch>& cells, const Picture& finished) {
  constexpr float kShift = 0.05F;
  Table least(cells.size(), std::vector<float>(cells.size(), INFINITY));
  for (const float zoom : {0.99F, 1.09F}) {
    for (int shift = 0; shift < 25; ++shift) {
      const float x = kShift * static_cast<float>(shift % 5 - 2);
      const float y = kShift * static_cast<float>(shift / 5 - 2);  // NOLINT(bugprone-integer-division)
      const std::vector<Patch> homes = patches_of(finished, {x, x, y, y, zoom}, kMiddle);
      for (std::size_t cell = 0; cell < cells.size(); ++cell) {
        for (std::size_t home = 0; home < homes.size(); ++home) {
          least[cell][home] = std::min(least[cell][home], difference(cells[cell], homes[home]));
        }
      }
    }
  }
  return {least, cells};
}

/// The grid of the finished picture that suits the pairs best, by coordinate descent.
Grid fit_grid(const Picture& finished, Grid grid, Window window, const std::vector<Patch>& cells,
              const Assignment& pairs) {
  constexpr int kMostRounds = 40;
  const int stride = 1 + static_cast<int>(cells.size()) / 50;  // So many pairs are enough.
  const auto misfit_of = [&](const Grid& other) {
    float sum = 0;
    for (int cell = 0; cell < std::ssize(cells); cell += stride) {
      if (cell == pairs.blank()) continue;
      sum += cost_of(difference(cells[cell], patch_of(finished, other, window, pairs.home_of(cell))));
    }
    return sum;
  };
  float least = misfit_of(grid);
  float step = 0.03F;
  for (int round = 0; round < kMostRounds && step > 0.002F; ++round) {
    const float before = least;
    for (float Grid::*const part : {&Grid::left, &Grid::right, &Grid::top, &Grid::bottom, &Grid::zoom}) {
      for (const float change : {step, -step}) {
        Grid other = grid;
        other.*part += change;
        if (const float misfit = misfit_of(other); misfit < least) std::tie(grid, least) = std::pair(other, misfit);
      }
    }
    if (least == before) step /= 2;
  }
  return grid;
}

/// The puzzle's cells, without its gaps.
struct Cells {
  explicit Cells(const Picture& puzzle) {
    constexpr float kBlur = 0.055F;  // So far the colour of a gap reaches into the cells on its two sides.
    const Seams across = find_seams(puzzle, true);
    const Seams down = find_seams(puzzle, false);
    const Grid grid{across.first, across.last, down.first, down.last};
    window = {1 - std::max(across.gap, down.gap) - kBlur, 24};
    whole = patches_of(puzzle, grid, window);
    middles = patches_of(puzzle, grid, kMiddle);
  }

  Window window{};
  std::vector<Patch> whole;
  std::vector<Patch> middles;
};

Table differences_between(const std::vector<Patch>& rows, const std::vector<Patch>& columns) {
  Table table;
  for (const Patch& row : rows) {
    std::vector<float>& differences = table.emplace_back();
    for (const Patch& column : columns) differences.push_back(difference(row, column));
  }
  return table;
}

/// A piece joins a group only if it looks like all its members, so that a gradual sky does not become one group.
std::vector<int> look_alikes(const std::vector<Patch>& pieces) {
  constexpr float kInvisible = 2.75F;
  const Table differences = differences_between(pieces, pieces);
  std::vector<int> firsts;
  for (int piece = 0; piece < std::ssize(pieces); ++piece) {
    std::vector<float> from_groups(piece);
    for (int other = 0; other < piece; ++other) {
      from_groups[firsts[other]] = std::max(from_groups[firsts[other]], differences[piece][other]);
    }
    const auto joined = std::ranges::find_if(firsts, [&](int first) { return from_groups[first] < kInvisible; });
    firsts.push_back(joined == firsts.end() ? piece : *joined);
  }
  return firsts;
}

}  // namespace

Picture::Picture(Size size, std::string_view rgba)
    : size_(size), width_(size.width * kCellPixels), height_(size.height * kCellPixels), pixels_(rgba.size() / 4) {
  if (size.cells() < 2 || std::ssize(pixels_) != std::ptrdiff_t{width_} * height_) {
    throw std::invalid_argument("the picture does not suit the size of the board");
  }
  const auto level = [&](std::size_t byte) { return static_cast<float>(static_cast<std::uint8_t>(rgba[byte])); };
  for (int y = 0; y < height_; ++y) {
    for (int x = 0; x < width_; ++x) {
      for (int near = 0; near < 9; ++near) {
        const std::size_t pixel =
            std::clamp(y + near / 3 - 1, 0, height_ - 1) * width_ + std::clamp(x + near % 3 - 1, 0, width_ - 1);
        pixels_[y * width_ + x] += Colour{level(4 * pixel), level(4 * pixel + 1), level(4 * pixel + 2), 0} / 9;
      }
    }
  }
}

Colour Picture::at(float x, float y) const {
  const auto in_pixels = [](float place, int pixels) {
    return std::clamp(place * kCellPixels - 0.5F, 0.0F, static_cast<float>(pixels) - 1.001F);
  };
  const float across = in_pixels(x, width_);
  const float down = in_pixels(y, height_);
  const Colour* const above = &pixels_[static_cast<int>(down) * width_ + static_cast<int>(across)];
  const auto between = [](Colour one, Colour other, float place) {
    return one + (other - one) * (place - std::floor(place));
  };
  return between(between(above[0], above[1], across), between(above[width_], above[width_ + 1], across), down);
}

Pieces matched_pieces(const Picture& puzzle, const Picture& finished) {
  constexpr float kLeastMargin = 0.5F;
  constexpr float kPoorFit = 15;  // A difference that is neither noise nor a small error of the frame.
  const Cells seen(puzzle);
  const std::vector<Patch>& cells = seen.whole;
  const Assignment pairs = match_middles(seen.middles, finished);
  const Grid roughly = fit_grid(finished, {}, kMiddle, seen.middles, pairs);
  const std::vector<Patch> homes =
      patches_of(finished, fit_grid(finished, roughly, seen.window, cells, pairs), seen.window);
  const Table differences = differences_between(cells, homes);
  const Assignment assignment(differences, cells);

  Pieces pieces{.homes = {}, .looks_like = look_alikes(homes), .blank = assignment.blank(), .doubtful = {}};
  const std::vector<float> margins = assignment.margins(pieces.looks_like);
  for (int cell = 0; cell < std::ssize(cells); ++cell) {
    const int home = pieces.homes.emplace_back(assignment.home_of(cell));
    const float misfit = cell == pieces.blank ? detail_of(cells[cell]) : differences[cell][home];
    if (margins[cell] < kLeastMargin || misfit > kPoorFit) pieces.doubtful.push_back(cell);
  }
  return pieces;
}

Pieces unmatched_pieces(const Picture& puzzle) {
  const Cells cells(puzzle);
  std::vector<int> in_place(cells.whole.size());
  std::iota(in_place.begin(), in_place.end(), 0);
  const auto blank = static_cast<int>(std::ranges::min_element(cells.whole, {}, detail_of) - cells.whole.begin());
  return {in_place, look_alikes(cells.whole), blank, {}};
}

}  // namespace slidestar
