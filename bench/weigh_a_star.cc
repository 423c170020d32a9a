#include <fmt/format.h>

#include "lab.h"
#include "parallel/astar/a_star.h"

namespace slidestar {

void weigh_a_star(const LabSetting& setting, int boards) {
  const OperatorTable operators(setting.canonical.puzzle().size);
  std::uint64_t most_nodes = 0;
  std::size_t their_bytes = 0;
  for (int board = 0; board < boards; ++board) {
    MemoryBudget budget(std::size_t{4} << 30);
    const Problem problem = setting.problem(board);
    const SearchContext context{operators, budget};
    const std::unique_ptr<Search> search = make_a_star(problem, &setting.pdbs->forward_kernel().heuristic(), context);
    search->run();
    const std::uint64_t stored = search->outcome().nodes.expanded + search->outcome().max_queue;
    if (stored <= most_nodes) continue;
    most_nodes = stored;
    their_bytes = budget.peak();
  }
  fmt::print("{} nodes in {} bytes\n", most_nodes, their_bytes);
}

}  // namespace slidestar
