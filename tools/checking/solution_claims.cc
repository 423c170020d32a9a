#include "tools/checking/solution_claims.h"

#include <fmt/format.h>

#include <map>

#include "parallel/strategy/method.h"
#include "tools/io/outcome.h"
#include "tools/io/text.h"
#include "tools/io/written_moves.h"

namespace slidestar {

std::string solution_list_fault(const Row& claim, const Board& board, const Options& options, Notation notation,
                                std::optional<int> length) {
  std::map<std::string, std::size_t> number_by_moves;  // The blank's way is the same however moves are spelled.
  for (std::size_t number = 1; number <= claim.solutions.size(); ++number) {
    const WrittenMoves moves = WrittenMoves::parse(claim.solutions[number - 1], board.size());
    if (!moves.fault.empty()) return fmt::format("in solution {}, {}", number, moves.fault);
    const Replay replay = replay_written(board, moves, notation);
    if (!replay.reaches(options.goal)) return fmt::format("solution {} does not solve the board", number);
    if (const int own = count_moves(replay.moves, options.metric); length && own != *length) {
      return fmt::format("solution {} has {}, but {} are enough", number, counted(own, "move"), *length);
    }
    if (const auto [first, is_new] = number_by_moves.emplace(replay.moves, number); !is_new) {
      return fmt::format("solution {} repeats solution {}", number, first->second);
    }
  }
  return {};
}

Result count_solutions(const Board& board, const Solver& solver, Options options) {
  options.all_solutions = true;
  options.max_listed = 0;
  return solve_or_give_up(solver, board, options);
}

}  // namespace slidestar
