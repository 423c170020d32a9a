// Draws one board of an exact length: it proposes a candidate, is told that candidate's length, and goes on
// until the length is right. Both sides of the board must be at least 2.
#pragma once

#include <cstdint>

#include "core/random_board.h"
#include "slidestar/board.h"

namespace slidestar {

enum class DrawMethod {
  kSample,  ///< Uniformly random boards until one fits, which is thus uniform among those of its length.
  kClimb,   ///< Random walks away from the goal, mostly undone if they shorten the solution.
};

class ScrambleDraw {
 public:
  ScrambleDraw(DrawMethod method, const Board& goal, int length, Random random)
      : method_(method), length_(length), random_(random), base_(goal), candidate_(goal) {}

  const Board& propose();
  /// Takes the optimal length of the last proposal, and the time that its search took. Above the wanted length, any
  /// lower bound will do.
  void learn(int length, double seconds);

  [[nodiscard]] bool is_done() const { return candidate_length_ == length_; }
  /// `max_seconds` is for all searches together; 0 is no limit.
  [[nodiscard]] bool is_hopeless(double max_seconds) const {
    return tries_ >= kMaxTries || (max_seconds > 0 && seconds_ > max_seconds);
  }
  [[nodiscard]] const Board& candidate() const { return candidate_; }
  [[nodiscard]] int longest() const { return longest_; }

 private:
  static constexpr int kMaxTries = 1'000'000;

  [[nodiscard]] Board sample();
  [[nodiscard]] Board walk();

  DrawMethod method_;
  int length_;
  Random random_;
  Board base_;  ///< Where the next walk starts. Sampling leaves it at the goal.
  int base_length_ = 0;
  Board candidate_;
  int candidate_length_ = -1;
  int longest_ = 0;
  int tries_ = 0;
  double seconds_ = 0;
};

}  // namespace slidestar
