#include "parallel/questions/draw.h"

#include <algorithm>
#include <string>

#include "core/geometry.h"

namespace slidestar {

const Board& ScrambleDraw::propose() {
  candidate_ = method_ == DrawMethod::kSample ? sample() : walk();
  return candidate_;
}

void ScrambleDraw::learn(int length, double seconds) {
  candidate_length_ = length;
  longest_ = std::max(longest_, length);
  seconds_ += seconds;
  ++tries_;
  if (method_ == DrawMethod::kSample) return;
  // To leave a local maximum, a shorter length is accepted too, with a chance of a third for each move lost.
  for (int lost = base_length_ - length; lost > 0; --lost) {
    if (random_.below(3) != 0) return;
  }
  base_ = candidate_;
  base_length_ = length;
}

Board ScrambleDraw::sample() {
  while (true) {
    Board board = random_board(base_, random_.next(), 0);
    // The blank's distance from its home decides whether the length is odd or even, which saves half of the searches.
    if ((cell_distance(board.size(), board.blank(), base_.blank()) + length_) % 2 == 0) return board;
  }
}

// A walk has only as many moves as are missing, so no search is ever deeper than the length asked for.
Board ScrambleDraw::walk() {
  std::string moves;
  int blank = base_.blank();
  for (int length = base_length_; length < length_; ++length) {
    MoveList choices = legal_moves(base_.size(), blank);
    if (!moves.empty()) choices.erase(std::ranges::find(choices, opposite(move_named(moves.back()).value())));
    const Move move = choices[random_.below(choices.size())];
    moves += letter_of(move);
    blank = neighbour(base_.size(), blank, move);
  }
  return base_.after(moves).value();
}

}  // namespace slidestar
