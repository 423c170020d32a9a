// Any text must be unreadable, or give moves that lead where their replay says.
#include <cstdint>
#include <cstdlib>

#include "core/notation/notation.h"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace slidestar;
  const std::string_view text(reinterpret_cast<const char*>(data), size);
  for (const Size shape : {Size{1, 1}, Size{3, 3}, Size{4, 4}}) {
    const Board board = Goal::first().board(shape);
    const Replay replay = replay_solution(board, WrittenMoves::parse(text, shape), Notation::kBlank, Goal::first());
    if (board.after(replay.moves.substr(0, replay.made)) != replay.end) std::abort();
    if (replay.fault.empty() != (replay.made == replay.written && !replay.is_unreadable)) std::abort();
  }
  return 0;
}
