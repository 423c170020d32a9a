// Times the public interface as a program calls it: for one board after another, and for all at once.
#include <fmt/format.h>

#include <iostream>

#include "core/search/search.h"
#include "lab.h"

namespace slidestar {

void time_calls(const Options& options, bool asks_for_hints) {
  std::vector<Board> boards;
  for (std::string line; std::getline(std::cin, line);) boards.push_back(Board::parse(line, options.goal));
  SolverConfig config;
  config.threads = 1;
  const Solver solver(config);
  const auto print_seconds_per_board = [&](const auto& work) {
    const Clock::time_point start = Clock::now();
    work();
    fmt::print("{}\n", seconds_since(start) / static_cast<double>(boards.size()));
  };
  std::ignore = solver.solve(boards, options);  // It loads the tables.
  print_seconds_per_board([&] {
    for (const Board& board : boards)
      asks_for_hints ? (void)solver.hint(board, options) : (void)solver.solve(board, options);
  });
  if (!asks_for_hints) print_seconds_per_board([&] { std::ignore = solver.solve(boards, options); });
}

}  // namespace slidestar
